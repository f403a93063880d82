// Which goal an agent pursues, and what it does without one.

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "gmock/gmock.h"
#include "goap/goal_behaviors.h"
#include "goap/library.h"
#include "gtest/gtest.h"
#include "tests/agents/villager.h"

namespace goap {
namespace {

using ::testing::ElementsAre;

TEST(Goals, AgentReportsEachDecisionAndItsReason) {
  Scene scene(kVillager);
  scene.agent.Advance(3s);
  scene.agent.Set(scene.flag("danger"), true);
  scene.agent.Advance(1s);
  EXPECT_THAT(
      scene.Log(),
      ElementsAre("chose stock at priority 1: it is the most urgent goal that has a plan",
                  "planned stock at cost 3, starting with chop x3: the goal is new", "chop started",
                  "chop completed", "chop started", "chop stopped: something more urgent came up",
                  "dropped stock: something more urgent came up",
                  "chose survive at priority 5: it is the most urgent goal that has a plan",
                  "planned survive at cost 1, starting with hide: the goal is new", "hide started",
                  "hide completed", "reached survive",
                  "chose stock at priority 1: it is the most urgent goal that has a plan",
                  "planned stock at cost 2, starting with chop x2: the goal is new",
                  "chop started"));
  EXPECT_EQ(scene.Get("wood"), 1);
  EXPECT_EQ(scene.agent.step_elapsed(), 0s);
}

TEST(Goals, UrgentGoalInterruptsOnlyOnceItHasAPlan) {
  Scene scene(kVillager);
  scene.agent.Set(scene.flag("shelter"), false);
  scene.agent.Set(scene.flag("danger"), true);
  scene.Frames(30);
  EXPECT_EQ(scene.Doing(), "chop");
  EXPECT_THAT(scene.Log(EventKind::kNoPlan),
              ElementsAre("no plan for survive: no available actions reach it"));
  scene.agent.Set(scene.flag("shelter"), true);
  scene.agent.Advance(0s);
  EXPECT_EQ(scene.Doing(), "hide");
}

TEST(Goals, CommittedStepEndsBeforeTheUrgentGoalTakesOver) {
  Scene scene(R"(
facts: {n: 0, danger: false}
actions:
  work: {duration: 4, committed: true, effects: [n += 1]}
  hide: {duration: 1, effects: [not danger]}
goals: {g: {wants: [n >= 9]}, survive: {wants: [not danger], priority: 1}})");
  scene.agent.Advance(1s);
  scene.agent.Set(scene.flag("danger"), true);
  scene.agent.Advance(2s);
  EXPECT_EQ(scene.Doing(), "work");
  scene.agent.Advance(1s);
  EXPECT_EQ(scene.Get("n"), 1);
  EXPECT_EQ(scene.Doing(), "hide");
}

constexpr std::string_view kRivals = R"(
facts: {a: false, b: false, urge_a: 0, urge_b: 0}
actions: {do_a: {duration: 9, effects: [a]}, do_b: {duration: 9, effects: [b]}}
goals: {ga: {wants: [a], priority: urge_a}, gb: {wants: [b], priority: urge_b}})";

std::string DoingAt(Scene& scene, int urge_a, int urge_b) {
  scene.agent.Set(scene.whole("urge_a"), urge_a);
  scene.agent.Set(scene.whole("urge_b"), urge_b);
  scene.agent.Advance(1ms);
  return scene.Doing();
}

TEST(Goals, TieGoesToTheCurrentGoalElseTheEarlier) {
  Scene scene(kRivals);
  EXPECT_EQ(DoingAt(scene, 1, 1), "do_a");
  EXPECT_EQ(DoingAt(scene, 0, 1), "do_b");
  EXPECT_EQ(DoingAt(scene, 1, 1), "do_b");
}

TEST(Goals, ChallengerMustExceedTheMargin) {
  const Domain domain = Parse(kRivals);
  for (const BehaviorPtr& root :
       {ChooseGoal({.margin = 2}), OrDie(Compile(nodes::Choose(2), domain))}) {
    Scene scene(domain, {.root = root});
    EXPECT_EQ(DoingAt(scene, 1, 0), "do_a");
    EXPECT_EQ(DoingAt(scene, 1, 3), "do_a");
    EXPECT_EQ(DoingAt(scene, 1, 4), "do_b");
  }
}

TEST(Goals, KeepWhileDropsTheGoalAtOnceButWhenDoesNot) {
  Scene scene(kVillager);
  scene.agent.Advance(1s);
  scene.agent.Set(scene.whole("energy"), 0);
  scene.agent.Advance(0s);
  EXPECT_EQ(scene.agent.goal(), GoalId::kNone);
  scene.agent.Set(scene.flag("danger"), true);
  scene.agent.Advance(500ms);
  scene.agent.Set(scene.flag("danger"), false);
  scene.agent.Advance(500ms);
  EXPECT_EQ(scene.Done("hide"), 1);
}

TEST(Goals, RunningStepFinishesWhenTheGoalComesTrueFromOutside) {
  Scene scene(kVillager);
  scene.agent.Advance(1s);
  scene.agent.Add(scene.whole("wood"), 10);
  scene.agent.Advance(1h);
  EXPECT_EQ(scene.Get("wood"), 11);
}

TEST(Idle, RunsWhileThereIsNothingToDoUntilAFactChanges) {
  std::vector<std::string> log;
  Scene scene(kErrand, {.root = ChooseGoal({.idle = std::make_shared<Chore>("hum", 2, log)})});
  scene.agent.Set(scene.flag("done"), true);
  scene.Frames(3);
  scene.agent.Set(scene.flag("done"), false);
  scene.Frames(1);
  EXPECT_THAT(log, ElementsAre("start hum", "stop hum: it succeeded", "start hum",
                               "stop hum: something more urgent came up"));
  EXPECT_EQ(scene.Log(EventKind::kIdle).size(), 1);
}

}  // namespace
}  // namespace goap
