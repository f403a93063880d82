// Offline, an agent gets nothing that live play would not give it.

#include <functional>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/agents/crowd_fixture.h"
#include "tests/agents/grove.h"

namespace goap {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr std::string_view kTwoMines = R"(
facts: {gold: 0}
actions:
  dig: {duration: 1, effects: [gold += 1]}
  blast: {duration: 1, effects: [gold += 100]}
goals: {earn: {wants: [gold >= old(gold) + 100]}})";

Check Locked(const Context& /*context*/) { return {.available = false}; }

TEST(OfflineWorld, LockedActionStaysLocked) {
  Scene by_data(kTwoMines);
  ASSERT_TRUE(by_data.agent.SetCheck(by_data.action("blast"), {.available = false}));
  by_data.Away(1h);
  EXPECT_EQ(by_data.Get("gold"), 3600);

  Scene by_callback(kTwoMines, {.actions = {{"blast", {.check = Locked}}}});
  by_callback.Away(1h);
  EXPECT_EQ(by_callback.Get("gold"), 3600);
}

TEST(OfflineWorld, LockedActionStaysLockedAtACrowdsOfflineLevel) {
  Town town(kTwoMines, 1, {.actions = {{"blast", {.check = Locked}}}},
            {.levels = {{.offline = true}}});
  town.Frames(3600, 1s);
  EXPECT_EQ(town.Get(0, "gold"), 3600);
}

TEST(OfflineWorld, ThreeTreesGiveThreeWoodAndFall) {
  Grove grove(kFelling, {10, 20, 30});
  grove.scene.Away(10min);
  EXPECT_EQ(grove.scene.Get("wood"), 3);
  EXPECT_THAT(grove.trees, IsEmpty());
  EXPECT_FLOAT_EQ(grove.x(), 30);
}

TEST(OfflineWorld, WalkTakesTheTimeOfItsDistanceHoweverItIsSplit) {
  for (const Time slice : {Time(28s), Time(7s), Time(250ms)}) {
    Grove grove(kFelling, {10, 20});
    for (Time left = 28s - 250ms; left > 0s; left -= slice) grove.scene.Away(std::min(slice, left));
    EXPECT_EQ(grove.scene.Get("wood"), 1);
    grove.scene.Away(500ms);
    EXPECT_EQ(grove.scene.Get("wood"), 2);
  }
}

TEST(OfflineWorld, WalkGoesOnAcrossASaveAndTheReturn) {
  Grove grove(kFelling, {10});
  grove.scene.Frames(30);
  grove.scene.Away(4s);
  ASSERT_THAT(OrDie(grove.scene.agent.Restore(grove.scene.agent.Save())), IsEmpty());
  grove.scene.Frames(68);
  EXPECT_EQ(grove.scene.Get("wood"), 0);
  grove.scene.Frames(4);
  EXPECT_EQ(grove.scene.Get("wood"), 1);
}

TEST(OfflineWorld, WorldThatRefillsPaysByTheDurationAndIsLeftAlone) {
  Grove grove(R"(
facts: {wood: 0}
actions: {chop: {duration: 4, refills: true, effects: [wood += 1]}}
goals: {stock: {wants: [wood > old(wood)]}})",
              {10});
  grove.scene.Away(10min);
  EXPECT_EQ(grove.scene.Get("wood"), 150);
  EXPECT_EQ(grove.trees.size(), 1);
}

constexpr std::string_view kUntimedFight = R"(
facts: {gold: 0}
actions: {fight: {effects: [gold += 1]}}
goals: {earn: {wants: [gold > old(gold)]}})";

TEST(OfflineWorld, BehaviorWithoutADurationPaysNothingAndSaysWhy) {
  std::vector<std::string> log;
  const AgentTypeOptions options = {
      .actions = {{"fight", {.behavior = std::make_shared<Chore>("fight", 10, log)}}}};
  EXPECT_THAT(TypeOf(Parse(kUntimedFight), options).warnings(),
              ElementsAre(AllOf(HasSubstr("\"fight\""), HasSubstr("duration"))));

  Scene scene(kUntimedFight, options);
  const Summary summary = scene.Away(1h);
  EXPECT_EQ(scene.Get("gold"), 0);
  EXPECT_EQ(summary.elapsed, 1h);
  EXPECT_EQ(summary.ToString(scene.domain),
            "fight was left out: it has no duration to take offline\n");
  scene.Frames(10);
  EXPECT_EQ(scene.Get("gold"), 1);
}

