// What goes wrong is said.

#include <cstdint>
#include <set>
#include <stdexcept>
#include <string>

#include "gmock/gmock.h"
#include "goap/inspection.h"
#include "goap/save_file.h"
#include "gtest/gtest.h"
#include "tests/agents/crowd_fixture.h"

namespace goap {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

TEST(Reports, RealThatIsWholeFitsAWholeFact) {
  Scene scene("facts: {hp: {start: 0, max: 100}}");
  EXPECT_TRUE(scene.agent.Set(scene.whole("hp"), 50.0));
  EXPECT_TRUE(scene.agent.Add(scene.whole("hp"), 2.0));
  EXPECT_FALSE(scene.agent.Set(scene.whole("hp"), 50.5));
  EXPECT_FALSE(scene.agent.Add(scene.whole("hp"), 0.5));
  EXPECT_FALSE(scene.agent.Set(scene.whole("hp"), 1e19));
  EXPECT_EQ(scene.Get("hp"), 52);
}

TEST(Reports, SkippedFiringsAreCountedAndNamed) {
  for (const bool jumps : {false, true}) {
    Scene scene(R"(
facts: {gold: {start: 0, max: 100}, debt: 1}
timers:
  income: {every: 1, effects: [gold += 1]}
  interest: {every: 1, effects: [debt *= 2]})",
                {.jumps = jumps});
    EXPECT_THAT(
        scene.Away(1h).Problems(scene.domain),
        testing::ElementsAre("the timer income was skipped x3500: its effects could not apply",
                             "the timer interest was skipped x3538: its effects could not apply"));
    EXPECT_THAT(ExplainAgent(scene.agent), HasSubstr("The timer \"income\" is being skipped"));
  }
}

TEST(Reports, AgentThatHasToWalkWithoutAnEntitySaysSo) {
  const auto there = [](const Context&) { return Check{.target = glm::vec3(5, 0, 0)}; };
  PlainWorld world;
  Runtime runtime({.world = &world});
  Agent agent(TypeOf(Parse(kOneJob), {.actions = {{"work", {.check = there, .range = 1.0F}}}}),
              runtime);
  EXPECT_EQ(agent.Advance(1s), AdvanceStatus::kNoBody);
  EXPECT_EQ(agent.time(), 1s);
  EXPECT_THAT(ExplainAgent(agent), HasSubstr("give it an entity"));
}

TEST(Reports, NamedBehaviorNeedsARegistry) {
  const Domain domain = Parse(R"(
facts: {food: 0}
actions: {fish: {duration: 1, behavior: fishing, effects: [food += 1]}}
goals: {eat: {wants: [food >= 1]}})");
  EXPECT_THAT(std::string(AgentType::Create(domain).status().message()),
              HasSubstr("\"fish\" names the behavior \"fishing\""));

  Runtime runtime;
  Agent unbound(AgentType(domain), runtime);
  unbound.Advance(5s);
  EXPECT_EQ(WholeOf(unbound, "food"), 0);
  EXPECT_THAT(ExplainAgent(unbound), HasSubstr("give the agent type a registry"));

  Scene skipping(domain, {.skip_behaviors = true});
  skipping.agent.Advance(1s);
  EXPECT_EQ(skipping.Get("food"), 1);
}

TEST(Reports, ExplanationNamesTheOneCheckThatFailed) {
  const auto yes = [](const Context&) { return Check(); };
  const auto no = [](const Context&) { return Check{.available = false}; };
  Scene scene(kLumber, {.actions = {{"chop", {.check = yes}}, {"sell", {.check = no}}}});
  scene.Frames(1);
  const std::string why = ExplainAgent(scene.agent);
  EXPECT_THAT(why, HasSubstr("the check of \"sell\" fails"));
  EXPECT_THAT(why, Not(HasSubstr("check of \"chop\"")));
}

TEST(Reports, SaveFromACallbackIsNeverWritten) {
  Record save;
  const Agent* agent = nullptr;
  Scene scene(kOneJob, {.sense = [&](Context&) { save["baker"] = agent->Save(); }});
  agent = &scene.agent;
  scene.Frames(1);
  EXPECT_THAT(std::string(SaveToJson(save).status().message()), HasSubstr("callback"));
}

TEST(Reports, ExceptionFailsItsStepAndLeavesTheRuntimeWorking) {
  bool faulty = true;
  const auto sell = [&](Context&) { return faulty ? throw std::runtime_error("no buyer") : false; };
  Scene scene(kLumber, {.actions = {{"sell", {.outcome = sell}}}});
  Agent other(TypeOf(scene.domain), scene.runtime);
  EXPECT_THROW(scene.agent.Advance(4s), std::runtime_error);
  EXPECT_EQ(scene.agent.time(), 4s);

  faulty = false;
  EXPECT_EQ(other.Advance(4s), AdvanceStatus::kDone);
  EXPECT_EQ(scene.agent.Advance(4s), AdvanceStatus::kDone);
  EXPECT_TRUE(SaveToJson(other.Save()).ok());
  EXPECT_TRUE(scene.agent.Restore(scene.agent.Save()).ok());
}

TEST(DefaultSeeds, GiveEachAgentItsOwnLoot) {
  const Domain domain = Parse(kOneJob);
  std::set<uint64_t> loot;
  const auto draw = [&](Context& context) { return loot.insert(context.random().Next()), false; };
  const AgentType type = TypeOf(domain, {.actions = {{"work", {.outcome = draw}}}});

  Town town(type, 0, {});
  for (int i = 0; i < 10; ++i) town.crowd.Add(town.type);
  for (int i = 0; i < 5; ++i) town.crowd.Add(town.crowd.AddGroup(town.type));
  town.crowd.Advance(1000s);
  EXPECT_EQ(loot.size(), 15);

  Runtime runtime;
  for (const Entity entity : {kSelf, kOther})
    Agent(type, runtime, {.entity = entity}).Advance(1000s);
  EXPECT_EQ(loot.size(), 17);
}

}  // namespace
}  // namespace goap
