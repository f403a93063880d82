// The functions, derived values and big numbers of idle games, as expressions.

#include <optional>

#include "goap/domain_builder.h"
#include "gtest/gtest.h"

namespace goap {
namespace {

class IdleExpr : public testing::Test {
 protected:
  std::optional<Value> Of(const Expr& expr) const { return expr.Evaluate(domain.start()); }
  std::string Text(const Expr& expr) const { return expr.ToString(domain.schema()); }

  const BigNumber huge = *BigNumber::Parse("1e1000");
  DomainBuilder builder;
  const Whole cores = builder.AddWhole("cores", {.start = 400});
  const Real heat = builder.AddReal("heat", {.start = 2.5});
  const Big stars = builder.AddBig("stars", {.start = huge});
  const Choice at = builder.AddChoice("at", {.one_of = {"camp", "mine"}});
  const Derived<double> price = builder.AddDerived("price", 10 * Pow(10, cores));
  const Domain domain = builder.Build().value();
};

TEST_F(IdleExpr, FunctionsHaveTheirValuesAndFailOutsideTheirDomains) {
  EXPECT_EQ(Of(Pow(2, 10)), Value(1024.0));
  EXPECT_EQ(Of(Round(heat)), Value(int64_t{3}));
  EXPECT_EQ(Of(Round(-heat)), Value(int64_t{-3}));
  EXPECT_EQ(Of(Log10(1000)), Value(3.0));
  EXPECT_EQ(Of(Log(Exp(2))), Value(2.0));
  for (const Expr& expr : {Log(0), Log10(-1), Pow(-8, 0.5), Pow(0, -1), Exp(710)}) {
    EXPECT_EQ(Of(expr), std::nullopt) << Text(expr);
  }
}

// They are the correctly rounded values, from arithmetic of 80 digits.
TEST_F(IdleExpr, FunctionsHaveTheSameBitsEverywhere) {
  EXPECT_EQ(Of(Pow(1.15, 217)), Value(0x1.afe5f7e4a291cp+43));
  EXPECT_EQ(Of(Pow(7.3, 0.37)), Value(0x1.0b142cb4acf89p+1));
  EXPECT_EQ(Of(Exp(12.7)), Value(0x1.4010f9b84cef8p+18));
  EXPECT_EQ(Of(Log(0.999)), Value(-0x1.064670d979b73p-10));
}

TEST_F(IdleExpr, IfNeedsOnlyTheSideThatItChooses) {
  EXPECT_EQ(Of(If(cores > 0, 1, Expr(1) / 0)), Value(1.0));
  EXPECT_EQ(Of(If(cores < 0, Log(0), 2)), Value(2.0));
  EXPECT_EQ(Of(If(Log(0) > 1, 1, 2)), std::nullopt);
  EXPECT_EQ(Of(If(at == "camp", "mine", at)), Value(Option("mine")));
  EXPECT_EQ(If(cores, 1, 2).error(), "\"if\" tests a condition, not a whole number");
  EXPECT_EQ(If(true, 1, false).error(), "\"if\" cannot choose between a whole number and a flag");
  EXPECT_EQ(at.Set(If(true, "camp", "town")).Check(domain.schema()).message(),
            "\"town\" is not an option of \"at\"");
}

TEST_F(IdleExpr, ABigNumberAnywhereMakesAllOfItBig) {
  EXPECT_EQ(Of(price), std::nullopt);
  EXPECT_EQ(Of(stars > price), Value(true));
  EXPECT_EQ(Of(price > 0 && stars > 0), Value(true));
  EXPECT_EQ(Of(Round(Log10(stars))), Value(int64_t{1000}));
  EXPECT_EQ(Of(stars % 7 >= 0 && stars % 7 < 7), Value(true));
  EXPECT_EQ(Of(AsBig(1e20) % 7), Value(BigNumber(2)));
  State state = domain.start();
  const Effect effect = stars.Set(price);
  ASSERT_TRUE(ApplyEffects({&effect, 1}, state));
  EXPECT_EQ(state.Get(stars).ToScientific(), "1.00e401");
  EXPECT_FALSE(state.Set(heat.id(), huge));
}

TEST_F(IdleExpr, DerivedValuesAreReadInTheTypeThatIsAskedFor) {
  State state = domain.start();
  EXPECT_EQ(state.Get(price), std::nullopt);
  EXPECT_EQ(state.Get(*domain.FindDerived<BigNumber>("price"))->ToScientific(), "1.00e401");
  EXPECT_EQ(TypeOf(*state.Get(price.id())), Type::kBig);
  ASSERT_TRUE(state.Set(cores, 2));
  EXPECT_EQ(state.Get(price), 1000);
  EXPECT_FALSE(domain.FindDerived<int64_t>("price"));
  EXPECT_FALSE(domain.FindDerived<double>("heat"));
}

TEST_F(IdleExpr, IsWrittenAsAFileHasIt) {
  EXPECT_EQ(Text(stars >= 2 * price + huge), "stars >= 2 * price + 1e1000");
  EXPECT_EQ(Text(Old(price) - If(heat > 1, cores, heat)), "old(price) - if(heat > 1, cores, heat)");
  EXPECT_EQ(Text(domain.schema()[price.id()].expr), "10 * pow(10, cores)");
  EXPECT_EQ(stars.Subtract(price).ToString(domain.schema()), "stars -= price");
}

}  // namespace
}  // namespace goap
