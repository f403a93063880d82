// A domain's rules for time away.

#include <vector>

#include "goap/crowd.h"
#include "gtest/gtest.h"
#include "tests/agents/economy/game.h"

namespace goap {
namespace {

constexpr char kHalfPay[] = R"y(
facts: {cash: {start: 0.0, rate: "if(away, 1, 2)"}, away: false, clocks: 1}
away: {flag: away, limit: 100 * clocks})y";

TEST(Away, LimitHoldsForOneAbsenceHoweverItIsSplit) {
  Game game(kHalfPay);
  game.agent.Advance(10s);
  EXPECT_EQ(game.Away(70s).forfeited, 0s);
  Game later(game.domain);
  ASSERT_TRUE(OrDie(later.agent.Restore(ThroughJson(game.agent.Save()))).empty());
  const Summary summary = later.Away(70s);
  EXPECT_EQ(summary.elapsed, 30s);
  EXPECT_EQ(summary.ToString(later.domain),
            "cash: 90.0 -> 120.0\n40 s were past the limit on time away\n");
  ASSERT_TRUE(later.agent.Set(later.whole("clocks"), 3));
  later.agent.Advance(10s);
  EXPECT_EQ(later.Amount("cash"), 140);
  EXPECT_EQ(later.Away(1h).elapsed, 300s);
}

TEST(Away, RulesHoldInACrowd) {
  const Domain domain = Parse(kHalfPay);
  Crowd crowd = OrDie(Crowd::Create({}));
  const AgentId id = crowd.Add(OrDie(crowd.AddType("clerk", TypeOf(domain))));
  crowd.Advance(10s);
  std::vector<Summary> summaries;
  crowd.CatchUp(150s, summaries);
  EXPECT_EQ(summaries[0].elapsed, 100s);
  EXPECT_EQ(summaries[0].forfeited, 50s);
  crowd.Advance(10s);
  EXPECT_EQ(crowd.Find(id)->Get(*domain.Find<Real>("cash")), 140);
}

TEST(Away, EachTypeOfACrowdHasItsOwnProgress) {
  const std::string busy = R"(
facts: {hour: 0}
timers: {clock: {every: 1, effects: [hour = (hour * 7 + 3) % 1000003]}}
)";
  Crowd crowd = OrDie(Crowd::Create({}));
  crowd.Add(OrDie(crowd.AddType("limited", TypeOf(Parse(busy + "away: {limit: 3600}")))));
  crowd.Add(OrDie(crowd.AddType("free", TypeOf(Parse(busy)))));
  std::vector<Summary> summaries;
  ASSERT_EQ(crowd.CatchUp(10h, summaries, /*budget=*/10), AdvanceStatus::kUnfinished);
  EXPECT_GE(summaries[0].elapsed, 0s);
  EXPECT_EQ(summaries[0].elapsed + summaries[0].remaining, 1h);
  EXPECT_EQ(summaries[1].elapsed + summaries[1].remaining, 10h);
}

TEST(Draws, HaveNoValueOutsideAnOutcome) {
  Game game("facts: {x: {rate: 1}}");
  EXPECT_EQ(game.expr("random(1, 5)").Number(game.agent.facts()), std::nullopt);
}

}  // namespace
}  // namespace goap
