#include <cmath>

#include "tests/bindings/c/host.h"

namespace goap {
namespace {

using CAgent = Host;

constexpr char kNotebook[] = R"(
facts: {health: {start: 30, max: 50}, at: {one_of: [camp, mine]}}
blackboard:
  fear: 0.0
  names: list of texts
  seen: list of flags
channels: {word: text}
trees:
  echo: {root: {repeat: , do: {sequence: [{wait_for: word}, {command: {channel: word, payload: word}}]}}}
)";

TEST_F(CAgent, ReadsAndWritesEveryKindOfValue) {
  const goap_agent agent = (Load(kNotebook), Spawn(MakeType()));
  Set(agent, Fact("at"), TextOf("mine"));
  EXPECT_EQ(Get(agent, Fact("at")).as.choice, 1U);
  Set(agent, Fact("at"), {.type = GOAP_CHOICE});
  EXPECT_EQ(Get(agent, Fact("at")).as.choice, 0U);
  Set(agent, Variable("fear"), WholeOf(2));
  EXPECT_EQ(Get(agent, Variable("fear")).as.real, 2.0);
  Ok(goap_agent_add(goap, agent, Fact("health"), Ptr(WholeOf(5))));
  EXPECT_EQ(Whole(agent, "health"), 35);

  const char* const names[] = {"Ægir", nullptr};
  Set(agent, Variable("names"),
      {GOAP_LIST | GOAP_TEXT, 2, {.list = static_cast<const void*>(names)}});
  const auto* texts = static_cast<const char* const*>(Get(agent, Variable("names")).as.list);
  EXPECT_STREQ(texts[0], "Ægir");
  EXPECT_STREQ(texts[1], "");
  const uint8_t seen[] = {0, 7};
  Set(agent, Variable("seen"), {GOAP_LIST | GOAP_FLAG, 2, {.list = seen}});
  EXPECT_EQ(static_cast<const uint8_t*>(Get(agent, Variable("seen")).as.list)[1], 1);
}

TEST_F(CAgent, SaysWhyAValueDoesNotFit) {
  const goap_agent agent = (Load(kNotebook), Spawn(MakeType()));
  const auto set = [&](goap_id id, goap_value value) {
    return goap_agent_set(goap, agent, id, &value);
  };
  EXPECT_TRUE(Fails(set(Fact("health"), RealOf(1.5)), GOAP_REFUSED, "a real number (1.5)"));
  EXPECT_TRUE(Fails(set(Fact("at"), TextOf("moon")), GOAP_REFUSED, "\"moon\""));
  EXPECT_TRUE(Fails(set(Fact("at"), {.type = GOAP_CHOICE, .as = {.choice = 2}}), GOAP_REFUSED,
                    "option number 2"));
  EXPECT_TRUE(Fails(set(Variable("fear"), RealOf(NAN)), GOAP_REFUSED, "nan"));
  EXPECT_TRUE(Fails(set(Variable("word"), TextOf("")), GOAP_BAD_ARGUMENT, "is a channel"));
  EXPECT_TRUE(Fails(set(Variable("fear"), {.type = 99}), GOAP_BAD_ARGUMENT, "the type 99"));
  EXPECT_TRUE(Fails(set(Variable("seen"), {GOAP_LIST | GOAP_FLAG, 2}), GOAP_BAD_ARGUMENT, "null"));
  EXPECT_TRUE(Fails(set(GOAP_ID(GOAP_FACT, 2), FlagOf(true)), GOAP_BAD_ARGUMENT, "is no fact"));
  EXPECT_TRUE(Fails(goap_agent_add(goap, agent, Fact("health"), Ptr(WholeOf(21))), GOAP_REFUSED,
                    "(21) more"));
  EXPECT_EQ(Whole(agent, "health"), 30);
}

TEST_F(CAgent, EvaluatesScores) {
  const goap_agent agent = (Load(kNotebook), Spawn(MakeType()));
  const auto evaluate = [&](const char* text) {
    goap_value value = {};
    Ok(goap_agent_evaluate(goap, agent, text, &value));
    return value;
  };
  Set(agent, Variable("fear"), RealOf(0.25));
  EXPECT_EQ(evaluate("falling(health, 20, 40) + fear").as.real, 0.75);
  EXPECT_STREQ(evaluate("at").as.text, "camp");
  EXPECT_EQ(evaluate("1 / (health - 30)").type, GOAP_NONE);
}

TEST_F(CAgent, KeepsPayloadsUntilTheNextDrain) {
  const goap_agent agent = (Load(kNotebook), Spawn(MakeType({.root = "echo"})));
  const char* const words = "a text that is too long to lie within its string";
  Advance(0);
  Ok(goap_agent_send(goap, agent, Variable("word"), Ptr(TextOf(words))));
  Advance(1);
  const std::vector<goap_event> events = Drain();
  Ok(goap_agent_send(goap, agent, Variable("word"), Ptr(TextOf("more"))));
  Advance(1);
  ASSERT_EQ(events.size(), 2U);
  EXPECT_EQ(events[0].kind, GOAP_EVENT_MESSAGE);
  EXPECT_EQ(events[1].kind, GOAP_EVENT_COMMAND);
  EXPECT_EQ(events[1].agent, agent);
  EXPECT_EQ(events[1].channel, Variable("word"));
  EXPECT_STREQ(events[1].payload.as.text, words);
}

TEST_F(CAgent, ShowsWhatItIsDoingWhileItSleeps) {
  const goap_agent_type type = (Load(kWoodcutter), MakeType());
  const goap_agent agent = Spawn(type, 9);
  Advance(0.25, 7);
  const goap_agent_info info = Describe(agent);
  EXPECT_EQ(info.goal, Id(GOAP_GOAL, "stock"));
  EXPECT_EQ(info.action, Action("chop"));
  EXPECT_EQ(info.entity, 9U);
  EXPECT_EQ(info.type, type);
  EXPECT_EQ(info.step_elapsed, 750'000);
  EXPECT_EQ(info.step_duration, GOAP_SECOND);
  EXPECT_EQ(Get(agent, Action("chop")).as.whole, 1);
  goap_step step = {};
  uint32_t count = 0;
  Ok(goap_agent_plan(goap, agent, &step, 1, &count));
  EXPECT_EQ(step.times, 2);
}

TEST_F(CAgent, TakesTapsOrdersPausesAndResets) {
  const goap_agent agent = (Load(kWoodcutter), Spawn(MakeType()));
  Ok(goap_agent_tap(goap, agent, Action("chop")));
  EXPECT_THAT(Log(), ElementsAre("chop was tapped"));
  EXPECT_TRUE(
      Fails(goap_agent_tap(goap, agent, Action("rest")), GOAP_REFUSED, "needs of \"rest\""));

  goap_id order = 0;
  Ok(goap_agent_order(goap, agent,
                      Ptr(WithSize(goap_goal_options{.wants = "wood >= 50", .priority = "2"})),
                      &order));
  Advance(4);
  EXPECT_EQ(Describe(agent).goal, order);
  Ok(goap_agent_pause(goap, agent));
  Advance(10);
  Ok(goap_agent_resume(goap, agent));
  Advance(1);
  EXPECT_EQ(Whole(agent, "wood"), 6);
  Ok(goap_agent_cancel_order(goap, agent, order));
  EXPECT_TRUE(Fails(goap_agent_cancel_order(goap, agent, order), GOAP_NOT_FOUND, "no such order"));

  Set(agent, Fact("tired"), FlagOf(true));
  Ok(goap_agent_reset(goap, agent, Ptr(Fact("tired")), 1));
  EXPECT_EQ(Whole(agent, "wood"), 0);
  EXPECT_EQ(Get(agent, Fact("tired")).as.flag, 1);
  Advance(1);
  Ok(goap_agent_stop(goap, agent));
  EXPECT_THAT(Log(), Contains("rest stopped: the game canceled it"));
}

TEST_F(CAgent, NamesWhatIsWrongWithAType) {
  Load(kWoodcutter);
  goap_agent_type type = 0;
  EXPECT_TRUE(Fails(TryType({}, {{.action = "chip"}}, &type), GOAP_BAD_CONTENT, "\"chip\""));
  EXPECT_TRUE(Fails(TryType({}, {{.action = "chop", .behavior = "swing"}}, &type), GOAP_BAD_CONTENT,
                    "the binding of \"chop\": behavior: "));
  EXPECT_TRUE(Fails(TryType({}, {{.tags = "tree", .action = "chop"}}, &type), GOAP_BAD_ARGUMENT,
                    "no world"));
  EXPECT_TRUE(
      Fails(TryType({}, {{.flags = GOAP_REPORTED, .action = "chop", .behavior = "x"}}, &type),
            GOAP_BAD_ARGUMENT, "at most one"));
  EXPECT_TRUE(Fails(TryType({.speed = -1}, {}, &type), GOAP_BAD_ARGUMENT, "speed is -1"));
}

TEST_F(CAgent, ListsItsOrdersAndNamesWhateverItIsDoing) {
  const goap_agent agent =
      Spawn((Load("facts: {at: {one_of: [camp, café], start: café}}"), MakeType()));
  const auto name = [&](goap_id id) {
    goap_info info = {.size = sizeof(info)};
    Ok(goap_domain_describe(goap, domain, id, &info));
    return std::string(info.name);
  };
  goap_id given[3] = {};
  for (goap_id& order : given) {
    Ok(goap_agent_order(goap, agent, Ptr(WithSize(goap_goal_options{.wants = "at == camp"})),
                        &order));
  }
  Ok(goap_agent_cancel_order(goap, agent, given[1]));
  Ok(goap_restore(goap, agent, Save(agent).c_str(), nullptr));
  goap_id standing[2] = {};
  uint32_t count = 0;
  Ok(goap_agent_orders(goap, agent, standing, 2, &count));
  EXPECT_THAT(standing, ElementsAre(given[0], given[2]));
  EXPECT_EQ(name(given[2]), "order 3");
  EXPECT_EQ(name(Describe(agent).action), "");

  const char* option = nullptr;
  Ok(goap_agents_get(goap, &agent, 1, Fact("at"), GOAP_TEXT, static_cast<void*>(&option)));
  EXPECT_STREQ(option, "café");
}

}  // namespace
}  // namespace goap
