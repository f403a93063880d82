// What the game can do with an agent, its type and its runtime.

#include <limits>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "gmock/gmock.h"
#include "goap/registry.h"
#include "gtest/gtest.h"
#include "tests/agents/villager.h"
#include "tests/support/allocation_counter.h"

namespace goap {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

TEST(Game, PauseAndResumeLoseNoProgress) {
  Scene scene(kVillager);
  scene.agent.Advance(1500ms);
  scene.agent.Pause();
  EXPECT_EQ(scene.agent.Advance(1h), AdvanceStatus::kPaused);
  scene.agent.Resume();
  scene.agent.Advance(500ms);
  EXPECT_EQ(scene.Get("wood"), 1);
  EXPECT_EQ(scene.agent.time(), 2s);
}

TEST(Game, ValuesThatDoNotFitChangeNothing) {
  Scene scene(kVillager);
  EXPECT_FALSE(scene.agent.Set(scene.fact("wood"), -1));
  EXPECT_FALSE(scene.agent.Set(scene.fact("wood"), true));
  EXPECT_FALSE(scene.agent.Set(FactId{99}, 1));
  EXPECT_FALSE(scene.agent.Add(scene.fact("wood"), 0.5));
  EXPECT_FALSE(scene.agent.Add(scene.fact("axe"), 1));
  EXPECT_FALSE(scene.agent.Add(scene.whole("energy"), std::numeric_limits<int64_t>::max()));
  EXPECT_EQ(scene.agent.facts(), scene.domain.start());
}

TEST(Game, TapAppliesAnActionBesideTheRunningStep) {
  Scene scene(kVillager);
  scene.agent.Advance(1s);
  EXPECT_TRUE(scene.agent.Tap(scene.action("chop")));
  EXPECT_EQ(scene.Get("wood"), 1);
  scene.agent.Set(scene.flag("axe"), false);
  EXPECT_FALSE(scene.agent.Tap(scene.action("chop")));
  scene.agent.Advance(1s);
  EXPECT_EQ(scene.Get("wood"), 2);
  EXPECT_EQ(scene.Done("chop"), 1);
}

TEST(Game, OrderCompetesByPriorityAndStandsUntilMet) {
  Scene scene(kVillager);
  scene.agent.Advance(1s);
  const GoalId later = OrDie(scene.agent.Order({.wants = {scene.whole("wood") >= 4}}));
  const GoalId now = OrDie(scene.agent.Order({.wants = {scene.flag("safe")}, .priority = 2}));
  scene.agent.Advance(0s);
  EXPECT_EQ(scene.agent.goal(), now);
  scene.agent.Advance(2s);
  EXPECT_THAT(scene.agent.orders(), ElementsAre(later));
  scene.agent.Advance(1h);
  EXPECT_THAT(scene.Log(EventKind::kGoalReached),
              ElementsAre("reached order 2", "reached stock", "reached order 1"));
  EXPECT_FALSE(scene.agent.CancelOrder(later));
}

TEST(Game, CancelingAnOrderStopsItsStep) {
  Scene scene(kVillager);
  const GoalId order = OrDie(scene.agent.Order({.wants = {scene.flag("safe")}, .priority = 2}));
  scene.agent.Advance(500ms);
  EXPECT_TRUE(scene.agent.CancelOrder(order));
  scene.agent.Advance(0s);
  EXPECT_THAT(scene.Log(), Contains("hide stopped: the game canceled it"));
  EXPECT_EQ(scene.Doing(), "chop");
  EXPECT_FALSE(scene.agent.Order({.wants = {scene.whole("wood") + 1}}).ok());
}

TEST(Game, SensedFactsComeFromTheGameAlone) {
  Scene scene(R"(
facts: {enemies: 2, gold: 0}
actions: {attack: {effects: [enemies -= 1, gold += 5]}}
goals: {clear: {wants: [enemies == 0]}}
timers: {spawn: {every: 0.1, effects: [enemies += 1]}})",
              {.sensed = {"enemies"}});
  scene.Frames(1);
  EXPECT_EQ(scene.Get("enemies"), 2);
  EXPECT_EQ(scene.Get("gold"), 5);
  scene.Log();
  scene.agent.Set(scene.whole("enemies"), 1);
  scene.Frames(1);
  scene.agent.Set(scene.whole("enemies"), 0);
  scene.Frames(1);
  EXPECT_THAT(scene.Log(), ElementsAre("attack started", "attack completed", "reached clear",
                                       "has nothing to do"));
}

