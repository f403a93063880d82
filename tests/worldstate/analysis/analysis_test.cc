// Holds each analysis against the evaluator, on seeded random expressions and states.

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <optional>
#include <random>
#include <string>
#include <tuple>
#include <vector>

#include "goap/domain_builder.h"
#include "goap/fuzzy.h"
#include "worldstate/internal/interval.h"
#include "worldstate/internal/monotonicity.h"
#include "worldstate/internal/normal_form.h"
#include "worldstate/internal/packing.h"
#include "worldstate/internal/postfix.h"
#include "worldstate/internal/state_box.h"

namespace goap::internal {
namespace {

constexpr int64_t kMostWhole = std::numeric_limits<int64_t>::max();
constexpr double kMostReal = std::numeric_limits<double>::max();

class Analysis : public testing::Test {
 protected:
  Interval Declared(const Expr& expr) const { return Enclose(Postfix::Nodes(expr), schema); }
  std::string Text(const Expr& expr) const { return expr.ToString(schema); }
  Scalar ValueIn(const State& state, Code code) const { return Evaluate(code, state); }
  Scalar ValueIn(const State& state, const Expr& expr) const {
    return ValueIn(state, Postfix::Nodes(expr));
  }

  size_t Below(size_t count) { return random() % count; }
  template <typename T>
  T AnyOf(std::initializer_list<T> items) {
    return items.begin()[Below(items.size())];
  }
  Op AnyOp(Op first, Op last) {
    return static_cast<Op>(Index(first) + Below(Index(last) - Index(first) + 1));
  }

  // Numbers lie near where doubles lose whole numbers, and near where either type ends.
  int64_t AnyWhole() {
    const int64_t near = AnyOf<int64_t>({0, 0, 0, 10, int64_t{1} << 53, kMostWhole - 3});
    const int64_t whole = near + (static_cast<int64_t>(Below(7)) - 3);
    return Below(4) == 0 ? -whole - 1 : whole;
  }
  double AnyReal() {
    const double size =
        AnyOf<double>({0, 0.1, 0.5, 1, 2.5, 7, 0x1p53, 0x1p63, 1e19, 1e200, kMostReal});
    const double real = Below(4) == 0 ? std::nextafter(size, 0) : size;
    return Below(3) == 0 ? -real : real;
  }

  BigNumber AnyBig() {
    return BigNumber::FromParts(AnyReal(), AnyOf<int64_t>({0, 0, -3, 2, int64_t{1} << 42}));
  }

  // A value that does not fit leaves the fact as it is.
  void Disturb(State& state, FactId fact) {
    const Type type = schema[fact].type();
    std::ignore = state.Set(fact, type == Type::kFlag     ? Value(Below(2) == 0)
                                  : type == Type::kChoice ? Value(AnyOption())
                                  : type == Type::kWhole  ? Value(AnyWhole())
                                  : type == Type::kBig    ? Value(AnyBig())
                                                          : Value(AnyReal()));
  }
  State AnyState() {
    State state = domain.start();
    for (uint32_t i = 0; i < schema.fact_count(); ++i) Disturb(state, FactId{i});
    return state;
  }
  Option AnyOption() { return AnyOf<Option>({"camp", "mine", "town"}); }

  Expr AnyNumber(int depth) {
    const size_t roll = Below(depth > 0 ? 13 : 4);
    if (roll < 4 && Below(12) == 0) return roll < 3 ? Expr(stars) : Expr(AnyBig());
    if (roll == 12) {
      const Expr test = AnyCondition(depth - 1);
      const Expr yes = AnyNumber(depth - 1);
      return If(test, yes, AnyNumber(depth - 1));
    }
    if (roll < 2) return AnyOf<Expr>({gold, debt, level, level, mana, heat, heat});
    if (roll < 4) return roll == 2 ? Expr(AnyWhole()) : Expr(AnyReal());
    if (roll == 4) return Degree(AnyCondition(depth - 1));
    const Expr left = AnyNumber(depth - 1);
    if (roll < 8) return Postfix::Apply(AnyOp(Op::kNegate, Op::kDegree), left);
    const Op op = AnyOp(Op::kAdd, Op::kRamp);
    const Expr result = Postfix::Apply(op, left, AnyNumber(depth - 1));
    return result.error().empty() ? result : left;
  }
  Expr AnyCondition(int depth) {
    const size_t roll = Below(depth > 0 ? 9 : 5);
    if (roll == 0) return busy;
    if (roll == 1) return Below(2) == 0 ? at == AnyOption() : Expr(AnyOption()) != at;
    if (roll == 5) return !AnyCondition(depth - 1);
    const Op op = roll < 5    ? AnyOp(Op::kEqual, Op::kGreaterEqual)
                  : roll == 6 ? AnyOp(Op::kEqual, Op::kNotEqual)
                              : AnyOp(Op::kAnd, Op::kOr);
    const Expr left = roll < 5 ? AnyNumber(depth) : AnyCondition(depth - 1);
    return Postfix::Apply(op, left, roll < 5 ? AnyNumber(depth / 2) : AnyCondition(depth - 1));
  }
  Expr AnyExpr() { return Below(2) == 0 ? AnyNumber(3) : AnyCondition(2); }