TEST(OfflineWorld, RangeWithoutADurationPaysWhatItsWalksAllow) {
  Grove grove(R"(
facts: {wood: 0}
actions: {chop: {effects: [wood += 1]}}
goals: {stock: {wants: [wood > old(wood)]}})",
              {10, 20, 30});
  grove.scene.Away(25s);
  EXPECT_EQ(grove.scene.Get("wood"), 2);
}

TEST(OfflineWorld, OfflineBehaviorPerformsTheStep) {
  const BehaviorPtr to_the_minute = MakeBehavior([](Context& context) {
    return context.elapsed() > 0s ? Progress::Success()
                                  : Progress::RunningUntil(context.time() + 1min);
  });
  Scene scene(kUntimedFight, {.actions = {{"fight", {.offline_behavior = to_the_minute}}}});
  EXPECT_THAT(scene.Away(1h).Problems(scene.domain), IsEmpty());
  EXPECT_EQ(scene.Get("gold"), 60);
}

TEST(TimeOwed, ComesBeforeAnyInput) {
  const Domain domain = Parse(R"(
facts: {wood: 0, gold: 0, fish: 0, on_strike: false}
actions:
  chop: {duration: 4, needs: [not on_strike], effects: [wood += 1]}
  sell: {duration: 5, needs: [wood >= 10], effects: [wood -= 10, gold += 25]}
  angle: {duration: 4, effects: [fish += 1]}
  strike: {effects: [on_strike]}
goals: {earn: {wants: [gold >= old(gold) + 25]}})");
  const Whole fish = *domain.Find<Whole>("fish");
  const std::function<void(Scene&)> inputs[] = {
      [&](Scene& scene) { OrDie(scene.agent.Order({.wants = {fish >= 9000}, .priority = 5})); },
      [](Scene& scene) { ASSERT_TRUE(scene.agent.Set(scene.flag("on_strike"), true)); },
      [](Scene& scene) { ASSERT_TRUE(scene.agent.Tap(scene.action("strike"))); },
      [](Scene& scene) {
        ASSERT_TRUE(scene.agent.SetCheck(scene.action("sell"), {.available = false}));
      },
      [](Scene& scene) { ASSERT_TRUE(scene.agent.Stop()); },
      [](Scene& scene) { scene.agent.Pause(); }};
  for (const auto& input : inputs) {
    Scene scene(domain);
    Summary summary;
    ASSERT_EQ(scene.agent.CatchUp(8h, summary, 100), AdvanceStatus::kUnfinished);
    input(scene);
    scene.agent.CatchUp(0s, summary);
    EXPECT_EQ(scene.Get("gold"), 16'000);
    EXPECT_EQ(scene.Get("fish"), 0);
    EXPECT_EQ(summary.elapsed, 8h);
    EXPECT_EQ(summary.Gain(scene.whole("gold")), 16'000);
  }
}

TEST(TimeOwed, ComesBeforeInputInAGroupAndInACrowd) {
  const Domain domain = Parse(kLumber);
  Scene alone(domain);
  alone.Away(1h);

  Runtime runtime;
  Group group(TypeOf(domain), runtime);
  group.Add();
  Summary summary;
  ASSERT_EQ(group.CatchUp(1h, summary, 50), AdvanceStatus::kUnfinished);
  ASSERT_TRUE(group[0].Set(alone.whole("gold"), 0));
  EXPECT_EQ(group.CatchUp(0s, summary), AdvanceStatus::kDone);
  EXPECT_EQ(WholeOf(group[0], "gold"), 0);
  EXPECT_EQ(summary.Gain(alone.whole("gold")), alone.Get("gold"));

  Town town(TypeOf(domain), 2, {});
  std::vector<Summary> summaries;
  ASSERT_EQ(town.crowd.CatchUp(1h, summaries, 50), AdvanceStatus::kUnfinished);
  ASSERT_TRUE(town.crowd.Edit(town.ids[1])->Set(alone.whole("gold"), 0));
  EXPECT_EQ(town.crowd.CatchUp(0s, summaries), AdvanceStatus::kDone);
  EXPECT_EQ(town.Get(0, "gold"), alone.Get("gold"));
  EXPECT_EQ(town.Get(1, "gold"), 0);
  const ActionId sell = domain.FindAction("sell").value();
  EXPECT_EQ(summaries[0].completed[sell], 2 * summary.completed[sell]);
}

}  // namespace
}  // namespace goap
