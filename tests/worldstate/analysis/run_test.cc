#include "worldstate/internal/run.h"

#include <gtest/gtest.h>

#include <cmath>
#include <random>
#include <vector>

#include "goap/domain_builder.h"
#include "tests/support/allocation_counter.h"

namespace goap {
namespace {

using internal::Drift;
using internal::kForever;
using internal::Pulse;

class Runs : public testing::Test {
 protected:
  using Effects = std::vector<Effect>;

  int64_t Times(const Effects& effects, const std::vector<Expr>& watched = {}) const {
    internal::Run run(state, effects);
    run.Watch(watched);
    return run.times();
  }

  DomainBuilder builder;
  Whole gold = builder.AddWhole("gold");
  Whole tools = builder.AddWhole("tools", {.start = 3, .min = -500, .max = 900});
  Whole energy = builder.AddWhole("energy", {.start = 10, .max = 300, .clamp = true});
  Whole debt = builder.AddWhole("debt", {.min = -kForever - 1});
  Real mana = builder.AddReal("mana", {.min = -1e300});
  Real heat = builder.AddReal("heat", {.min = -700.5, .max = 900.25, .clamp = true});
  Flag busy = builder.AddFlag("busy");
  Domain domain = *builder.Build();
  State state = domain.start();
};

TEST_F(Runs, EndWithTheApplicationThatFlipsACondition) {
  const Effects work = {gold.Add(tools * 2)};
  EXPECT_EQ(Times(work, {gold >= 6'000'000'000'000}), 1'000'000'000'000);
  EXPECT_EQ(Times(work, {gold > 6'000'000'000'000}), 1'000'000'000'001);
  EXPECT_EQ(Times(work, {gold >= 6e12}), 1'000'000'000'000);
  EXPECT_EQ(Times(work, {gold == 600}), 100);
  EXPECT_EQ(Times(work, {gold * gold < 3600}), 10);
  EXPECT_EQ(Times(work, {Floor(gold / 600)}), 100);
  EXPECT_EQ(Times(work, {gold % 1000 < 60}), 10);
  EXPECT_EQ(Times(work, {gold}), 1);
}

TEST_F(Runs, SeeThatFactsMovingTogetherKeepTheirOrder) {
  EXPECT_EQ(Times({gold.Add(1), debt.Add(1)}, {gold == debt}), kForever);
}

TEST_F(Runs, StopShortOfOverflow) {
  const Effects work = {gold.Add(10)};
  const internal::Run run(state, work);
  ASSERT_EQ(run.times(), kForever / 10);
  run.Apply(run.times(), state);
  EXPECT_EQ(state.Get(gold), kForever - 7);
  EXPECT_EQ(Times(work), 0);
}

TEST_F(Runs, EndAtAClampAndThenGoOnForever) {
  const Effects rest = {energy.Add(7), debt.Add(-1)};
  EXPECT_EQ(Times(rest), 41);
  state.Set(energy, 297);
  EXPECT_EQ(Times(rest), 1);
  state.Set(energy, 300);
  EXPECT_EQ(Times(rest), kForever);
}

TEST_F(Runs, FollowACapWrittenWithMin) { EXPECT_EQ(Times({gold.Set(Min(gold + 5, 500))}), 100); }

TEST_F(Runs, IncludeAnAssignmentOnceItChangesNothing) {
  const Effects work = {gold.Add(1), busy.Set()};
  EXPECT_EQ(Times(work), 1);
  state.Set(busy, true);
  EXPECT_EQ(Times(work), kForever);
}

TEST_F(Runs, DoNotJumpOverGrowth) {
  state.Set(gold, 4);
  state.Set(mana, 4.0);
  EXPECT_EQ(Times({gold.Multiply(2)}), 1);
  EXPECT_EQ(Times({gold.Add(tools), tools.Add(1)}), 1);
  EXPECT_EQ(Times({mana.Multiply(1.07)}), 1);
}

TEST_F(Runs, AddUpRealsExactlyAsSingleStepsRoundThem) {
  const Effects drip = {mana.Add(0.1)};
  int jumps = 0;
  for (int64_t left = 3'000'000; left > 0; ++jumps) {
    const internal::Run run(state, drip, left);
    left -= run.times();
    run.Apply(run.times(), state);
  }
  double sum = 0;
  for (int i = 0; i < 3'000'000; ++i) sum += 0.1;
  EXPECT_EQ(state.Get(mana), sum);
  EXPECT_LT(jumps, 80);
}

TEST_F(Runs, JumpOverSeveralPulsesWithoutAllocating) {
  const Effects wages = {gold.Add(2)};
  const Effects bonus = {gold.Add(100), debt.Add(-1)};
  const Effects refused = {tools.Add(1000), debt.Add(5)};
  const std::vector<Pulse> pulses = {{wages, 1, 1}, {bonus, 60, 60}, {refused, 2, 7}};
  const Expr rich = gold >= 220'000'000;
  const int64_t allocations = AllocationsSoFar();
  Drift drift(state, pulses);
  drift.Watch(rich);
  drift.Advance(drift.horizon(), state);
  EXPECT_EQ(AllocationsSoFar(), allocations);
  EXPECT_EQ(drift.horizon(), 59'999'999);
  EXPECT_FALSE(drift.applies(2));
  EXPECT_EQ(state.Get(debt), -999'999);
}

// Random states, effects and expressions, drawn to lie near the edges.
class RandomRuns : public Runs {
 protected:
  int Pick(int count) { return static_cast<int>(random() % count); }
  int Small() { return Pick(19) - 9; }
  Whole AnyWhole() { return std::array{gold, tools, energy, debt}[Pick(4)]; }

  void Shuffle() {
    state.Set(gold, Pick(3) == 0 ? kForever - Pick(500) : Pick(500));
    state.Set(tools, Pick(1400) - 500);
    state.Set(energy, Pick(400) - 50);
    state.Set(debt, Pick(3) == 0 ? -kForever - 1 + Pick(500) : Pick(500) - 250);
    state.Set(mana, std::ldexp(Pick(2) == 0 ? 1 : -1, Pick(2) == 0 ? 53 : 8) + Small() * Pick(40));
    state.Set(heat, (Pick(2000) - 1000) * 0.97);
    state.Set(busy, Pick(2) == 0);
  }

  Expr Number(int depth, bool whole) {
    if (depth == 0 || Pick(4) == 0) {
      if (Pick(2) == 0) return whole || Pick(2) == 0 ? Expr(AnyWhole()) : Pick(2) ? mana : heat;
      return whole || Pick(2) == 0 ? Expr(Small() * (Pick(2) * 40 + 1)) : Expr(Small() * 0.3);
    }
    const Expr a = Number(depth - 1, whole);
    const Expr b = Number(depth - 1, whole);
    const std::array<Expr, 12> choices = {
        a + b,  a - b,  a * b, a * Small(),   Min(a, b),          Max(a, b),
        a % 97, Abs(a), -a,    Floor(a / 50), Ceil(Sqrt(Abs(a))), whole ? a % b : a / b};
    return choices[Pick(choices.size())];
  }

  Expr Condition(int depth) {
    if (depth > 0 && Pick(3) == 0) {
      const Expr a = Condition(depth - 1);
      const Expr b = Condition(depth - 1);
      return std::array<Expr, 4>{a && b, a || b, !a, a == busy}[Pick(4)];
    }
    const bool whole = Pick(2) == 0;
    const Expr a = Number(2, whole);
    const Expr b = Number(1, whole);
    return std::array<Expr, 6>{a < b, a <= b, a == b, a != b, a >= b, a > b}[Pick(6)];
  }

  Effects RandomEffects() {
    Effects effects;
    for (const Whole fact : {gold, tools, energy, debt}) {
      const int kind = Pick(16);
      if (kind < 5) effects.push_back(fact.Add(Small()));
      if (kind == 5) effects.push_back(fact.Add(Number(2, true)));
      if (kind == 6 && Pick(3) == 0) effects.push_back(fact.Set(Number(2, true)));
    }
    for (const Real fact : {mana, heat}) {
      const int kind = Pick(16);
      if (kind < 2) effects.push_back(fact.Add(Small() * 0.1));
      if (kind == 2) effects.push_back(fact.Subtract(Small() * 0.5));
      if (kind == 3) effects.push_back(fact.Set(Small() + fact));
      if (kind == 4) effects.push_back(fact.Add(Number(1, false)));
    }
    if (Pick(8) == 0) effects.push_back(busy.Set(Condition(0)));
    return effects;
  }

  Expr Watched() { return Pick(5) == 0 ? Number(2, false) : Condition(2); }

  std::mt19937_64 random{7};
};

TEST_F(RandomRuns, MatchSingleApplications) {
  int jumps = 0;
  for (int trial = 0; trial < 12'000; ++trial) {
    Shuffle();
    const Effects effects = RandomEffects();
    const Expr watched = Watched();
    internal::Run run(state, effects, 120);
    run.Watch(watched);
    State stepped = state;
    for (int64_t count = 1; count <= run.times(); ++count) {
      ASSERT_EQ(watched.Evaluate(stepped), watched.Evaluate(state)) << trial;
      ASSERT_TRUE(ApplyEffects(effects, stepped)) << trial;
      State jumped = state;
      run.Apply(count, jumped);
      ASSERT_TRUE(jumped == stepped) << trial;
    }
    ASSERT_TRUE(run.times() > 0 || !ApplyEffects(effects, stepped)) << trial;
    jumps += run.times() > 5 ? 1 : 0;
  }
  EXPECT_GT(jumps, 5000);
}

TEST_F(RandomRuns, MatchPulsesLandingOneByOne) {
  int jumps = 0;
  for (int trial = 0; trial < 8000; ++trial) {
    Shuffle();
    const std::array<Effects, 3> effects = {RandomEffects(), RandomEffects(), RandomEffects()};
    std::vector<Pulse> pulses;
    pulses.reserve(effects.size());
    for (const Effects& each : effects) pulses.push_back({each, 1 + Pick(20), 1 + Pick(6)});
    const Expr watched = Watched();
    Drift drift(state, pulses, 120);
    drift.Watch(watched);
    State stepped = state;
    for (int64_t time = 1; time <= drift.horizon(); ++time) {
      for (size_t i = 0; i < pulses.size(); ++i) {
        if (pulses[i].CountBy(time) == pulses[i].CountBy(time - 1)) continue;
        ASSERT_EQ(ApplyEffects(effects[i], stepped), drift.applies(i)) << trial;
        ASSERT_EQ(watched.Evaluate(stepped), watched.Evaluate(state)) << trial;
      }
      State jumped = state;
      drift.Advance(time, jumped);
      ASSERT_TRUE(jumped == stepped) << trial;
    }
    jumps += drift.horizon() > 25 ? 1 : 0;
  }
  EXPECT_GT(jumps, 1000);
}

}  // namespace
}  // namespace goap
