#include "goap/fuzzy.h"

#include <gtest/gtest.h>

#include <cmath>
#include <vector>

#include "goap/domain_builder.h"
#include "worldstate/internal/interval.h"
#include "worldstate/internal/postfix.h"
#include "worldstate/src/numbers/curve_functions.h"

namespace goap {
namespace {

class Fuzzy : public testing::Test {
 protected:
  std::vector<double> Sample(const Expr& curve, const std::vector<double>& places) {
    std::vector<double> values;
    for (const double place : places) {
      state.Set(x, place);
      values.push_back(curve.Number(state).value_or(-1));
    }
    return values;
  }

  DomainBuilder builder;
  const Real x = builder.AddReal("x", {.min = -100, .max = 100});
  const Whole limit = builder.AddWhole("limit", {.start = 8, .max = 10});
  const Flag hurt = builder.AddFlag("hurt", {.start = true});
  const Choice at = builder.AddChoice("at", {.one_of = {"camp", "forest"}});
  const Domain domain = builder.Build().value();
  State state = domain.start();
};

using internal::Scalar;
using Samples = std::vector<double>;

TEST_F(Fuzzy, CurvesPassThroughTheirCorners) {
  const Samples places = {-9, 0, 1, 4, 6, 8, 10, 99};
  EXPECT_EQ(Sample(Rising(x, 0, limit), places), Samples({0, 0, 0.125, 0.5, 0.75, 1, 1, 1}));
  EXPECT_EQ(Sample(Falling(x, 0, 8), places), Samples({1, 1, 0.875, 0.5, 0.25, 0, 0, 0}));
  EXPECT_EQ(Sample(Triangle(x, 0, 4, 8), places), Samples({0, 0, 0.25, 1, 0.5, 0, 0, 0}));
  EXPECT_EQ(Sample(Trapezoid(x, 0, 2, 6, 10), places), Samples({0, 0, 0.5, 1, 1, 0.5, 0, 0}));
}

TEST_F(Fuzzy, CornersThatCoincideMakeAStep) {
  EXPECT_EQ(Sample(Rising(x, 2, 2), {1.9, 2, 2.1}), Samples({0, 1, 1}));
  EXPECT_EQ(Sample(Falling(x, 2, 2), {1.9, 2, 2.1}), Samples({1, 1, 0}));
  EXPECT_EQ(Sample(Trapezoid(x, 0, 0, 4, 8), {-1, 0, 6}), Samples({0, 1, 0.5}));
  EXPECT_EQ(Sample(Rising(x, limit, 2), {1, 2, 9}), Samples({0, 1, 1}));
}

TEST_F(Fuzzy, LogicTakesConditionsAndNumbersAlike) {
  EXPECT_EQ(Sample(FuzzyAnd(hurt, x), {-3, 0.25, 3}), Samples({0, 0.25, 1}));
  EXPECT_EQ(Sample(FuzzyOr(at == "forest", FuzzyNot(x)), {-3, 0.25, 3}), Samples({1, 0.75, 0}));
  EXPECT_EQ(Sample(1 + 4 * Degree(x > 1), {1, 2}), Samples({1, 5}));
}

TEST_F(Fuzzy, TheLogisticIsAccurateAndNeverTurnsBack) {
  for (int i = -4500; i <= 4500; ++i) {
    double place = i / 100.0;
    ASSERT_NEAR(internal::Sigmoid(place), 1 / (1 + std::exp(-place)), 1e-14) << place;
    for (int step = 0; step < 8; ++step) {
      const double before = internal::Sigmoid(place);
      place = std::nextafter(place, 100);
      ASSERT_GE(internal::Sigmoid(place), before) << place;
    }
  }
  EXPECT_EQ(Sample(Logistic(x, 3, -50), {-100, 3, 100}), Samples({1, 0.5, 0}));
}

TEST_F(Fuzzy, IntervalsEncloseEveryValue) {
  for (const Expr& curve : {Rising(x, 1, limit), Falling(x, limit, 6), Triangle(x, 0, 4, 8),
                            Logistic(x, limit, -0.5), FuzzyNot(x / 4)}) {
    for (int low = -2; low < 10; ++low) {
      const internal::Interval near = {Scalar::Real(low), Scalar::Real(low + 1.5)};
      const internal::Interval interval =
          Enclose(internal::Postfix::Nodes(curve), [&](const internal::Node& leaf) {
            return leaf.bits == Index(x.id()) ? near : RangeOf(leaf, domain.schema());
          });
      EXPECT_TRUE(interval.low.real() >= 0 && interval.high.real() <= 1 && !interval.may_fail());
      for (int corner = 0; corner <= 10; ++corner) {
        state.Set(limit, corner);
        for (const double value : Sample(curve, {low + 0.0, low + 0.7, low + 1.5})) {
          ASSERT_TRUE(interval.Contains(Scalar::Real(value))) << curve.ToString(domain.schema());
        }
      }
    }
  }
}

TEST_F(Fuzzy, BoundsOfARampAreItsExtremes) {
  const internal::Interval bounds =
      Compute(internal::Op::kRamp, internal::Interval{Scalar::Whole(1), Scalar::Whole(3)},
              internal::Interval{Scalar::Real(4), Scalar::Real(8)});
  EXPECT_EQ(bounds.low.real(), 0.125);
  EXPECT_EQ(bounds.high.real(), 0.75);
}

TEST_F(Fuzzy, IsWrittenAsItWasCalled) {
  const auto text = [&](const Expr& expr) { return expr.ToString(domain.schema()); };
  EXPECT_EQ(text(FuzzyAnd(Falling(x - 1, 2, limit), FuzzyNot(hurt))),
            "fuzzy_and(falling(x - 1, 2, limit), fuzzy_not(hurt))");
  EXPECT_EQ(text(2 * FuzzyOr(Triangle(x, 0, 1, 2), Trapezoid(x, 0, 1, 2, 3))),
            "2 * fuzzy_or(triangle(x, 0, 1, 2), trapezoid(x, 0, 1, 2, 3))");
  EXPECT_EQ(text(Logistic(Rising(x, 0, 1), 0.5, 8) - Degree(!hurt)),
            "logistic(rising(x, 0, 1), 0.5, 8) - degree(not hurt)");
  EXPECT_EQ(text(Min(Rising(x, 0, 5), Falling(x, 3, 9))), "min(rising(x, 0, 5), falling(x, 3, 9))");
}

TEST_F(Fuzzy, SaysWhatIsWrongWithItsArguments) {
  EXPECT_EQ(Rising(hurt, 0, 1).error(), "\"rising\" takes a number, not a flag");
  EXPECT_EQ(Triangle(x, 0, 5, 4).error(),
            "the corners of \"triangle\" are out of order; list them from the least up");
  EXPECT_EQ(FuzzyNot(at).error(), "a choice has no degree of truth; compare it with an option");
  Expr nested = x;
  for (int i = 0; i < 64; ++i) nested = Triangle(nested, 0, 1, 2);
  EXPECT_EQ(nested.error(), "curves are nested more than 4 deep");
}

}  // namespace
}  // namespace goap
