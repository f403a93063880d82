// Expressions, effects and values, read one at a time.

#include "goap/parse.h"

#include <cstdint>
#include <string>
#include <string_view>

#include "goap/domain_file.h"
#include "gtest/gtest.h"

namespace goap {
namespace {

class Parse : public testing::Test {
 protected:
  const Schema& schema() const { return domain_.schema(); }

  // The expression's value at the start, or the error.
  std::string ValueOf(std::string_view text) const {
    const absl::StatusOr<Expr> expr = ParseExpr(text, schema());
    if (!expr.ok()) return std::string(expr.status().message());
    return schema().ToString(expr->Evaluate(domain_.start()).value());
  }

 private:
  Domain domain_ =
      *ParseDomain("facts: {x: {start: 7, max: 9}, home: false, at: {one_of: [home, 숲]}}");
};

TEST_F(Parse, FollowsTheUsualPrecedence) {
  EXPECT_EQ(ValueOf("1 + 2 * 3 - 4 - 5"), "-2");
  EXPECT_EQ(ValueOf("-x % 3"), "2");
  EXPECT_EQ(ValueOf("8 / 4 / 2"), "1.0");
  EXPECT_EQ(ValueOf("2 - -x * (1 + 1)"), "16");
  EXPECT_EQ(ValueOf("not x > 9 and home or true"), "true");
  EXPECT_EQ(ValueOf("true or home and false"), "true");
  EXPECT_EQ(ValueOf("not home and home"), "false");
  EXPECT_EQ(ValueOf("max(1, 2, x, 3) + floor(sqrt(x)) + ceil(0.5) + abs(-1)"), "11");
}

TEST_F(Parse, TellsWholeNumbersFromReals) {
  EXPECT_EQ(ValueOf("1e3"), "1000");
  EXPECT_EQ(ValueOf("1.0e3"), "1000.0");
  EXPECT_EQ(ValueOf("25e-2"), "0.25");
  EXPECT_EQ(ValueOf("1e30"), "1.0e+30");
  EXPECT_EQ(ValueOf("-9223372036854775808"), "-9223372036854775808");
}

TEST_F(Parse, ReadsANameByWhatItIsComparedWith) {
  EXPECT_EQ(ValueOf("at == home"), "true");
  EXPECT_EQ(ValueOf("home == at"), "true");
  EXPECT_EQ(ValueOf("at == '숲'"), "false");
  EXPECT_EQ(ValueOf("home == no"), "true");
  EXPECT_EQ(ValueOf("yes"), "true");
  EXPECT_EQ(ValueOf("off"), "column 1: unknown fact \"off\"");
}

TEST_F(Parse, CountsColumnsInCharacters) {
  EXPECT_EQ(ValueOf("at == 숲 and x"), "column 9: \"and\" takes a condition, not a whole number");
}

TEST_F(Parse, ChecksEffectsAndValues) {
  EXPECT_EQ(ParseEffect("x *= 1 + 1", schema())->ToString(schema()), "x *= 1 + 1");
  EXPECT_FALSE(ParseEffect("x = x / 2", schema()).ok());
  EXPECT_EQ(*ParseValue(" 0.9e1 ", schema()[FactId{0}]), Value(int64_t{9}));
  EXPECT_EQ(ParseValue("10", schema()[FactId{0}]).status().message(),
            "\"10\" is above the max of \"x\", which is 9");
}

}  // namespace
}  // namespace goap