  Effect AnyEffect() {
    const FactId fact = AnyOf({gold.id(), debt.id(), level.id(), mana.id(), heat.id(), stars.id()});
    const Expr self = Expr::Fact(fact, schema[fact].type());
    Expr amount = AnyNumber(static_cast<int>(Below(3)));
    if (self.type() == Type::kWhole && amount.type() >= Type::kReal) amount = Floor(amount);
    return {fact, AnyOf<Expr>({self + amount, amount + self, self - amount, amount - self,
                               self * amount, amount})};
  }

  DomainBuilder builder;
  const Whole gold = builder.AddWhole("gold");
  const Whole debt = builder.AddWhole("debt", {.min = -kMostWhole - 1, .clamp = true});
  const Whole level = builder.AddWhole("level", {.start = 1, .min = 1, .max = 12});
  const Real mana = builder.AddReal("mana", {.min = -kMostReal, .clamp = true});
  const Real heat = builder.AddReal("heat", {.min = -1, .max = 7});
  const Big stars = builder.AddBig("stars", {.min = -BigNumber::Largest()});
  const Flag busy = builder.AddFlag("busy");
  const Choice at = builder.AddChoice("at", {.one_of = {"camp", "mine", "town"}});
  const Domain domain = builder.Build().value();
  const Schema& schema = domain.schema();
  std::mt19937_64 random{15};
};

TEST_F(Analysis, IntervalsOfWholeNumbersAreExactTo64Bits) {
  const Interval near_top = Declared(level + (kMostWhole - 12));
  EXPECT_EQ(near_top.low.bits, kMostWhole - 11);
  EXPECT_EQ(near_top.high.bits, kMostWhole);
  EXPECT_FALSE(near_top.may_fail());
  EXPECT_TRUE(Declared(level + (kMostWhole - 11)).may_overflow);
  EXPECT_TRUE(Declared(level + (kMostWhole - 13) == kMostWhole).never_holds());
  EXPECT_TRUE(Declared(Min(gold, kMostWhole - 1) < kMostWhole).always_holds());
}

TEST_F(Analysis, IntervalsKeepTheirEndsWhereEvaluationMayFail) {
  const Interval income = Declared(Floor(gold * 1.5) + 1);
  EXPECT_EQ(income.low.real(), 1);
  EXPECT_TRUE(income.may_overflow && !income.may_be_undefined);
  const Interval root = Declared(Sqrt(heat + 2) + Sqrt(heat - 3));
  EXPECT_EQ(root.high.real(), 5);
  EXPECT_TRUE(root.may_be_undefined && !root.may_overflow);
}

TEST_F(Analysis, IntervalsEncloseEveryValueInABox) {
  int proven = 0;
  for (int trial = 0; trial < 20'000; ++trial) {
    const Expr expr = AnyExpr();
    const std::array<State, 3> states = {AnyState(), AnyState(), AnyState()};
    StateBox box(states[0]);
    const Scalar first = ValueIn(states[0], expr);
    const Interval point = box.Enclose(Postfix::Nodes(expr));
    ASSERT_EQ(point.is_single(), first.has_value()) << Text(expr);
    for (const State& state : states) {
      for (uint32_t i = 0; i < schema.fact_count(); ++i) {
        box[FactId{i}] = Join(box[FactId{i}], Interval::Exactly(ValueOf(state, FactId{i})));
      }
    }
    for (const Interval& range : {box.Enclose(Postfix::Nodes(expr)), Declared(expr)}) {
      ASSERT_TRUE(range.low.has_value() && range.low.kind() == range.high.kind()) << Text(expr);
      for (const State& state : states) {
        const Scalar value = ValueIn(state, expr);
        ASSERT_TRUE(value.has_value() ? range.Contains(value) : range.may_fail()) << Text(expr);
        ASSERT_TRUE(range.may_fail() || value.kind() == range.low.kind()) << Text(expr);
      }
      proven += range.may_fail() ? 0 : 1;
    }
  }
  EXPECT_GT(proven, 20'000);
}

TEST_F(Analysis, RestrictingKeepsExactlyTheValuesThatPass) {
  for (int trial = 0; trial < 20'000; ++trial) {
    const FactId fact = AnyOf({gold.id(), debt.id(), level.id(), mana.id(), heat.id()});
    const Op op = AnyOf({Op::kEqual, Op::kLess, Op::kLessEqual, Op::kGreater, Op::kGreaterEqual});
    const Scalar bound = Below(2) == 0 ? Scalar::Whole(AnyWhole()) : Scalar::Real(AnyReal());
    const auto passes = [&](Scalar value) { return Compute(op, value, bound).is_true(); };
    const std::optional<Interval> part =
        Restrict(RangeOf(Packing::Fields(schema)[Index(fact)]), op, bound);
    const Scalar value = ValueOf(AnyState(), fact);
    ASSERT_EQ(part && part->Contains(value), passes(value)) << trial;
    ASSERT_TRUE(!part || (passes(part->low) && passes(part->high))) << trial;
  }
}

TEST_F(Analysis, EffectsStayWithinWhatIsStoredAndMoveOnlyAsTheirDeltaSays) {
  int moves = 0;
  for (int trial = 0; trial < 20'000; ++trial) {
    const Effect effect = AnyEffect();
    const Field& field = Packing::Fields(schema)[Index(effect.fact)];
    const Interval stored = Stored(field, Declared(effect.value));
    State state = AnyState();
    const Scalar before = ValueOf(state, effect.fact);
    const bool is_rounded = ValueIn(state, effect.value).kind() != before.kind();
    if (!ApplyEffects({&effect, 1}, state)) {
      ASSERT_TRUE(stored.may_fail()) << effect.ToString(schema);
      continue;
    }
    const Scalar after = ValueOf(state, effect.fact);
    ASSERT_TRUE(stored.Contains(after)) << effect.ToString(schema);
    // A delta leaves out the rounding of a sum in reals.
    if (is_rounded && field.type == Type::kWhole) continue;
    const Delta delta = DeltaOf(effect, schema);
    const double change = Compute(Op::kSubtract, after, before).real();
    ASSERT_TRUE(!IsLess(before, after) || delta.rise > 0) << effect.ToString(schema);
    ASSERT_TRUE(!IsLess(after, before) || delta.fall > 0) << effect.ToString(schema);
    ASSERT_TRUE(field.type >= Type::kReal || (change <= delta.rise && -change <= delta.fall))
        << effect.ToString(schema);
    moves += change != 0 ? 1 : 0;
  }
  EXPECT_GT(moves, 5000);
}

TEST_F(Analysis, OnlyTheChangesThatDependencesNameMakeAConditionTrue) {
  int flips = 0;
  int one_way = 0;
  for (int trial = 0; trial < 5000; ++trial) {
    const Expr condition = AnyCondition(2);
    const std::vector<Dependence> dependences =
        DependencesOf(Postfix::Nodes(condition), kUp, schema, Overflow::kCounts);
    State state = AnyState();
    for (int step = 0; step < 30; ++step) {
      const State before = state;
      const auto fact = static_cast<FactId>(Below(schema.fact_count()));
      Disturb(state, fact);
      if (condition.Holds(before) || !condition.Holds(state)) continue;
      const Scalar now = ValueOf(state, fact);
      const auto allows = [&](const Dependence& read) {
        const bool up =
            read.option ? now.bits == read.option->bits : IsLess(ValueOf(before, fact), now);
        return read.fact == fact && (read.directions & (up ? kUp : kDown)) != 0;
      };
      const auto found = std::ranges::find_if(dependences, allows);
      ASSERT_NE(found, dependences.end()) << Text(condition);
      ++flips;
      one_way += found->directions != kEitherWay ? 1 : 0;
    }
  }
  EXPECT_GT(flips, 1000);
  EXPECT_GT(one_way, flips / 3);
}

TEST_F(Analysis, AnOverflowMattersOnlyToTheFactsThatCanCauseIt) {
  const auto directions = [&](const Expr& condition, Overflow overflow) {
    std::array<int, 2> found = {};
    for (const Dependence& read : DependencesOf(Postfix::Nodes(condition), kUp, schema, overflow)) {
      found[read.fact == gold.id() ? 0 : 1] |= read.directions;
    }
    return found;
  };
  using Pair = std::array<int, 2>;
  EXPECT_EQ(directions(gold >= 2 * debt, Overflow::kCounts), (Pair{kUp, kEitherWay}));
  EXPECT_EQ(directions(gold >= 2 * debt, Overflow::kIgnored), (Pair{kUp, kDown}));
  EXPECT_EQ(directions(gold >= 2 * level, Overflow::kCounts), (Pair{kUp, kDown}));
}

TEST_F(Analysis, NormalFormsHaveTheValueOfTheOriginal) {
  std::array<int, 3> matches = {};
  for (int trial = 0; trial < 10'000; ++trial) {
    const State state = AnyState();
    const auto agrees = [&](const Expr& original, Op op, FactId fact, Scalar operand) {
      const Scalar expected = ValueIn(state, original);
      const Scalar value = Compute(op, ValueOf(state, fact), operand);
      return value == expected;
    };
    const Effect effect = AnyEffect();
    if (const std::optional<Increment> form = AsIncrement(effect)) {
      ++matches[0];
      ASSERT_TRUE(agrees(effect.value, form->op, effect.fact, ValueIn(state, form->amount)))
          << effect.ToString(schema);
    }
    const Expr condition = AnyCondition(1);
    if (const std::optional<Comparison> form = AsComparison(Postfix::Nodes(condition))) {
      ++matches[1];
      ASSERT_TRUE(agrees(condition, form->op, form->fact, ValueIn(state, form->other)))
          << Text(condition);
    }
    if (const std::optional<OptionTest> form = AsOptionTest(Postfix::Nodes(condition))) {
      ++matches[2];
      ASSERT_TRUE(
          agrees(condition, form->equal ? Op::kEqual : Op::kNotEqual, form->choice, form->option));
    }
  }
  EXPECT_GT(std::ranges::min(matches), 500);
}

TEST_F(Analysis, AConditionHoldsJustWhenAllItsConjunctsDo) {
  int splits = 0;
  for (int trial = 0; trial < 10'000; ++trial) {
    const State state = AnyState();
    const Expr condition = AnyCondition(3);
    std::vector<Literal> parts;
    AppendConjuncts({Postfix::Nodes(condition)}, AnyOf({Negations::kKeep, Negations::kPushInward}),
                    parts);
    const auto holds = [&](const Literal& part) {
      const Scalar truth = ValueIn(state, part.code);
      return truth.has_value() && truth.is_true() != part.negated;
    };
    ASSERT_EQ(std::ranges::all_of(parts, holds), condition.Holds(state)) << Text(condition);
    ASSERT_TRUE(
        std::ranges::is_sorted(parts, {}, [](const Literal& part) { return part.code.data(); }));
    splits += parts.size() > 1 ? 1 : 0;
  }
  EXPECT_GT(splits, 500);
}

TEST_F(Analysis, ALongChainDoesNotOverflowTheCallStack) {
  std::vector<Expr> chain = {busy};
  for (int i = 0; i < 200'000; ++i) chain[0] = std::move(chain[0]) && busy;
  const Code code = Postfix::Nodes(chain[0]);
  EXPECT_EQ(Conjuncts(chain).size(), 200'001);
  EXPECT_EQ(DependencesOf(code, kUp, schema, Overflow::kCounts).size(), 200'001);
  EXPECT_FALSE(Enclose(code, schema).never_holds());
}

}  // namespace
}  // namespace goap::internal
