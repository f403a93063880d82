#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <string>

#include "goap/domain_builder.h"
#include "tests/support/allocation_counter.h"
#include "worldstate/internal/names.h"
#include "worldstate/internal/packing.h"
#include "worldstate/internal/postfix.h"

namespace goap {
namespace {

constexpr int64_t kLargest = std::numeric_limits<int64_t>::max();

class World : public testing::Test {
 protected:
  std::string Text(const Expr& expr) const {
    const std::optional<Value> value = expr.Evaluate(state);
    return value ? domain.schema().ToString(*value) : "no value";
  }

  DomainBuilder builder;
  const Flag hurt = builder.AddFlag("hurt");
  const Choice at = builder.AddChoice("at", {.one_of = {"camp", "forest"}});
  const Choice home = builder.AddChoice("home", {.one_of = {"cave", "camp"}, .start = "camp"});
  const Whole gold = builder.AddWhole("gold");
  const Whole mood = builder.AddWhole("mood", {.min = -5, .max = 5, .clamp = true});
  const Whole score = builder.AddWhole("score", {.min = -kLargest - 1, .clamp = true});
  const Real health = builder.AddReal("health", {.start = 1, .min = -1, .max = 1});
  const Domain domain = builder.Build().value();
  State state = domain.start();
};

TEST_F(World, ReadsBackWhatWasWritten) {
  EXPECT_TRUE(state.Set(at, Option("forest")) && state.Set(gold, kLargest) && state.Set(mood, -5) &&
              state.Set(score, -kLargest - 1) && state.Set(health, -0.25) && state.Set(hurt, true));
  EXPECT_TRUE(state.Get(hurt));
  EXPECT_EQ(domain.schema().OptionName(state.Get(at)), "forest");
  EXPECT_EQ(state.Get(home), Option("camp"));
  EXPECT_EQ(state.Get(gold), kLargest);
  EXPECT_EQ(state.Get(mood.id()), Value(-5));
  EXPECT_EQ(state.Get(score), -kLargest - 1);
  EXPECT_EQ(state.Get(health), -0.25);
}

TEST_F(World, RefusesValuesThatDoNotFitAndChangesNothing) {
  EXPECT_FALSE(state.Set(gold, -1));
  EXPECT_FALSE(state.Set(gold.id(), 1.5));
  EXPECT_FALSE(state.Set(at, Option("cave")));
  EXPECT_FALSE(state.Set(health, 1.5));
  EXPECT_FALSE(state.Set(health, NAN));
  EXPECT_FALSE(state.Set(hurt.id(), 1));
  EXPECT_FALSE(state.Set(Flag(), true));
  EXPECT_EQ(state, domain.start());
}

TEST_F(World, TheTwoZerosAreOneState) {
  State other = state;
  state.Set(health, 0.0);
  other.Set(health, -0.0);
  EXPECT_EQ(state, other);
}

TEST_F(World, CopyingAndApplyingAllocateNothing) {
  const std::vector<Effect> effects = {gold.Add(5), hurt.Set()};
  const int64_t before = AllocationsSoFar();
  State copy = state;
  EXPECT_TRUE(ApplyEffects(effects, copy));
  EXPECT_EQ(AllocationsSoFar(), before);
}

TEST_F(World, EffectsHappenTogetherOrNotAtAll) {
  state.Set(gold, 3);
  EXPECT_TRUE(ApplyEffects(std::vector{gold.Set(mood), mood.Set(gold)}, state));
  EXPECT_EQ(Text(gold * 10 + mood), "3");
  const State before = state;
  EXPECT_FALSE(ApplyEffects(std::vector{hurt.Set(), gold.Subtract(1)}, state));
  EXPECT_FALSE(ApplyEffects(std::vector{hurt.Set(), mood.Set(1 % gold)}, state));
  EXPECT_EQ(state, before);
}

TEST_F(World, AClampStopsEvenAnOverflow) {
  state.Set(score, kLargest - 1);
  EXPECT_TRUE(ApplyEffects(std::vector{score.Add(9), mood.Subtract(99)}, state));
  EXPECT_EQ(state.Get(score), kLargest);
  EXPECT_EQ(state.Get(mood), -5);
  EXPECT_FALSE(ApplyEffects(std::vector{gold.Set(score + 1)}, state));
}

TEST_F(World, ChoicesShareOptionsByName) {
  EXPECT_TRUE((at == home && at != "forest").Holds(state));
  state.Set(home, Option("cave"));
  EXPECT_FALSE(ApplyEffects(std::vector{at.Set(home)}, state));
}

TEST_F(World, ArithmeticIsExactOrHasNoValue) {
  EXPECT_EQ(Text(Expr(7) / 2), "3.5");
  EXPECT_EQ(Text(Expr(-7) % 3), "2");
  EXPECT_EQ(Text(Expr(7.5) % -2), "-0.5");
  EXPECT_EQ(Text(Expr(-kLargest - 1) % -1), "0");
  EXPECT_EQ(Text(Floor(-2.5) * Ceil(2.5)), "-9");
  EXPECT_EQ(Text(Min(1, 2.5)), "1.0");
  EXPECT_EQ(Text(Expr(kLargest) - 1), "9223372036854775806");
  EXPECT_EQ(Text(Expr(1e300) * 10), "1.0e+301");
  for (const Expr& expr : {Expr(kLargest) + 1, Abs(-kLargest - 1), 1 / gold, Sqrt(-health),
                           Expr(1e300) * 1e300, Floor(1e19), !(1 / gold > 0)}) {
    EXPECT_EQ(Text(expr), "no value") << expr.ToString(domain.schema());
  }
}

TEST_F(World, ComparesWholeWithRealExactly) {
  EXPECT_TRUE((Expr((int64_t{1} << 53) + 1) > 0x1p53).Holds(state));
  EXPECT_TRUE((Expr(kLargest) < 0x1p63).Holds(state));
  EXPECT_TRUE((Expr(3) == 3.0).Holds(state));
}

TEST_F(World, TheLeftSideGuardsTheRight) {
  EXPECT_EQ(Text(gold != 0 && 10 / gold > 1), "false");
  EXPECT_EQ(Text(gold == 0 || 10 / gold > 1), "true");
}

TEST_F(World, OldReadsTheOtherState) {
  const State old = state;
  state.Set(gold, 100);
  EXPECT_TRUE((gold >= Old(gold) + 100).Holds(state, &old));
  EXPECT_FALSE((gold >= Old(gold) + 100).Holds(state));
}

TEST_F(World, WritesExpressionsWithJustTheBracketsNeeded) {
  const Schema& schema = domain.schema();
  EXPECT_EQ((!(hurt || at == "camp") && (gold - (mood - 1)) * 2 >= Max(Old(gold), -health))
                .ToString(schema),
            "not (hurt or at == camp) and (gold - (mood - 1)) * 2 >= max(old(gold), -health)");
  EXPECT_EQ(gold.Subtract(mood + 1).ToString(schema), "gold -= mood + 1");
  EXPECT_EQ(hurt.Clear().ToString(schema), "not hurt");
  EXPECT_EQ((!!hurt).ToString(schema), "not not hurt");
  EXPECT_EQ((-(-gold)).ToString(schema), "--gold");
  // "-5" would be read as one number.
  EXPECT_EQ((-Expr(5) + -Expr(-5)).ToString(schema), "-(5) + --5");
}

TEST_F(World, ALongSumIsFineButDeepNestingIsRefused) {
  Expr sum = 0;
  for (int i = 0; i < 100'000; ++i) sum = std::move(sum) + 1;
  EXPECT_EQ(Text(sum), "100000");
  Expr nested = 0;
  for (int i = 0; i < 300; ++i) nested = 1 + std::move(nested);
  EXPECT_EQ(nested.error(), "the expression is nested too deeply");
}

TEST(Schema, PacksFactsIntoAsFewWordsAsTheyNeed) {
  Schema schema;
  const auto add = [&](Fact fact) {
    fact.name = "f" + std::to_string(schema.fact_count());
    return internal::Packing::Declare(schema, std::move(fact)).status();
  };
  ASSERT_TRUE(add({.start = 0, .min = 0, .max = kLargest}).ok());
  ASSERT_TRUE(add({.start = 1000, .min = 1000, .max = 1001}).ok());
  EXPECT_EQ(internal::Packing::WordCount(schema), 1);
  while (schema.fact_count() < kMaxFacts) ASSERT_TRUE(add({}).ok());
  EXPECT_EQ(internal::Packing::WordCount(schema), 65);
  EXPECT_EQ(add({}).message(), "more than 4096 facts, which is the limit");
}

TEST(Names, AreLettersOfAnyScriptDigitsAndUnderscores) {
  for (const char* name : {"at_2", "énergie", "체력", "金貨", "2nd"}) {
    EXPECT_TRUE(internal::CheckName(name).ok()) << name;
  }
  for (const char* name : {"", "a b", "a-b", "“a”", "a\u00a0", "\xff", "\xc0\xaf", "a\xe2\x82"}) {
    EXPECT_FALSE(internal::CheckName(name).ok()) << name;
  }
}

}  // namespace
}  // namespace goap
