// The life of a step: its check, the way to its target, its behavior and its failure.

#include <limits>
#include <memory>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "goap/goal_behaviors.h"
#include "gtest/gtest.h"
#include "tests/agents/villager.h"

namespace goap {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

TEST(Steps, ChangeThatBreaksTheRestLeadsToANewPlanBetweenSteps) {
  Scene scene(kVillager);
  scene.agent.Advance(1s);
  scene.Log();
  scene.agent.Set(scene.flag("axe"), false);
  scene.agent.Advance(1s);
  EXPECT_THAT(scene.Log(),
              ElementsAre("chop completed",
                          "planned stock at cost 6, starting with gather x2: the old plan no "
                          R"(longer works ("chop" needs "axe"))",
                          "gather started"));
}

TEST(Steps, StopsOldStepBeforeStartingNext) {
  std::vector<std::string> log;
  Scene scene(kVillager,
              {.actions = {{"chop", {.behavior = std::make_shared<Chore>("chop", 2, log)}},
                           {"hide", {.behavior = std::make_shared<Chore>("hide", 9, log)}}}});
  scene.Frames(3);
  scene.agent.Set(scene.flag("danger"), true);
  scene.Frames(1);
  EXPECT_TRUE(scene.agent.Stop());
  EXPECT_THAT(log, ElementsAre("start chop", "stop chop: it succeeded", "start chop",
                               "stop chop: something more urgent came up", "start hide",
                               "stop hide: the game canceled it"));
}

TEST(Steps, BehaviorIsUpdatedOnlyWhenItAsks) {
  std::vector<Time> updates;
  Scene scene(kVillager, Chopping({.behavior = MakeBehavior([&](Context& context) {
                                     updates.push_back(context.time());
                                     return updates.size() == 1 ? Progress::RunningUntil(250ms)
                                                                : Progress::Watching();
                                   })}));
  scene.Frames(10);
  scene.agent.Add(scene.whole("energy"), 1);
  scene.Frames(10);
  EXPECT_THAT(updates, ElementsAre(0s, 250ms, 1s));
}

TEST(Steps, FailingStepBacksOffSoThatOthersGetATurn) {
  Scene scene(kVillager,
              Chopping({.behavior = MakeBehavior([](Context&) { return Progress::Failure(); })}));
  scene.agent.Advance(0s);
  EXPECT_EQ(scene.Log(EventKind::kStepFailed).size(), 2);
  EXPECT_EQ(scene.Doing(), "gather");
}

TEST(Steps, BackOffDoublesUpToTheLongestAndASuccessEndsIt) {
  bool works = false;
  Scene scene("{facts: {n: 0}, actions: {try: {effects: [n += 1]}}, goals: {g: {wants: [n > 0]}}}",
              {.actions = {{"try", {.behavior = MakeBehavior([&](Context&) {
                                      return works ? Progress::Success() : Progress::Failure();
                                    })}}},
               .back_off = {.max = 5s}});
  const auto failures = [&](Time time) {
    scene.events.clear();
    scene.agent.Advance(time);
    std::vector<Time> times;
    for (const Event& event : scene.events) {
      if (event.kind == EventKind::kStepFailed) times.push_back(event.time);
    }
    return times;
  };
  EXPECT_THAT(failures(17s), ElementsAre(0s, 0s, 1s, 3s, 7s, 12s, 17s));
  works = true;
  EXPECT_THAT(failures(5s), IsEmpty());
  works = false;
  scene.agent.Set(scene.whole("n"), 0);
  EXPECT_THAT(failures(1s), ElementsAre(22s, 22s, 23s));
}

TEST(Checks, RunOncePerPlanAndAtTheStartOfEachRepeat) {
  int chops = 0;
  int hides = 0;
  const auto counting = [](int& calls) {
    return Binding{.check = [&calls](const Context&) {
      ++calls;
      return Check();
    }};
  };
  Scene scene(kVillager, {.actions = {{"chop", counting(chops)}, {"hide", counting(hides)}}});
  scene.Frames(100);
  EXPECT_EQ(scene.Get("wood"), 3);
  EXPECT_EQ(chops, 1 + 3);
  EXPECT_EQ(hides, 0);
}

TEST(Checks, SteerThePlan) {
  const auto choice = [](Check check) {
    Scene scene(kVillager, Chopping({.check = [=](const Context&) { return check; }}));
    scene.agent.Advance(0s);
    return scene.Doing();
  };
  EXPECT_EQ(choice({.extra_cost = 1.5}), "chop");
  EXPECT_EQ(choice({.extra_cost = -100}), "chop");
  EXPECT_EQ(choice({.extra_cost = 2.5}), "gather");
  EXPECT_EQ(choice({.extra_cost = std::numeric_limits<double>::quiet_NaN()}), "gather");
  EXPECT_EQ(choice({.available = false}), "gather");
}

TEST(Checks, ThatFailedAreTriedAgainWhenDueOrWhenTheGameSaysSo) {
  std::vector<Time> calls;
  const auto check = [&](const Context& context) {
    calls.push_back(context.time());
    return Check{.available = false};
  };
  Scene scene(kErrand, {.actions = {{"visit", {.check = check}}}, .check_retry = 2s});
  scene.Frames(25);
  scene.agent.Wake();
  scene.Frames(25);
  EXPECT_THAT(calls, ElementsAre(0s, 2s, 2500ms, 4500ms));
}

TEST(Checks, CanBeFilledInByTheGame) {
  Scene scene(kErrand);
  EXPECT_TRUE(scene.agent.SetCheck(scene.action("visit"), {.available = false}));
  EXPECT_FALSE(scene.agent.SetCheck(ActionId{7}, {}));
  scene.agent.Advance(5s);
  EXPECT_EQ(scene.Doing(), "");
  scene.agent.SetCheck(scene.action("visit"), {});
  scene.agent.Advance(0s);
  EXPECT_EQ(scene.Doing(), "visit");
}

AgentTypeOptions Visiting() {
  const auto check = [](const Context& context) {
    return Check{.available = context.Locate(kOther).has_value(), .target = kOther};
  };
  return {.actions = {{"visit", {.check = check, .range = 1}}}, .speed = 2};
}

TEST(Moving, FollowsAMovingTargetAndThenTakesTheDuration) {
  Scene scene(kErrand, Visiting());
  scene.world.positions[kOther] = {10, 0, 0};
  scene.Frames(10);
  EXPECT_NEAR(scene.world.positions[kSelf].x, 2, 1e-4);
  scene.world.positions[kOther] = {2, 4.9F, 0};
  scene.Frames(20);
  EXPECT_NEAR(scene.world.positions[kSelf].y, 3.9, 1e-4);
  scene.Frames(9);
  EXPECT_EQ(scene.Done("visit"), 0);
  scene.Frames(1);
  EXPECT_EQ(scene.Done("visit"), 1);
}

TEST(Moving, NeedsAreReadAgainOnArrival) {
  Scene scene(kErrand, Visiting());
  scene.world.positions[kOther] = {3, 0, 0};
  scene.Frames(1);
  scene.agent.Set(scene.flag("open"), false);
  scene.Frames(20);
  EXPECT_THAT(scene.Log(EventKind::kStepFailed),
              ElementsAre(R"(visit failed: its needs no longer hold ("open"))"));
}

TEST(Moving, TargetThatVanishesOnTheWayOrAtWorkFailsTheStep) {
  for (const float distance : {0.5F, 50.0F}) {
    Scene scene(kErrand, Visiting());
    scene.world.positions[kOther] = {distance, 0, 0};
    scene.Frames(2);
    scene.world.positions.erase(kOther);
    scene.Frames(1);
    EXPECT_THAT(scene.Log(EventKind::kStepFailed), ElementsAre("visit failed: its target is gone"));
    EXPECT_EQ(scene.agent.goal(), GoalId::kNone);
  }
}

TEST(Moving, GoesThroughTheGamesMover) {
  struct Puppet : Mover {
    MoveStatus Step(World& /*world*/, const Move& /*move*/) override { return status; }
    void Halt(World& /*world*/, Entity /*entity*/) override { ++halts; }
    MoveStatus status = MoveStatus::kMoving;
    int halts = 0;
  } mover;
  Scene scene(kErrand, Visiting(), &mover);
  scene.world.positions[kOther] = {50, 0, 0};
  scene.Frames(2);
  scene.agent.Stop();
  EXPECT_EQ(mover.halts, 1);
  mover.status = MoveStatus::kBlocked;
  scene.Frames(1);
  EXPECT_THAT(scene.Log(), Contains("visit failed: the way to its target is blocked"));
  mover.status = MoveStatus::kArrived;
  scene.Frames(30);
  EXPECT_EQ(scene.Done("visit"), 1);
  EXPECT_EQ(scene.world.positions[kSelf].x, 0);
}

TEST(Nesting, StepCanPlanAndIsStoppedFromTheInsideOut) {
  Scene scene(R"(
facts: {wood: 0, house: false, lit: false}
actions:
  chop: {duration: 2, effects: [wood += 1]}
  build: {effects: [house]}
goals:
  home: {wants: [house]}
  timber: {when: [lit], wants: [wood >= 2]})",
              {.actions = {{"build", {.behavior = ReachGoal("timber")}}}});
  scene.agent.Advance(3s);
  const Record save = scene.agent.Save();
  scene.Log();
  scene.agent.Stop();
  EXPECT_THAT(scene.Log(EventKind::kStepStopped),
              ElementsAre(HasSubstr("chop"), HasSubstr("build")));
  EXPECT_THAT(OrDie(scene.agent.Restore(save)), IsEmpty());
  scene.agent.Advance(1s);
  EXPECT_EQ(scene.Done("chop"), 2);
  EXPECT_EQ(scene.Done("build"), 1);
}

}  // namespace
}  // namespace goap
