// Agents whose goals minimize time or maximize a number.

#include <string>
#include <vector>

#include "gtest/gtest.h"
#include "tests/agents/economy/game.h"

namespace goap {
namespace {

constexpr char kQuests[] = R"(
facts:
  energy: {start: 4, max: 4, clamp: true}
  gold: {rate: 0.01}
  springs: {max: 2}
timers: {recover: {every: 45 / (1 + springs), effects: [energy += 1]}}
actions:
  quest: {duration: 7, needs: [energy >= 2], effects: [energy -= 2, gold += 15]}
  dig: {duration: 10, needs: [gold >= 20], effects: [gold -= 20, springs += 1]}
goals: {rich: {wants: [gold >= 300], minimize: time}})";

TEST(TimeGoals, AnUndisturbedAgentTakesExactlyThePlannedTime) {
  Game game(kQuests);
  game.agent.Advance(1h, kNoBudget);
  std::vector<double> plans;
  for (const Event& event : game.events) {
    if (event.kind == EventKind::kPlanMade) plans.push_back(event.value);
  }
  ASSERT_EQ(plans.size(), 1) << "what timers do is no news";
  EXPECT_EQ(game.Times(EventKind::kGoalReached), std::vector{Seconds(plans[0])});
  EXPECT_EQ(game.agent.completed(*game.domain.FindAction("dig")), 2);
}

constexpr char kMills[] = R"yaml(
facts: {gold: {rate: income}, mills: 0, naps: 0}
derived: {income: 1 + mills}
actions: {build: {effects: ["gold -= 10 * pow(4, mills)", mills += 1]}}
)yaml";

TEST(TimeGoals, OneThatMaximizesSavesUpEverLongerAndIsNeverReached) {
  Game game(std::string(kMills) + "goals: {grow: {maximize: income}}");
  game.agent.Advance(24h, kNoBudget);
  // The ninth mill comes after 99,000 s, and the twelfth after 4,800,000.
  EXPECT_EQ(game.agent.completed(ActionId{0}), 8);
  game.agent.Advance(99 * 24h, kNoBudget);
  EXPECT_EQ(game.agent.completed(ActionId{0}), 12);
  EXPECT_TRUE(game.Times(EventKind::kGoalReached).empty());
}

TEST(TimeGoals, OneThatMaximizesDoesNotIdleWhereItsSearchEnded) {
  const std::string text = R"yaml(
facts:
  gold: {start: 15.0, rate: income}
  n_$b: {for: &shop [{b: a, base: 15.0}, {b: b, base: 160.0}, {b: c, base: 2400.0}], start: 0}
derived: {income: {for: *shop, sum: n_$b * $base / 20}}
actions:
  buy_$b: {for: *shop, effects: ["gold -= $base * pow(1.15, n_$b)", n_$b += 1]}
goals: {grow: {maximize: income}})yaml";
  const auto income = [&](int64_t expansions) {
    Game game(text, {.budget = {.expansions = expansions}});
    game.agent.Advance(10min, kNoBudget);
    return *game.agent.Get(*game.domain.FindDerived<double>("income"));
  };
  EXPECT_GT(income(3000), 0.7 * income(Budget().expansions));
}

TEST(TimeGoals, OneThatMaximizesBuysCheapThingsFirstAfterAPrestige) {
  Game game(R"yaml(
facts:
  gold: {rate: income}
  stars: 0
  n_$b: {for: &shop [{b: a, base: 15.0}, {b: b, base: 200.0}], start: 0}
derived: {income: (1 + stars) * (1 + built), built: {for: *shop, sum: n_$b * $base / 20}}
actions:
  buy_$b: {for: *shop, effects: ["gold -= $base * pow(1.15, n_$b)", n_$b += 1]}
  dawn: {needs: [stars == 0], reset: true, effects: [stars += 30]}
goals: {grow: {maximize: income}})yaml",
            {.mode = Mode::kFast});
  const Whole cheap = *game.domain.Find<Whole>("n_a");
  ASSERT_TRUE(game.agent.Set(cheap, 30));
  game.agent.Advance(2s, kNoBudget);
  ASSERT_EQ(game.agent.Get(*game.domain.Find<Whole>("stars")), 30);
  EXPECT_GT(game.agent.Get(cheap), 2);
}

TEST(TimeGoals, OneThatMaximizesWhatWorkBringsNeverIdles) {
  Game game(R"(
facts: {gold: 0}
actions: {dig: {duration: 4, effects: [gold += 3]}, pan: {duration: 5, effects: [gold += 5]}}
goals: {rich: {maximize: gold}})");
  game.agent.Advance(1h, kNoBudget);
  EXPECT_EQ(game.agent.Get(*game.domain.Find<Whole>("gold")), 3600);
}

TEST(TimeGoals, APlayersClicksCallForFewSearches) {
  Game game(std::string(kMills) + "goals: {grow: {maximize: income}}");
  for (int click = 0; click < 250; ++click) {
    ASSERT_TRUE(game.agent.Add(game.real("gold"), 1.0));
    game.agent.Advance(1s, kNoBudget);
  }
  EXPECT_LT(game.Times(EventKind::kPlanMade).size(), 16);
  EXPECT_EQ(game.agent.completed(ActionId{0}), 4);
}

TEST(TimeGoals, GainsThatTakeNoTimeAreALoop) {
  Game game(
      "facts: {gold: 0}\nactions: {click: {effects: [gold += 1]}}\n"
      "goals: {rich: {maximize: gold}}");
  EXPECT_EQ(game.agent.Advance(100ms, kNoBudget), AdvanceStatus::kLoop);
}

TEST(TimeGoals, OrdersKeepWhatTheyMinimizeAndMaximizeAcrossASave) {
  Game game(std::string(kMills) + "timers: {nap: {every: 60, effects: [naps += 1]}}");
  ASSERT_TRUE(game.agent.Order({.maximize = game.expr("income")}).ok());
  const GoalId rested = OrDie(game.agent.Order(
      {.wants = {game.expr("naps >= 2")}, .priority = 1, .minimize = Minimize::kTime}));
  EXPECT_TRUE(OrDie(game.agent.Restore(ThroughJson(game.agent.Save()))).empty());
  game.agent.Advance(1s, kNoBudget);
  EXPECT_EQ(game.agent.goal(), rested);
  EXPECT_EQ(ToString(game.agent.plan(), game.domain), "wait 120 s");
  game.agent.Advance(1h, kNoBudget);
  EXPECT_EQ(game.agent.completed(ActionId{0}), 6);
}

}  // namespace
}  // namespace goap
