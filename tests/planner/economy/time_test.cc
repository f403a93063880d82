// Goals that minimize time or maximize a number.

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "base/internal/text.h"
#include "goap/explain.h"
#include "goap/planner.h"
#include "goap/random.h"
#include "gtest/gtest.h"
#include "tests/support/parse.h"

namespace goap {
namespace {

using internal::Cat;

Plan PlanInTime(const Domain& domain, Mode mode = Mode::kBest, int64_t expansions = 20'000) {
  Plan plan;
  Planner(domain).Find(domain.start(), GoalId{0}, plan,
                       {.mode = mode, .budget = {.expansions = expansions}});
  EXPECT_EQ(plan.status, PlanStatus::kFound);
  return plan;
}

int64_t UsesOf(std::string_view action, const Plan& plan, const Domain& domain) {
  int64_t uses = 0;
  for (const Step& step : plan.steps)
    uses += step.action == domain.FindAction(action) ? step.times : 0;
  return uses;
}

TEST(LeastTime, CountsDurationsAndIgnoresCostsAndExpects) {
  const Domain domain = Parse(R"(
facts: {done: false}
actions:
  hope: {cost: 0, duration: 1, expects: [done]}
  walk: {cost: 1, duration: 60, effects: [done]}
  fly: {cost: 500, duration: 5, effects: [done]}
goals: {go: {wants: [done], minimize: time}})");
  const Plan plan = PlanInTime(domain);
  EXPECT_EQ(plan.ToString(domain), "fly");
  EXPECT_EQ(plan.cost, 5);
  EXPECT_TRUE(plan.optimal);
  EXPECT_EQ(
      ExplainAction(domain, domain.start(), domain.goal(GoalId{0}), *domain.FindAction("walk"))
          .extra_cost,
      55);
}

TEST(LeastTime, WaitsForTimersAndShortensTheirPeriod) {
  const Domain domain = Parse(R"(
facts: {gold: 0, fast: false}
timers: {pay: {every: 'if(fast, 1, 10)', effects: [gold += 1]}}
actions: {hurry: {needs: [not fast], effects: [gold -= 2, fast]}}
goals: {rich: {wants: [gold >= 30], minimize: time}})");
  EXPECT_EQ(PlanInTime(domain).ToString(domain), "wait 20 s, hurry, wait 30 s");
}

TEST(LeastTime, WhatNoTimerBringsIsOutOfReach) {
  const Domain domain = Parse(R"(
facts: {gold: {max: 10, clamp: true}, crown: false}
timers: {pay: {every: 1, effects: [gold += 1]}}
actions: {buy: {needs: [gold >= 11], effects: [crown]}}
goals: {king: {wants: [crown], minimize: time}})");
  EXPECT_EQ(ExplainPlan(domain, domain.start(), domain.goal(GoalId{0})).plan.status,
            PlanStatus::kUnreachable);
}

struct Building {
  double price;
  double yield;
  int owned = 0;
};

// By trying every order, for prices that double.
double LeastSeconds(std::vector<Building>& shop, double income, double target, double most) {
  most = std::min(most, target / income);
  for (Building& building : shop) {
    const double wait = building.price * std::pow(2, building.owned) / income;
    // A purchase that does not pay for itself before the end never helps.
    if (wait >= most || wait * income / building.yield > target / income) continue;
    ++building.owned;
    most = std::min(most, wait + LeastSeconds(shop, income + building.yield, target, most - wait));
    --building.owned;
  }
  return most;
}

TEST(LeastTime, IsWithinAHundredthOfEveryOrderOfPurchases) {
  for (uint64_t seed = 1; seed <= 12; ++seed) {
    Random random(seed);
    std::vector<Building> shop;
    std::string rows;
    for (int64_t i = 0, price = 5; i < 3; ++i) {
      price *= random.Between(2, 4);
      const int64_t yield = random.Between(1, price / 3);
      shop.push_back({static_cast<double>(price), static_cast<double>(yield)});
      rows += Cat("{k: ", i, ", price: ", price, ", yield: ", yield, "}, ");
    }
    const int64_t target = random.Between(300, 2000);
    const Domain domain =
        Parse(Cat("facts: {gold: {rate: 1 + income}, n$k: {for: &shop [", rows, R"(]}}
derived: {income: {for: *shop, sum: n$k * $yield}}
actions: {buy$k: {for: *shop, effects: ['gold -= $price * pow(2, n$k)', n$k += 1]}}
goals: {rich: {minimize: time, wants: gold >= )",
                  target, "}}"));
    const double least = LeastSeconds(shop, 1, static_cast<double>(target), 1e9);
    const double cost = PlanInTime(domain, Mode::kBest, 10'000).cost;
    EXPECT_GE(cost, least - 1e-6) << seed;
    EXPECT_LE(cost, least * 1.01) << seed;
    EXPECT_LE(PlanInTime(domain, Mode::kFast).cost, least * 1.2) << seed;
  }
}

TEST(LeastTime, APriceCountsAsANeedThoughOnlyTheEffectStatesIt) {
  const auto plan = [](std::string_view needs) {
    return PlanInTime(Parse(Cat(R"yaml(
facts: {gold: {rate: 1 + mills}, mills: 0}
derived: {price: "5 * pow(1.2, mills)"}
goals: {rich: {wants: [gold >= 100000], minimize: time}}
actions: {build: {effects: [gold -= price, mills += 1], needs: )yaml",
                                needs, "}}")),
                      Mode::kFast);
  };
  const Plan stated = plan("[gold >= price]");
  EXPECT_TRUE(plan("[]").steps == stated.steps);
  EXPECT_LE(plan("[]").expanded, stated.expanded);
}

TEST(LeastTime, BuysUpToAMilestoneThroughPurchasesThatBringNothing) {
  const Domain domain = Parse(R"yaml(
facts: {gold: {rate: "if(shards >= 10, 100, 1) + mills"}, shards: {max: 10}, mills: 0}
actions:
  shard: {effects: [gold -= 1, shards += 1]}
  mill: {effects: [gold -= 50 * (1 + mills), mills += 1]}
goals: {rich: {wants: [gold >= 1000], minimize: time}})yaml");
  EXPECT_EQ(PlanInTime(domain, Mode::kFast).cost, 20);
}

TEST(LeastTime, ResetsAsOftenAsItPays) {
  const std::string game = R"(
facts: {gold: {rate: 1 + stars}, earned: {rate: 1 + stars}, stars: 0}
derived: {deserved: floor(sqrt(earned / 10))}
actions:
  prestige: {needs: [deserved > stars], reset: {keep: [earned]}, effects: [stars = deserved]}
goals: {rich: {minimize: time, wants: gold >= )";
  const Domain near = Parse(game + "15}}");
  EXPECT_EQ(PlanInTime(near).ToString(near), "wait 15 s");
  const Domain far = Parse(game + "100000}}");
  const Plan plan = PlanInTime(far, Mode::kFast, 600'000);
  EXPECT_GT(UsesOf("prestige", plan, far), 10);
  // With a reset at every star, star k comes after less than 20 k seconds. Stopping at 70 is best.
  EXPECT_LT(plan.cost, 1.05 * (20 * 70 + 100'000 / 71.0));
}

TEST(LeastTime, RaisesCapsAndSendsWorkersToOneStoreAfterAnother) {
  const Domain domain = Parse(R"(
facts:
  wood: {rate: cutters, cap: 50 * (1 + barns)}
  stone: {rate: miners}
  cutters: 1
  miners: 0
  barns: 0
actions:
  build: {effects: [stone -= 10, barns += 1]}
  to_quarry: {effects: [cutters -= 1, miners += 1]}
  to_forest: {effects: [miners -= 1, cutters += 1]}
goals: {stock: {wants: [wood >= 120, stone >= 5], minimize: time}})");
  EXPECT_EQ(PlanInTime(domain, Mode::kFast).cost, 120 + 2 * 10 + 5);
}

TEST(SimulatedPlans, DoNotUndoTheGoalToGetTheMeansToIt) {
  for (const char* undoing : {"{reset: {keep: [life]}, effects: [stars = floor(life)]}",
                              "{effects: [gold += 10, ovens -= 1]}"}) {
    const Domain domain = Parse(Cat(R"(
facts: {gold: {start: 10.0, rate: ovens}, life: {rate: ovens}, ovens: 0, stars: 0}
goals: {bakery: {wants: [ovens >= 30]}}
actions:
  buy: {effects: [gold -= 10, ovens += 1]}
  undo: )",
                                    undoing));
    EXPECT_EQ(UsesOf("buy", PlanInTime(domain, Mode::kFast), domain), 30) << undoing;
  }
}

TEST(Maximize, InvestsOnlyInWhatPaysAndSavesUpForIt) {
  const Domain domain = Parse(R"(
facts: {gold: {rate: 1 + 5 * mills + statues / 1000}, mills: {max: 1}, statues: 0}
actions:
  statue: {effects: [gold -= 10, statues += 1]}
  mill: {effects: [gold -= 100, mills += 1]}
goals: {rich: {maximize: gold}})");
  EXPECT_EQ(PlanInTime(domain).ToString(domain), "wait 100 s, mill");
  EXPECT_EQ(ExplainAction(domain, domain.start(), domain.goal(GoalId{0}), ActionId{0},
                          {.mode = Mode::kFast})
                .ToString(domain),
            "The best plan found for the next 100 s does without \"statue\".\n");
}

}  // namespace
}  // namespace goap
