// Agents whose plans have loops, and routines that catching up skips.

#include <string>

#include "base/internal/text.h"
#include "gtest/gtest.h"
#include "tests/agents/economy/game.h"
#include "tests/support/trials.h"

namespace goap {
namespace {

using internal::Cat;

std::string Mine(std::string_view gold, std::string_view price, int64_t bag, std::string_view goal,
                 std::string_view more = "") {
  return Cat("facts: {at: {one_of: [town, mine]}, picks: 0, ore: {max: ", bag, "}, gold: ", gold,
             R"(}
actions:
  go_mine: {cost: 30, duration: 30, needs: [at == town], effects: [at = mine]}
  go_town: {cost: 30, duration: 30, needs: [at == mine], effects: [at = town]}
  mine: {duration: 1, needs: [at == mine], effects: [ore += 1]}
  sell: {duration: 1, needs: [at == town], effects: [ore -= 1, 'gold += )",
             price, "']}\n", more, "goals: {rich: {", goal, "}}");
}

TEST(AgentLoops, AreRunSavedAndJumpedOverAsOneStep) {
  Game game(Mine("0", "1", 20, "wants: [gold >= 1000000000]"));
  game.agent.Advance(45s, kNoBudget);
  const std::string plan = ToString(game.agent.plan(), game.domain);
  EXPECT_EQ(plan, "mine x5, go_town, sell x20, (go_mine, mine x20, go_town, sell x20) x49999999");
  EXPECT_TRUE(OrDie(game.agent.Restore(ThroughJson(game.agent.Save()))).empty());
  EXPECT_EQ(ToString(game.agent.plan(), game.domain), plan);
  Summary summary;
  game.agent.CatchUp(kYear - 45s, summary);
  EXPECT_EQ(WholeOf(game.agent, "gold"), 20 * (kYear / 100s));
  EXPECT_LT(summary.work, 20'000);
}

TEST(AgentLoops, GiveWayWhenTheGameMeetsTheGoal) {
  Game game(Mine("0", "1", 20, "wants: [gold >= 1000000]"));
  game.agent.Advance(150s, kNoBudget);
  ASSERT_TRUE(game.agent.Add(game.whole("gold"), 999'950));
  Summary summary;
  game.agent.CatchUp(1h, summary);
  EXPECT_EQ(WholeOf(game.agent, "gold"), 1'000'000);
}

std::string RandomMine(Random& random) {
  const bool is_real = random.Chance(0.6);
  const char* const goals[] = {"wants: [gold >= 3000000]", "wants: [gold >= old(gold) + 50]",
                               "wants: [gold >= 3000000], minimize: time",
                               "wants: [gold >= old(gold) + 50], minimize: time"};
  const char* const extras[] = {
      "", "timers: {wage: {every: 7, effects: [gold += 1]}}\n",
      "  buy: {duration: 2, needs: [at == town, picks < 2], effects: [gold -= 90, picks += 1]}\n",
      "timers: {boom: {every: 1500, when: [gold > 100, picks < 3], effects: [picks += 1]}}\n"};
  const int64_t bag = random.Between(2, 12);
  const char* const goal = goals[random.Between(0, 3)];
  return Mine(is_real ? "0.0" : "0", is_real ? "1.3 * (1 + picks)" : "2 + picks", bag, goal,
              extras[random.Between(0, 3)]);
}

TEST(AgentLoops, SkipsSplitsAndSavesGiveTheBitsOfLivePlay) {
  for (uint64_t seed = 1; seed <= Trials(12); ++seed) {
    Random random(seed);
    const std::string text = RandomMine(random);
    SCOPED_TRACE(Cat("seed ", seed, "\n", text));
    Game live(text, {.budget = {.expansions = 2000}, .jumps = false});
    Game away(text, {.budget = {.expansions = 2000}});
    for (int part = 0; part < 4; ++part) {
      const Time span(random.Between(0, Time(90min).count()));
      Summary summary;
      live.agent.Advance(span, kNoBudget);
      away.agent.CatchUp(span, summary, kNoBudget);
      if (part % 2 == 1) {
        ASSERT_TRUE(OrDie(away.agent.Restore(ThroughJson(away.agent.Save()))).empty());
      }
      ASSERT_TRUE(away.agent.facts().Get(away.fact("gold")) ==
                  live.agent.facts().Get(live.fact("gold")));
      ASSERT_EQ(Completed(away.agent, "mine"), Completed(live.agent, "mine"));
      ASSERT_EQ(ToString(away.agent.plan(), away.domain), ToString(live.agent.plan(), live.domain));
      ASSERT_EQ(away.agent.step_elapsed(), live.agent.step_elapsed());
    }
  }
}

TEST(Autobuyers, AreSkippedToTheBitsOfABareLoop) {
  Game game(R"yaml(
facts: {gold: 0.0, mills: 1.0, price: 10.0}
timers:
  tick: {every: 1, effects: [gold += 0.7 * mills]}
  buy: {every: 1, when: [gold >= price], effects: [gold -= price, mills += 1, price *= 1.6]})yaml");
  Summary summary;
  game.agent.CatchUp(240h, summary);
  double gold = 0;
  double mills = 1;
  double price = 10;
  for (int64_t tick = 0; tick < 240h / 1s; ++tick) {
    gold += 0.7 * mills;
    if (gold < price) continue;
    gold -= price;
    mills += 1;
    price *= 1.6;
  }
  EXPECT_EQ(game.Amount("gold"), gold);
  EXPECT_EQ(game.Amount("mills"), mills);
  EXPECT_LT(summary.work, 100'000);
}

}  // namespace
}  // namespace goap
