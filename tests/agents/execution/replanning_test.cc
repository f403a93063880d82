// When an agent gives up what it is doing, and when it does not.

#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/agents/fixture.h"

namespace goap {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;

std::string JobAndRepair(std::string_view duration) {
  return R"(
facts: {fixed: false, speed: 0, goods: 0}
goals:
  urgent: {priority: 9, wants: [fixed]}
  routine: {wants: [goods > old(goods)]}
actions:
  work: {duration: 90, effects: [goods += 1]}
  repair: {effects: [fixed], duration: )" +
         std::string(duration) + "}";
}

TEST(Challenger, ThatCannotStartInterruptsNothing) {
  Scene scene(JobAndRepair("10 / speed"));
  scene.Frames(8 * 3600, 1s);
  EXPECT_EQ(scene.Get("goods"), 320);
  EXPECT_THAT(scene.Log(EventKind::kStepStopped), testing::IsEmpty());
}

TEST(Challenger, WhoseOutcomeOrBehaviorFailsAtOnceCostsNoProgress) {
  const Binding bindings[] = {
      {.outcome = [](Context&) { return false; }},
      {.behavior = MakeBehavior([](Context&) { return Progress::Failure(); })},
      // It has no target to go to.
      {.range = 1.0F}};
  for (const Binding& repair : bindings) {
    Scene scene(JobAndRepair("0"), {.actions = {{"repair", repair}}});
    scene.Frames(8 * 3600, 1s);
    EXPECT_EQ(scene.Get("goods"), 320);
  }
}

TEST(Challenger, ThatFailsAfterAWhileStillLetsLongJobsEnd) {
  Scene scene(JobAndRepair("1"),
              {.actions = {{"repair", {.outcome = [](Context&) { return false; }}}}});
  scene.Away(8h);
  EXPECT_GE(scene.Get("goods"), 310);
}

TEST(Challenger, TakesOverOnceItCanStart) {
  Scene scene(JobAndRepair("10 / speed"));
  scene.Frames(1000, 1s);
  ASSERT_TRUE(scene.agent.Set(scene.whole("speed"), 5));
  scene.Frames(63, 1s);
  EXPECT_EQ(scene.Done("repair"), 1);
}

constexpr std::string_view kTools = R"(
facts: {wood: 0, axe: false, saw_cost: 50, gold: 0}
actions:
  by_hand: {cost: 10, duration: 10, effects: [wood += 1]}
  chop: {duration: 1, needs: [axe], effects: [wood += 1]}
  saw: {cost: saw_cost, duration: 1, effects: [wood += 1]}
goals: {stock: {wants: [wood >= 1000]}})";

TEST(CheaperPlan, FollowsABetterToolAfterTheRunningStep) {
  Scene scene(kTools);
  scene.agent.Advance(25s);
  ASSERT_TRUE(scene.agent.Set(scene.flag("axe"), true));
  scene.agent.Advance(1002s);
  EXPECT_EQ(scene.Get("wood"), 1000);
  EXPECT_EQ(scene.Done("by_hand"), 3);
  EXPECT_THAT(scene.Log(EventKind::kPlanMade), Contains(HasSubstr("made this plan cheaper")));
}

TEST(CheaperPlan, FollowsALowerCostOnlineOfflineAndAcrossASave) {
  for (const bool offline : {false, true}) {
    Scene scene(kTools);
    scene.agent.Advance(25s);
    ASSERT_TRUE(scene.agent.Set(scene.whole("saw_cost"), 2));
    OrDie(scene.agent.Restore(scene.agent.Save()));
    offline ? void(scene.Away(1002s)) : void(scene.agent.Advance(1002s));
    EXPECT_EQ(scene.Done("saw"), 997);
  }
}

TEST(CheaperPlan, FollowsACheckThatOpens) {
  bool open = false;
  Scene scene(
      kTools,
      {.actions = {{"chop", {.check = [&](const Context&) { return Check{.available = open}; }}}}});
  ASSERT_TRUE(scene.agent.Set(scene.flag("axe"), true));
  scene.agent.Advance(25s);
  open = true;
  scene.agent.Advance(1002s);
  EXPECT_EQ(scene.Get("wood"), 1000);
}