TEST(Game, CallbackMayChangeFactsAndOrdersButNotRunTheAgent) {
  Agent* agent = nullptr;
  const BehaviorPtr meddler = MakeBehavior([&](Context&) {
    EXPECT_EQ(agent->Advance(1s), AdvanceStatus::kRefused);
    EXPECT_FALSE(agent->Tap(ActionId{0}));
    EXPECT_FALSE(agent->Stop());
    EXPECT_FALSE(agent->Reset());
    EXPECT_FALSE(agent->Restore(agent->Save()).ok());
    EXPECT_TRUE(agent->CancelOrder(agent->goal()));
    EXPECT_TRUE(agent->Order({.wants = {Whole(FactId{0}) >= 9}}).ok());
    EXPECT_TRUE(agent->Add(FactId{0}, 7));
    return Progress::Running();
  });
  Scene scene(kVillager, {.actions = {{"hide", {.behavior = meddler}}}});
  agent = &scene.agent;
  OrDie(agent->Order({.wants = {scene.flag("safe")}, .priority = 2}));
  agent->Advance(1h);
  EXPECT_EQ(scene.Get("wood"), 9);
  EXPECT_EQ(scene.Done("hide"), 0);
}

TEST(Game, BehaviorThatNeverLetsTimePassIsALoop) {
  Scene scene(kErrand, {.root = MakeBehavior([](Context& context) {
                          return Progress::RunningUntil(context.time());
                        })});
  EXPECT_EQ(scene.agent.Advance(1s), AdvanceStatus::kLoop);
}

TEST(AgentType, ActionNamesItsBehaviorInTheRegistry) {
  const Domain domain = Parse(
      "{facts: {n: 0}, actions: {a: {behavior: dig, effects: [n = 1]}}, goals: {g: {wants: n > "
      "0}}}");
  Registry registry;
  EXPECT_THAT(std::string(AgentType::Create(domain, {.registry = &registry}).status().message()),
              HasSubstr("in the action \"a\": unknown behavior \"dig\""));
  std::vector<std::string> log;
  ASSERT_TRUE(registry.Add("dig", std::make_shared<Chore>("dig", 1, log)).ok());
  Scene(domain, {.registry = &registry}).Frames(1);
  EXPECT_THAT(log, ElementsAre("start dig", "stop dig: it succeeded"));
}

TEST(AgentType, NamesWhatIsWrongWithItsOptions) {
  const auto error = [domain = Parse(kErrand)](AgentTypeOptions options) {
    return std::string(AgentType::Create(domain, std::move(options)).status().message());
  };
  EXPECT_THAT(error({.actions = {{"vist", {}}}}), HasSubstr("unknown action \"vist\""));
  EXPECT_THAT(error({.actions = {{"visit", {}}, {"visit", {}}}}), HasSubstr("bound twice"));
  EXPECT_THAT(error({.actions = {{"visit", {.range = -1}}}}), HasSubstr("range"));
  EXPECT_THAT(error({.sensed = {"opn"}}), HasSubstr("unknown fact \"opn\""));
  EXPECT_THAT(error({.speed = -1}), HasSubstr("speed"));
  EXPECT_THAT(error({.check_retry = 0s}), HasSubstr("check_retry"));
}

TEST(Runtime, ServesAgentsOfDifferentDomains) {
  Runtime runtime;
  Agent villager(TypeOf(Parse(kVillager)), runtime);
  Agent woodcutter(TypeOf(LoadData("idle/woodcutter.yaml")), runtime);
  for (Agent* agent : {&villager, &woodcutter, &villager, &woodcutter}) agent->Advance(45s);
  EXPECT_EQ(WholeOf(villager, "wood"), 3);
  EXPECT_EQ(WholeOf(woodcutter, "gold"), 50);
}

TEST(Memory, WarmAgentAllocatesNothing) {
  int attempts = 0;
  const Binding harvest = {
      .check = [](const Context&) { return Check{.target = kOther, .extra_cost = 0.5}; },
      .range = 1,
      .behavior = MakeBehavior([&](Context& context) {
        if (context.elapsed() == Time::zero()) return Progress::Running();
        return ++attempts % 20 < 2 ? Progress::Failure() : Progress::Success();
      })};
  Scene scene(LoadData("idle/homestead.yaml"), {.actions = {{"harvest", harvest}}});
  scene.events.reserve(100);
  const auto play = [&] {
    attempts = 0;
    scene.agent.Reset();
    for (int frame = 0; frame < 20'000; ++frame) {
      scene.world.positions[kOther] = {frame / 100 % 5, 0, 0};
      scene.agent.Advance(250ms);
      scene.events.clear();
    }
  };
  play();
  play();
  const int64_t sales = scene.Done("sell");
  const int64_t before = AllocationsSoFar();
  play();
  EXPECT_EQ(AllocationsSoFar(), before);
  EXPECT_GT(scene.Done("sell"), sales + 50);
}

}  // namespace
}  // namespace goap
