// Periods that change, resets, outcomes and milestones.

#include <vector>

#include "goap/explain.h"
#include "gtest/gtest.h"
#include "tests/agents/economy/game.h"

namespace goap {
namespace {

TEST(Period, IsReadAsItIsNow) {
  Game game(R"(
facts: {every: 10, ticks: 0}
timers: {tick: {every: every, effects: [ticks += 1]}})");
  game.agent.Advance(14s);
  ASSERT_TRUE(game.agent.Set(game.whole("every"), 6));
  game.agent.Advance(2s - 1us);
  EXPECT_EQ(game.Get("ticks"), 1);
  game.agent.Advance(5s + 1us);
  EXPECT_EQ(game.Get("ticks"), 2);
  ASSERT_TRUE(game.agent.Set(game.whole("every"), 1));
  game.agent.Advance(0s);
  EXPECT_EQ(game.Get("ticks"), 3) << "that time is past";
  ASSERT_TRUE(game.agent.Set(game.whole("every"), 0));
  game.Away(kYear);
  EXPECT_EQ(game.Get("ticks"), 3);
  ASSERT_TRUE(game.agent.Set(game.whole("every"), 2));
  EXPECT_LT(game.Away(kYear).work, 1000);
  EXPECT_EQ(game.Get("ticks"), 4 + kYear / 2s);
}

TEST(Period, ThatAStepShortensFiresBeforeTheNextDecision) {
  Game game(R"y(
facts: {slow: true, ready: false, ticks: 0}
actions: {rest: {duration: 5, effects: [ready]}, hurry: {needs: [ready], effects: [not slow]}}
goals: {g: {wants: [not slow]}}
timers: {tick: {every: "if(slow, 100, 2)", effects: [ticks += 1]}})y");
  game.agent.Advance(5s);
  EXPECT_EQ(game.Get("ticks"), 1);
}

TEST(Period, MayFlow) {
  Game game(R"(
facts: {chill: {start: 12.0, rate: -1, min: 1}, ticks: 0}
timers: {tick: {every: chill, effects: [ticks += 1]}})");
  game.agent.Advance(6s - 1us);
  EXPECT_EQ(game.Get("ticks"), 0);
  game.agent.Advance(1us);
  EXPECT_EQ(game.Get("ticks"), 1);
  EXPECT_EQ(game.agent.TimeUntil(game.expr("ticks == 2")), 3s);
}

TEST(Prestige, ReturnsAllElseToItsStartAndReadsWhatWasBefore) {
  Game game(R"(
facts:
  cash: {start: 4.0, rate: n_a + n_b}
  lifetime: {start: 0.0, rate: n_a + n_b}
  n_$b: {for: &shop [{b: a}, {b: b}], start: 0}
  badge_$b: {for: *shop, start: false}
  investors: 1
actions:
  open: {effects: [n_a += 1, n_b += 3, badge_b]}
  prestige: {reset: {keep: [lifetime, badge_$b]}, effects: [investors += floor(sqrt(cash))]})");
  ASSERT_TRUE(game.agent.Tap(game.action("open")));
  game.Away(24s);
  ASSERT_TRUE(game.agent.Tap(game.action("prestige")));
  game.Away(24s);
  EXPECT_EQ(game.Get("investors"), 11);
  EXPECT_EQ(game.Get("n_b"), 0);
  EXPECT_EQ(game.Amount("cash"), 4);
  EXPECT_EQ(game.Amount("lifetime"), 96);
  EXPECT_TRUE(game.agent.Get(game.flag("badge_b")));
}

std::string Loot(std::string_view goal) {
  return R"y(
facts: {gold: 0, gems: {start: 0, max: 2000}, fights: 0, key: false, dust: 0.0}
actions:
  fight:
    duration: 3
    effects: [fights += 1]
    outcomes:
      - {effects: ["gold += random(1, 20)"]}
      - {chance: 0.01, effects: [gems += 1]}
      - {chance: "if(key, 0.5, 0.125)", effects: [key, "dust += random(0.0, 1)"]}
goals: {grind: {wants: [)y" +
         std::string(goal) + "]}}";
}

TEST(Outcomes, AreDrawnFromTheAgentsStreamAfterTheEffects) {
  Game game(Loot("fights > old(fights)"));
  Random stream(static_cast<uint64_t>(*game.agent.Save().Find("random")->AsWhole()));
  int64_t gold = 0;
  int64_t gems = 0;
  double dust = 0;
  for (int fight = 0; fight < 240'000; ++fight) {
    gold += stream.Between(1, 20);
    if (stream.Chance(0.01) && gems < 2000) ++gems;
    if (stream.Chance(dust > 0 ? 0.5 : 0.125)) dust += stream.Fraction();
  }
  EXPECT_LT(game.Away(200h).work, 60'000) << "they are replayed";
  EXPECT_EQ(game.Get("gold"), gold);
  EXPECT_EQ(game.Get("gems"), 2000);
  EXPECT_EQ(game.Amount("dust"), dust);
}

TEST(Outcomes, OfOneLongRunAreReplayedToo) {
  Game jumping(Loot("fights >= 20000"));
  Game plain(Loot("fights >= 20000"), {.jumps = false});
  for (Game* game : {&jumping, &plain}) game->Away(1s);  // The search is the same for both.
  EXPECT_LT(5 * jumping.Away(20h).work, plain.Away(20h).work);
  EXPECT_EQ(jumping.agent.Save(), plain.agent.Save());
}

TEST(Outcomes, CountAsTheirMeanInAPlan) {
  for (const auto& [want, plan] :
       {std::pair("gold >= 105", "fight x10"), {"gems >= 2", "fight x200"}, {"key", "fight x8"}}) {
    const Domain domain = Parse(Loot(want));
    EXPECT_EQ(
        ExplainPlan(domain, domain.start(), domain.goal(GoalId{0}).wants).plan.ToString(domain),
        plan);
    Game game(domain);
    game.Away(2h);
    EXPECT_TRUE(game.expr(want).Holds(game.agent.facts())) << want;
    EXPECT_LT(game.Get("fights"), 2000) << want;
  }
}

constexpr char kLadder[] = R"(
facts: {cash: 0, stalls: 1}
actions:
  work: {duration: 1, effects: [cash += stalls]}
  expand: {cost: 0, needs: [cash >= 15], effects: [cash -= 15, stalls += 1]}
goals:
  first: {wants: [cash >= 10], priority: 2, once: ONCE}
  second: {wants: [cash >= 300], priority: 1, once: true})";

std::string Ladder(std::string_view once) {
  std::string text = kLadder;
  return text.replace(text.find("ONCE"), 4, once);
}

TEST(Milestone, StaysReachedThroughSpendingAndSaves) {
  Game game(Ladder("true"));
  EXPECT_EQ(game.Away(20s).reached, std::vector{GoalId{0}});
  Game later(game.domain);
  ASSERT_TRUE(OrDie(later.agent.Restore(ThroughJson(game.agent.Save()))).empty());
  later.agent.Advance(1h, kNoBudget);
  EXPECT_GT(later.Get("stalls"), 2);
  EXPECT_EQ(later.Times(EventKind::kGoalReached).size(), 1);
  ASSERT_TRUE(later.agent.Reset());
  later.agent.Advance(1h);
  EXPECT_TRUE(later.agent.reached(GoalId{0}) && later.agent.reached(GoalId{1}));
  EXPECT_EQ(later.Get("cash"), 0);
}

TEST(Milestone, ThatSpendingUndoesIsWarnedOf) {
  const std::vector<Warning> warnings = FindWarnings(Parse(Ladder("false")));
  ASSERT_EQ(warnings.size(), 1);
  EXPECT_EQ(warnings[0].message,
            R"(the goal "first" comes back whenever "second" spends "cash", as on "expand"; )"
            "if it is a milestone, add once: true");
  EXPECT_TRUE(FindWarnings(Parse(Ladder("true"))).empty());
}

}  // namespace
}  // namespace goap