TEST(CheaperPlan, IsNotLookedForAtEveryTickOfIncome) {
  // A check is asked once for each search, and this one is never in a plan.
  int searches = 0;
  Scene scene(
      R"(
facts: {gold: 0}
actions:
  work: {duration: 1, effects: [gold += 1]}
  beg: {cost: 9, duration: 1, effects: [gold += 1]}
timers: {income: {every: 1, effects: [gold += 1]}}
goals: {rich: {wants: [gold >= 1000000]}})",
      {.actions = {{"beg", {.check = [&](const Context&) { return ++searches, Check(); }}}}});
  scene.agent.Advance(10'000s);
  EXPECT_EQ(scene.Get("gold"), 20'000);
  EXPECT_LE(searches, 20);
}

TEST(CheaperPlan, IsNoticedAtTheTickThatMakesAnUpgradeAffordable) {
  Scene scene(R"(
facts: {wood: 0, gold: 0, axe: false}
actions:
  by_hand: {cost: 10, duration: 10, effects: [wood += 1]}
  buy_axe: {needs: [gold >= 300, not axe], effects: [gold -= 300, axe]}
  chop: {duration: 1, needs: [axe], effects: [wood += 1]}
timers: {income: {every: 1, effects: [gold += 1]}}
goals: {stock: {wants: [wood >= 1000]}})");
  scene.Away(1h);
  EXPECT_EQ(scene.Done("by_hand"), 30);
}

TEST(Expects, ThatNeverComesTrueLetsTheUnblockingGoalIn) {
  for (const bool offline : {false, true}) {
    Scene scene(R"(
facts: {hp: {start: 10, max: 100, clamp: true}, food: 0}
actions:
  rest: {duration: 1, expects: [hp += 5]}
  hunt: {duration: 1, effects: [food += 1]}
goals:
  heal: {wants: [hp >= 50], priority: 2}
  eat: {wants: [food >= 5], priority: 1}
timers: {regen: {every: 1, when: [food >= 1], effects: [hp += 5]}})");
    offline ? void(scene.Away(1min)) : void(scene.agent.Advance(1min));
    EXPECT_GE(scene.Get("hp"), 50);
    EXPECT_EQ(scene.Get("food"), 5);
  }
}

TEST(Expects, ThatComesSlowlyIsWaitedFor) {
  Scene scene(R"(
facts: {gold: 0, fun: 0}
actions:
  wait: {duration: 1, expects: [gold += 5]}
  play: {duration: 1, effects: [fun += 1]}
goals:
  save_up: {wants: [gold >= 10], priority: 2}
  relax: {wants: [fun > old(fun)]}
timers: {wage: {every: 30, effects: [gold += 1]}})");
  scene.agent.Advance(300s);
  EXPECT_EQ(scene.Get("gold"), 10);
  EXPECT_EQ(scene.Get("fun"), 0);
}

TEST(InstantSteps, ThatComeToAnEndAreNoLoop) {
  // As one long plan, and as one short plan after another.
  for (const char* wants : {"fish == 0", "gold > old(gold)"}) {
    for (const bool offline : {false, true}) {
      Scene scene(std::string(R"(
facts: {fish: 150000, gold: 0, wage: 0}
actions: {sell: {needs: [fish >= 1], effects: [fish -= 1, gold += 2]}}
timers: {pay: {every: 1, effects: [wage += 1]}}
goals: {trade: {wants: [)") +
                  wants + "]}}");
      Summary summary;
      EXPECT_EQ(offline ? scene.agent.CatchUp(8h, summary) : scene.agent.Advance(8h),
                AdvanceStatus::kDone);
      EXPECT_EQ(scene.Get("gold"), 300'000);
      EXPECT_EQ(scene.Get("wage"), 28'800);
    }
  }
}

TEST(InstantSteps, ThatNeverEndLoseNoTimeAndLetOtherGoalsIn) {
  Scene scene(R"(
facts: {lit: false, wage: 0, goods: 0}
actions:
  toggle: {effects: [lit = not lit]}
  work: {duration: 90, effects: [goods += 1]}
timers: {pay: {every: 1, effects: [wage += 1]}}
goals:
  fidget: {wants: [lit != old(lit)], priority: 1}
  routine: {wants: [goods > old(goods)]})");
  Summary summary;
  EXPECT_EQ(scene.agent.CatchUp(8h, summary), AdvanceStatus::kLoop);
  EXPECT_EQ(scene.agent.time(), 8h);
  EXPECT_EQ(scene.Get("wage"), 28'800);
  EXPECT_EQ(scene.Get("goods"), 320);
  EXPECT_THAT(summary.Problems(scene.domain),
              testing::ElementsAre("toggle is in a loop that takes no time"));
  EXPECT_LT(scene.agent.completed(ActionId{0}), 2 * kMaxStepsAtOnce);  // Retries are short.
}

}  // namespace
}  // namespace goap
