// What an idle game's screen asks.

#include "gtest/gtest.h"
#include "tests/agents/economy/game.h"

namespace goap {
namespace {

constexpr char kShop[] = R"y(
facts:
  cash: {start: 100.0, rate: 2 * ovens}
  gems: 0
  stars: {type: big, start: 1e400}
  ovens: 0
  seeds: 0
  cores: 0
  luck: 0
  energy: {start: 0, max: 1000000}
derived: {price: "10 * pow(2, ovens)"}
actions:
  oven: {needs: [cash >= price], effects: [cash -= price, ovens += 1]}
  seed: {effects: [gems -= 3, seeds += 1]}
  core: {effects: ["stars -= pow(10.0, cores)", cores += 1]}
  wish: {effects: [gems -= 1], outcomes: [{chance: 0.5, effects: ["luck += random(1, 6)"]}]}
timers: {rest: {every: 60, effects: [energy += 1]}})y";

TEST(Shop, QuoteSaysHowManyAndForWhat) {
  Game game(kShop);
  Quote quote = game.agent.QuoteTaps(game.action("oven"));
  EXPECT_EQ(quote.times, 3);
  EXPECT_EQ(quote.Total(game.real("cash")), 70);
  EXPECT_EQ(game.agent.QuoteTaps(game.action("oven"), 2).Total(game.real("cash")), 30);
  EXPECT_EQ(game.agent.QuoteTaps(game.action("seed")).times, 0);
  EXPECT_EQ(game.agent.QuoteTaps(game.action("core"), 3).Total(game.fact("stars")), 111);
  EXPECT_EQ(game.agent.QuoteTaps(game.action("core")).times, 400);
  ASSERT_TRUE(game.agent.Set(game.whole("gems"), 1'000'000'000'000));
  quote = game.agent.QuoteTaps(game.action("seed"));
  EXPECT_EQ(quote.times, 333'333'333'333);
  EXPECT_EQ(quote.Total(game.whole("gems")), 999'999'999'999);
  EXPECT_EQ(game.agent.Tap(game.action("seed"), kAllAffordable), quote.times);
  EXPECT_EQ(game.Get("gems"), 1);
}

TEST(Shop, ManyTapsAreExactlyAsManySingleOnes) {
  for (const char* name : {"oven", "seed", "core", "wish"}) {
    Game bulk(kShop);
    Game single(bulk.domain);
    for (Game* game : {&bulk, &single}) ASSERT_TRUE(game->agent.Set(game->whole("gems"), 1000));
    int64_t times = 0;
    while (single.agent.Tap(single.action(name))) ++times;
    EXPECT_EQ(bulk.agent.Tap(bulk.action(name), kAllAffordable), times) << name;
    EXPECT_EQ(bulk.agent.Save(), single.agent.Save()) << name;
  }
}

TEST(Shop, TimeUntilIsWhenItComesTrue) {
  Game game(kShop);
  EXPECT_EQ(game.agent.TimeUntil(game.expr("cash >= 100")), 0s);
  EXPECT_EQ(game.agent.TimeUntil(game.expr("cash > 100")), std::nullopt);
  game.agent.Advance(10s);
  EXPECT_EQ(game.agent.TimeUntil(game.expr("energy >= 900000")), 900'000min - 10s);
  ASSERT_EQ(game.agent.Tap(game.action("oven"), 3), 3);
  EXPECT_EQ(game.agent.Get(*game.domain.FindDerived<double>("price")), 80);
  const Time wait = game.agent.TimeUntil(game.action("oven")).value();
  game.agent.Advance(wait - 1us);
  EXPECT_FALSE(game.agent.CanTap(game.action("oven")));
  game.agent.Advance(1us);
  EXPECT_TRUE(game.agent.CanTap(game.action("oven")));
}

TEST(Shop, BalancePatchReachesExistingSavesAndOrders) {
  Game game(kShop);
  ASSERT_EQ(game.agent.Tap(game.action("oven"), 2), 2);
  ASSERT_TRUE(game.agent.Order({.wants = {game.expr("cash >= 100 * price")}}).ok());
  game.agent.Advance(10s);
  std::string patched = kShop;
  patched.replace(patched.find("2 * ovens"), 1, "5").replace(patched.find("10 * pow"), 2, "20");
  Game later(patched);
  ASSERT_TRUE(OrDie(later.agent.Restore(ThroughJson(game.agent.Save()))).empty());
  later.agent.Advance(1h);
  EXPECT_EQ(later.Amount("cash"), 110 + 36'000);
  EXPECT_EQ(later.Times(EventKind::kGoalReached), std::vector<Time>{10s + 789s});
}

TEST(Shop, TimeUntilAnActionCountsWhatItsEffectsTake) {
  Game game(R"(
facts: {coins: 0}
timers: {wages: {every: 10, effects: [coins += 3]}}
actions: {buy: {effects: [coins -= 10]}})");
  EXPECT_EQ(game.agent.TimeUntil(ActionId{0}), 40s);
}

}  // namespace
}  // namespace goap
