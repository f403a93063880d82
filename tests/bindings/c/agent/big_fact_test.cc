// Big numbers and derived values, wherever values travel.

#include <cmath>
#include <limits>

#include "tests/bindings/c/host.h"

namespace goap {
namespace {

class CBigFacts : public Host {
 public:
  static constexpr char kBank[] = R"(
facts:
  cash: {type: big, start: 1e400, max: 1e5000}
  pot: {type: big, start: 0, shared: true}
  level: 0
  tip: 0.0
  at: {one_of: [home, bank]}
blackboard: {seen: 0.0}
channels: {paid: 0.0}
derived:
  next: {is: level + 1, note: The next level.}
  price: pow(10, level)
  dust: pow(0.1, level)
  twice: 2 * cash
  rich: cash > 1e500
  place: at
  share: 1 / level
actions:
  invest: {duration: 1, needs: [cash >= 1e600], effects: [level += 1]}
goals:
  grow: {wants: [level >= 1]}
)";

  CBigFacts() {
    MakeRegistry();
    Load(kBank);
    type = MakeType();
    agent = Spawn(type);
    cash = Fact("cash");
  }

  goap_agent_type type = 0;
  goap_agent agent = 0;
  goap_id cash = 0;
};

TEST_F(CBigFacts, AreReadSetAddedToAndSavedWithoutLoss) {
  EXPECT_EQ(BigText(Get(agent, cash)), "1e400");
  const goap_value odd = {.type = GOAP_BIG, .as = {.big = {0x1.0000000000001p3, 5}}};
  Set(agent, cash, odd);
  Ok(goap_agent_add(goap, agent, cash, &odd));
  const std::string save = Save(agent);
  Set(agent, cash, WholeOf(12));
  EXPECT_EQ(BigText(Get(agent, cash)), "12");
  Ok(goap_restore(goap, agent, save.c_str(), nullptr));
  goap_value value = {};
  Ok(goap_agent_evaluate(goap, agent, "cash / 2", &value));
  EXPECT_EQ(value.type, GOAP_BIG);
  EXPECT_EQ(value.as.big.mantissa, odd.as.big.mantissa);
  EXPECT_EQ(value.as.big.scale, 5);
}

TEST_F(CBigFacts, DescribeTheirRange) {
  const goap_info info = Info(cash);
  EXPECT_EQ(info.type, GOAP_BIG);
  EXPECT_EQ(BigText(info.start), "1e400");
  EXPECT_EQ(BigText(info.min), "0");
  EXPECT_EQ(BigText(info.max), "1e5000");
}

TEST_F(CBigFacts, RefuseWhatIsNotFiniteOrOutOfRange) {
  for (const goap_big bad : {goap_big{NAN, 0}, {INFINITY, 0}, {1, INT64_MAX}, {-1, 2}}) {
    const goap_value value = {.type = GOAP_BIG, .as = {.big = bad}};
    const std::string words = "from 0 to 1e5000, and cannot take a big number (" + BigText(bad);
    EXPECT_TRUE(Fails(goap_agent_set(goap, agent, cash, &value), GOAP_REFUSED, words));
    EXPECT_TRUE(Fails(goap_agents_set(goap, &agent, 1, cash, GOAP_BIG, &bad), GOAP_REFUSED, words));
  }
  const goap_value nan = {.type = GOAP_BIG, .as = {.big = {NAN, 0}}};
  EXPECT_TRUE(Fails(goap_agent_add(goap, agent, cash, &nan), GOAP_REFUSED, "(nan) more"));
  EXPECT_TRUE(Fails(goap_agent_set(goap, agent, Variable("seen"), &nan), GOAP_REFUSED, "(nan)"));
  EXPECT_TRUE(Fails(goap_agent_set(goap, agent, Fact("tip"), Ptr(BigOf("1e400"))), GOAP_REFUSED,
                    "\"tip\" is a real number"));
  const goap_value list = {.type = GOAP_LIST | GOAP_BIG};
  EXPECT_TRUE(
      Fails(goap_agent_set(goap, agent, Variable("seen"), &list), GOAP_BAD_ARGUMENT, "lists"));
  EXPECT_EQ(BigText(Get(agent, cash)), "1e400");
}

TEST_F(CBigFacts, BecomeRealsInVariablesAndMessages) {
  Ok(goap_agents_set(goap, &agent, 1, Variable("seen"), GOAP_BIG, Ptr(BigOf("1e400").as.big)));
  EXPECT_EQ(Get(agent, Variable("seen")).as.real, std::numeric_limits<double>::max());
  Ok(goap_agent_send(goap, agent, Variable("paid"), Ptr(BigOf("1e200"))));
  Advance(0);
  EXPECT_EQ(Get(agent, Variable("paid")).as.real, 1e200);
}

TEST_F(CBigFacts, TravelInBulkAndWithinAGroup) {
  goap_agent_options member = {.size = sizeof(member)};
  Ok(goap_group_create(goap, crowd, type, &member.group));
  goap_agent pair[2] = {};
  for (goap_agent& each : pair) Ok(goap_agent_create(goap, crowd, &member, &each));
  goap_big column[] = {BigOf("1e401").as.big, BigOf("2.5e402").as.big};
  Ok(goap_agents_set(goap, pair, 2, cash, GOAP_BIG, column));
  EXPECT_EQ(BigText(Get(pair[1], cash)), "2.5e402");

  Set(pair[0], Fact("pot"), BigOf("7e777"));
  Ok(goap_agents_get(goap, pair, 2, Fact("pot"), GOAP_BIG, column));
  EXPECT_EQ(BigText(column[1]), "7e777");
  Set(pair[1], Fact("level"), BigOf("3"));
  Ok(goap_agents_get(goap, pair, 2, Fact("level"), GOAP_BIG, column));
  EXPECT_EQ(BigText(column[1]), "3");
  double real = 0;
  EXPECT_TRUE(Fails(goap_agents_get(goap, pair, 1, cash, GOAP_REAL, &real), GOAP_BAD_ARGUMENT,
                    "a big number (1e401) is not"));
}

TEST_F(CBigFacts, StartARequest) {
  goap_planner planner = 0;
  Ok(goap_planner_create(goap, domain, &planner));
  const auto status_with = [&](const char* amount) {
    const goap_setting setting = {.value = BigOf(amount), .id = cash};
    const goap_request request = {
        .goal = Id(GOAP_GOAL, "grow"), .setting_count = 1, .settings = &setting};
    goap_plan plan = {.size = sizeof(plan)};
    Ok(goap_planner_find(goap, planner, Ptr(WithSize(request)), 0, &plan));
    return plan.status;
  };
  EXPECT_EQ(status_with("9.9e599"), GOAP_PLAN_UNREACHABLE);
  EXPECT_EQ(status_with("1e600"), GOAP_PLAN_FOUND);
}

TEST_F(CBigFacts, AreRememberedByABehaviorAcrossASave) {
  const goap_named state = {.value = BigOf("1e400"), .name = "hoard"};
  std::vector<std::string> seen;
  Register({.state_count = 1, .state = &state, .name = "count"},
           {.update = [&](const goap_context& context, goap_time&) {
             seen.push_back(BigText(context.state[0]));
             context.state[0] = Get(context.agent, Derived("twice"));
             return GOAP_RUNNING;
           }});
  MakeCrowd();
  const goap_agent_type counter = MakeType({.root = "count"});
  Spawn(counter);
  Advance(0);
  const std::string save = Save(crowd);
  MakeCrowd();
  Spawn(counter);
  Ok(goap_restore(goap, crowd, save.c_str(), nullptr));
  EXPECT_EQ(seen.front(), "1e400");
  seen.clear();
  Advance(1);
  EXPECT_THAT(seen, ElementsAre("2e400"));
}

using CDerived = CBigFacts;

TEST_F(CDerived, AreFoundListedAndDescribed) {
  uint32_t count = 0;
  Ok(goap_domain_count(goap, domain, GOAP_DERIVED, &count));
  EXPECT_EQ(count, 7U);
  const goap_info next = Info(GOAP_ID(GOAP_DERIVED, 0));
  EXPECT_STREQ(next.name, "next");
  EXPECT_STREQ(next.note, "The next level.");
  EXPECT_EQ(next.type, GOAP_WHOLE);
  EXPECT_EQ(Info(Derived("twice")).type, GOAP_BIG);
  EXPECT_EQ(Info(Derived("place")).type, GOAP_TEXT);

  goap_id id = 0;
  goap_value value = {};
  EXPECT_TRUE(Fails(goap_domain_find(goap, domain, GOAP_DERIVED, "prize", &id), GOAP_NOT_FOUND,
                    "unknown derived value \"prize\"; did you mean \"price\"?"));
  EXPECT_TRUE(Fails(goap_agent_get(goap, agent, GOAP_ID(GOAP_DERIVED, 7), &value),
                    GOAP_BAD_ARGUMENT, "is no derived value"));
  EXPECT_TRUE(Fails(goap_agent_set(goap, agent, Derived("next"), Ptr(WholeOf(1))),
                    GOAP_BAD_ARGUMENT, "is no fact"));
}

TEST_F(CDerived, ComeInTheirOwnTypeOrAsBigNumbersOrAsNone) {
  EXPECT_EQ(Get(agent, Derived("share")).type, GOAP_NONE);
  EXPECT_EQ(Get(agent, Derived("rich")).type, GOAP_FLAG);
  EXPECT_STREQ(Get(agent, Derived("place")).as.text, "home");
  Set(agent, Fact("level"), WholeOf(3));
  EXPECT_EQ(Get(agent, Derived("next")).as.whole, 4);
  EXPECT_EQ(Get(agent, Derived("price")).as.real, 1000);
  Set(agent, Fact("level"), WholeOf(500));
  EXPECT_EQ(BigText(Get(agent, Derived("price"))), "1e500");
}

TEST_F(CDerived, ComeInBulkAsTheTypeThatIsAskedFor) {
  Set(agent, Fact("level"), WholeOf(500));
  goap_big big = {};
  double real = 0;
  Ok(goap_agents_get(goap, &agent, 1, Derived("dust"), GOAP_BIG, &big));
  EXPECT_EQ(BigText(big).substr(0, 6), "1.0000");
  EXPECT_THAT(BigText(big), ::testing::EndsWith("e-500"));
  Ok(goap_agents_get(goap, &agent, 1, Derived("next"), GOAP_REAL, &real));
  EXPECT_EQ(real, 501);
  EXPECT_TRUE(Fails(goap_agents_get(goap, &agent, 1, Derived("price"), GOAP_REAL, &real),
                    GOAP_REFUSED, "\"price\" has no value"));
}

TEST_F(CDerived, FollowTheChangesThatAnOutcomeHasMadeSoFar) {
  const auto outcome = [](void* user, const goap_context* context) -> uint32_t {
    const auto& host = *static_cast<CBigFacts*>(user);
    host.Set(context->agent, host.cash, BigOf("4e700"));
    host.Set(context->agent, host.cash, host.Get(context->agent, host.Derived("twice")));
    return 1;
  };
  MakeCrowd();
  agent = Spawn(MakeType(
      {}, {{.action = "invest", .user = static_cast<CBigFacts*>(this), .outcome = outcome}}));
  Set(agent, cash, BigOf("1e600"));
  Ok(goap_agent_tap(goap, agent, Action("invest")));
  EXPECT_EQ(BigText(Get(agent, cash)), "8e700");
}

}  // namespace
}  // namespace goap
