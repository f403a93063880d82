#include "goap/domain_builder.h"

#include <gtest/gtest.h>

#include <string>

namespace goap {
namespace {

class Builder : public testing::Test {
 protected:
  std::string Errors() { return std::string(builder.Build().status().message()); }

  DomainBuilder builder;
  const Flag hurt = builder.AddFlag("hurt");
  const Whole gold = builder.AddWhole("gold", {.start = 5});
  const Choice at = builder.AddChoice("at", {.one_of = {"camp", "forest"}});
};

TEST_F(Builder, FindsDeclarationsByNameAndType) {
  const ActionId rest = builder.AddAction("rest", {});
  const Domain domain = builder.Build().value();
  EXPECT_EQ(domain.FindAction("rest"), rest);
  EXPECT_EQ(domain.FindAction("Rest"), std::nullopt);
  EXPECT_EQ(domain.Find<Whole>("gold")->id(), gold.id());
  EXPECT_FALSE(domain.Find<Flag>("gold").has_value());
}

TEST_F(Builder, ApplyingAnActionIncludesWhatItExpects) {
  const ActionId heal = builder.AddAction(
      "heal", {.cost = gold - 4, .effects = {hurt.Set()}, .expects = {gold.Subtract(2)}});
  const Domain domain = builder.Build().value();
  State state = domain.start();
  EXPECT_EQ(domain.Apply(heal, state), 1);
  EXPECT_TRUE((hurt && gold == 3).Holds(state));
  EXPECT_EQ(domain.Apply(heal, state), std::nullopt) << "its cost would be negative";
  EXPECT_EQ(state.Get(gold), 3);
}

TEST_F(Builder, ReportsEveryFaultOfAnAction) {
  builder.AddAction("a", {.cost = -1,
                          .duration = hurt,
                          .needs = {gold, hurt + 1 > 0, at == "forrest", gold > Old(gold)},
                          .effects = {gold.Set(gold / 2), hurt.Set(), Flag().Set()},
                          .expects = {hurt.Clear()}});
  EXPECT_EQ(builder.errors()[4].field, "needs");
  EXPECT_EQ(builder.errors()[4].entry, 2);
  EXPECT_EQ(Errors(), R"(a negative number in the cost of "a"; a cost is at least 0
expected a number, not a flag in the duration of "a"
expected a condition, not a whole number in the needs of "a"
"+" takes a number, not a flag in the needs of "a"
"forrest" is not an option of "at" in the needs of "a"
old() has no meaning in the needs of "a"; use it only in a goal's wants or keep_while
cannot store a real number in the whole fact "gold" in the effects of "a"; round it with floor or ceil, or make the fact real
a fact handle is not of this domain in the effects of "a"
two effects change "hurt" in the expects of "a"; merge them)");
}

TEST_F(Builder, ReportsFaultyFactsNamesAndTimers) {
  builder.AddFlag("gold");
  builder.AddFlag("not");
  builder.AddWhole("low", {.start = 1, .min = 2});
  builder.AddChoice("twice", {.one_of = {"a", "a"}});
  builder.AddGoal("get rich", {});
  builder.AddTimer("tick", {.every = 0});
  EXPECT_EQ(Errors(), R"(duplicate fact "gold"
"not" is a reserved word; choose another name
the start of "low", 1, is below its min, 2
duplicate option "a" of "twice"
"get rich" is not a name; use only letters, digits and _
the period of "tick" must be positive: from a microsecond to 9e12 seconds)");
}

TEST_F(Builder, StartsAfreshAfterBuilding) {
  const Domain first = builder.Build().value();
  builder.AddFlag("hurt");
  EXPECT_EQ(builder.Build().value().schema().fact_count(), 1);
  EXPECT_EQ(first.start().Get(gold), 5);
}

}  // namespace
}  // namespace goap
