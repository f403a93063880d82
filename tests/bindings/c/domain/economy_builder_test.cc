#include <cmath>

#include "tests/bindings/c/host.h"

namespace goap {
namespace {

class CEconomyBuilder : public Host {
 public:
  CEconomyBuilder() { Ok(goap_builder_create(goap, &builder)); }

  goap_status Add(const goap_fact_options& fact) const {
    return goap_builder_add_fact(goap, builder, Ptr(WithSize(fact)));
  }
  goap_status Add(const goap_derived_options& derived) const {
    return goap_builder_add_derived(goap, builder, Ptr(WithSize(derived)));
  }
  goap_status Add(const goap_action_options& action) const {
    return goap_builder_add_action(goap, builder, Ptr(WithSize(action)));
  }
  goap_status Add(const goap_timer_options& timer) const {
    return goap_builder_add_timer(goap, builder, Ptr(WithSize(timer)));
  }
  goap_status SetAway(const goap_away_options& rules) const {
    return goap_builder_set_away(goap, builder, Ptr(WithSize(rules)));
  }

  goap_builder builder = 0;
};

TEST_F(CEconomyBuilder, PlaysAsTheSameFileDoes) {
  Ok(Add(goap_derived_options{.name = "income", .expression = "base * if(away, 0.5, 1)"}));
  Ok(Add(goap_derived_options{.name = "base", .expression = "2 + gems"}));
  Ok(Add(goap_fact_options{.name = "cash", .rate = "income", .cap = "500"}));
  Ok(Add(goap_fact_options{
      .start = BigOf("1e400"), .max = BigOf("1e900"), .name = "fame", .rate = "1e399"}));
  Ok(Add(goap_fact_options{.name = "gems", .cap = "50"}));
  Ok(Add(goap_fact_options{.start = WholeOf(0), .name = "jars"}));
  Ok(Add(goap_fact_options{.name = "away"}));
  const goap_outcome loot[] = {WithSize(goap_outcome{.effects = "cash += random(1, 5)"}),
                               WithSize(goap_outcome{.chance = "0.5", .effects = "gems += 1"})};
  Ok(Add(goap_action_options{.name = "dig",
                             .duration = "1",
                             .effects = "cash -= 10",
                             .outcomes = loot,
                             .outcome_count = 2}));
  Ok(Add(goap_action_options{.flags = GOAP_RESETS, .name = "prestige", .keep = "fame, gems"}));
  Ok(Add(goap_action_options{.flags = GOAP_RESETS, .name = "wipe"}));
  Ok(Add(
      goap_timer_options{.name = "deliver", .effects = "jars += 1", .period = "600 / (1 + gems)"}));
  const goap_goal_options goal = {.flags = GOAP_ONCE, .name = "shine", .wants = "gems >= 5"};
  Ok(goap_builder_add_goal(goap, builder, Ptr(WithSize(goal))));
  Ok(SetAway({.limit = "1"}));
  Ok(SetAway({.flag = "away", .limit = "1000"}));

  const auto play = [&] {
    MakeCrowd();
    const goap_agent agent = Spawn(MakeType());
    Ok(goap_crowd_catch_up(goap, crowd, 3600 * GOAP_SECOND, 0, nullptr));
    return agent;
  };
  Load(R"yaml(
facts:
  cash: {rate: income, cap: 500}
  fame: {type: big, start: 1e400, max: 1e900, rate: 1e399}
  gems: {cap: 50}
  jars: 0
  away: false
derived:
  income: base * if(away, 0.5, 1)
  base: 2 + gems
actions:
  dig:
    duration: 1
    effects: [cash -= 10]
    outcomes: [{effects: ["cash += random(1, 5)"]}, {chance: 0.5, effects: [gems += 1]}]
  prestige: {reset: {keep: [fame, gems]}}
  wipe: {reset: true}
timers:
  deliver: {every: 600 / (1 + gems), effects: [jars += 1]}
goals:
  shine: {wants: [gems >= 5], once: true}
away: {flag: away, limit: 1000}
)yaml");
  const std::string from_file = Save(play());
  Create({.builder = builder});
  const goap_agent agent = play();
  EXPECT_EQ(Save(agent), from_file);
  EXPECT_EQ(Get(agent, Fact("cash")).as.real, 500);
  EXPECT_EQ(Get(agent, Derived("income")).as.real, 3.5);
  EXPECT_EQ(Whole(agent, "jars"), 10);
  EXPECT_EQ(Info(Action("prestige")).flags, GOAP_RESETS);
  EXPECT_EQ(Info(Id(GOAP_GOAL, "shine")).flags, GOAP_ONCE);

  Ok(goap_agent_tap(goap, agent, Action("prestige")));
  EXPECT_EQ(Whole(agent, "jars"), 0);
  EXPECT_EQ(Whole(agent, "gems"), 5);
  EXPECT_EQ(BigText(Get(agent, Fact("fame")).as.big, GOAP_NOTATION_SCIENTIFIC), "1.01e402");
  Ok(goap_agent_tap(goap, agent, Action("wipe")));
  EXPECT_EQ(BigText(Get(agent, Fact("fame"))), "1e400");
}

TEST_F(CEconomyBuilder, KeepsEveryBitOfABigStart) {
  const goap_big starts[] = {{0x1.fffffffffffffp255, int64_t{1} << 43},
                             {0x1.123456789abcdp0, -2},
                             {0x1.0000000000001p60, 0},
                             {0.1, 0}};
  const char* const names[] = {"a", "b", "c", "d"};
  for (size_t i = 0; i < std::size(starts); ++i) {
    Ok(Add(goap_fact_options{.start = {.type = GOAP_BIG, .as = {.big = starts[i]}},
                             .name = names[i]}));
  }
  Create({.builder = builder});
  for (size_t i = 0; i < std::size(starts); ++i) {
    const goap_big start = Info(Fact(names[i])).start.as.big;
    EXPECT_EQ(start.mantissa, starts[i].mantissa) << names[i];
    EXPECT_EQ(start.scale, starts[i].scale) << names[i];
  }
}

TEST_F(CEconomyBuilder, HasTheReaderOfFilesPlaceEachMistake) {
  Ok(Add(goap_fact_options{.name = "cash", .rate = "incom"}));
  Ok(Add(goap_fact_options{.start = {.type = GOAP_BIG, .as = {.big = {NAN, 0}}}, .name = "debt"}));
  Ok(Add(goap_derived_options{.name = "income", .expression = "2"}));
  Ok(Add(goap_derived_options{.name = "loop", .expression = "loop + 1"}));
  Ok(Add(goap_derived_options{.name = "blank"}));
  const goap_outcome empty = WithSize(goap_outcome{.chance = "0.5"});
  Ok(Add(goap_action_options{.name = "dig", .outcomes = &empty, .outcome_count = 1}));
  Ok(SetAway({.flag = "cash"}));
  EXPECT_EQ(
      goap_domain_create(goap, Ptr(WithSize(goap_domain_options{.builder = builder})), &domain),
      GOAP_BAD_CONTENT);
  for (const char* words :
       {"the fact \"cash\": ", "did you mean \"income\"?",
        "the fact \"debt\": ", "the derived value \"loop\": \"loop\" is derived from itself",
        "\"blank\" has no value", "outcome 0 of the action \"dig\": ",
        "the rules for time away: expected the name of a flag"}) {
    EXPECT_THAT(message(), HasSubstr(words));
  }
}

TEST_F(CEconomyBuilder, RefusesOptionsThatMakeNoDeclaration) {
  EXPECT_TRUE(Fails(Add(goap_action_options{.name = "a", .keep = "gems"}), GOAP_BAD_ARGUMENT,
                    "not one that resets"));
  EXPECT_TRUE(Fails(Add(goap_action_options{.name = "a", .outcome_count = 1}), GOAP_BAD_ARGUMENT,
                    "outcomes is null"));
  EXPECT_TRUE(Fails(Add(goap_timer_options{.every = 1, .name = "t", .period = "2"}),
                    GOAP_BAD_ARGUMENT, "either every or period"));
  EXPECT_TRUE(
      Fails(goap_builder_set_away(goap, builder, nullptr), GOAP_BAD_ARGUMENT, "options is null"));
  const goap_variable_options variable = {.start = BigOf("1"), .name = "v"};
  EXPECT_TRUE(Fails(goap_builder_add_variable(goap, builder, Ptr(WithSize(variable))),
                    GOAP_BAD_ARGUMENT, "start is big"));
}

}  // namespace
}  // namespace goap
