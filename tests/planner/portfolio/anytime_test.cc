// What a search has to show at any moment, and what it can prove without searching every state.

#include <gtest/gtest.h>

#include <cmath>
#include <string>
#include <vector>

#include "goap/planner.h"
#include "planner/internal/search_state.h"
#include "tests/planner/random_problem.h"
#include "tests/planner/workshop.h"
#include "tests/support/parse.h"

namespace goap {
namespace {

// Its needs are between real numbers, which no table sees.
constexpr std::string_view kBoat = R"(
facts:
  x: {start: 0.0, min: -1000, max: 1000}
  y: {start: 0.0, min: -1000, max: 1000}
  near: false
  far: false
actions:
  north_east: {effects: [x += 1.5, y += 1.5]}
  north_west: {effects: [x -= 1.5, y += 1.5]}
  east: {effects: [x += 3]}
  west: {effects: [x -= 3]}
  south: {effects: [y -= 2]}
  save_near: {needs: [x + y >= 90, x + y <= 95, y - x >= 30, y - x <= 35], effects: [near]}
  save_far: {needs: [x + y >= 200, x + y <= 205, y - x >= 100, y - x <= 105], effects: [far]}
goals: {rescue: {wants: [near, far]}})";

constexpr std::string_view kMine = R"(
facts: {gold: 0, picks: 1}
actions:
  dig: {effects: [gold += picks]}
  buy: {needs: [gold >= 10 * picks], effects: [gold -= 10 * picks, picks += 1]}
goals: {rich: {wants: [gold >= 100000]}})";

bool Reaches(const Domain& domain, const Plan& plan) {
  State state = domain.start();
  for (const Step& step : plan.steps) {
    for (int64_t i = 0; i < step.times; ++i) {
      if (!domain.Apply(step.action, state)) return false;
    }
  }
  return AllHold(domain.goal(kGoal).wants, state);
}

TEST(Anytime, PlansOnlyGetCheaperAndBoundsOnlyRise) {
  for (const std::string_view text : {kBoat, kMine}) {
    const Domain domain = Parse(text);
    Planner planner(domain, {.effort = 1000});
    planner.Start(domain.start(), kGoal, {.budget = {.expansions = 100'000}});
    Plan last = {.cost = INFINITY};
    int plans = 0;
    for (Plan plan; planner.Resume(200, plan) == PlanStatus::kSearching;) {
      ASSERT_GE(plan.lower_bound, last.lower_bound);
      last.lower_bound = plan.lower_bound;
      if (plans == 0 && plan.steps.empty()) continue;
      ASSERT_LE(plan.cost, last.cost);
      ASSERT_LE(plan.lower_bound, plan.cost);
      if (plan.cost == last.cost) continue;
      ASSERT_TRUE(Reaches(domain, plan));
      last = plan;
      ++plans;
    }
    EXPECT_GE(plans, 1);
    EXPECT_GT(last.lower_bound, 0);
  }
}

TEST(Anytime, WhateverEndsASearchItsBestPlanIsTheAnswer) {
  const Domain domain = Parse(kMine);
  Planner planner(domain, {.effort = 1000});
  const auto expect_answer = [&](const Plan& plan) {
    EXPECT_EQ(plan.status, PlanStatus::kFound);
    EXPECT_TRUE(Reaches(domain, plan));
    EXPECT_FALSE(plan.optimal);
    EXPECT_LT(plan.lower_bound, plan.cost);
  };
  Plan plan;
  planner.Find(domain.start(), kGoal, plan, {.budget = {.expansions = 2000}});
  expect_answer(plan);
  planner.Find(domain.start(), kGoal, plan, {.budget = {.bytes = 100'000}});
  expect_answer(plan);

  planner.Start(domain.start(), kGoal);
  ASSERT_EQ(planner.Resume(2000, plan), PlanStatus::kSearching);
  planner.Stop(plan);
  expect_answer(plan);
}

TEST(Anytime, ReportsProgressAndEndsWhenToldTo) {
  const Domain domain = Parse(kBoat);
  std::vector<Plan> reports;
  const auto second_ends_it = [&](const Plan& plan) {
    reports.push_back(plan);
    return reports.size() < 2;
  };
  Plan plan;
  Planner(domain, {.effort = 0}).Find(domain.start(), kGoal, plan, {.on_progress = second_ends_it});
  ASSERT_EQ(reports.size(), 2);
  EXPECT_EQ(reports[1].status, PlanStatus::kSearching);
  EXPECT_GT(reports[1].expanded, reports[0].expanded);
  EXPECT_EQ(plan.status, PlanStatus::kFound);
  EXPECT_EQ(plan.steps, reports[1].steps);
}

TEST(Anytime, EndsWhenItsPatienceDoes) {
  const Domain domain = Parse(kBoat);
  Planner planner(domain, {.table_bytes = 0});
  Plan plan;
  planner.Find(domain.start(), kGoal, plan, {.patience = 1000});
  EXPECT_TRUE(Reaches(domain, plan));
  EXPECT_FALSE(plan.optimal);
  EXPECT_LT(plan.expanded, 100'000);
}

TEST(Anytime, OptimalModeShowsABoundButNoUnprovenPlan) {
  const Domain domain = Parse(kMine);
  Planner planner(domain, {.effort = 1000});
  planner.Start(domain.start(), kGoal, {.mode = Mode::kOptimal});
  Plan plan;
  ASSERT_EQ(planner.Resume(5000, plan), PlanStatus::kSearching);
  EXPECT_TRUE(plan.steps.empty());
  EXPECT_EQ(planner.Stop(plan), PlanStatus::kLimitReached);
  EXPECT_GT(plan.lower_bound, 0);
}

TEST(Anytime, FindsAPlanAmongRealNumbersWithLittleWork) {
  const Domain domain = Parse(kBoat);
  Plan plan;
  Planner(domain, {.effort = 0}).Find(domain.start(), kGoal, plan, {.mode = Mode::kFast});
  EXPECT_TRUE(Reaches(domain, plan));
  EXPECT_LT(plan.expanded, 5000);
}

TEST(Anytime, ProvesAPlanWhoseStepsHaveManyOrders) {
  const Domain domain = Workshop(6, 25, 140);
  Plan plan;
  Planner(domain, {.effort = 2000})
      .Find(domain.start(), kGoal, plan, {.budget = {.expansions = 100'000}});
  EXPECT_TRUE(plan.optimal);
  EXPECT_TRUE(Reaches(domain, plan));
}

TEST(Hopeless, IsProvenByBoundsBetweenFactsAndNamesTheFactsThatMatter) {
  const Domain domain = Parse(R"(
facts: {gold: 0, strength: 1, boss: 50, level: {start: 1, max: 9}, won: false}
actions:
  work: {effects: [gold += 1]}
  train: {needs: [gold >= 5, strength < 10 * level], effects: [gold -= 5, strength += 1]}
  fight: {needs: [strength > boss], effects: [won]}
goals: {win: {wants: [won]}})");
  Planner planner(domain, {.effort = 1000});
  Plan plan;
  for (const Mode mode : {Mode::kBest, Mode::kOptimal, Mode::kFast}) {
    EXPECT_EQ(planner.Find(domain.start(), kGoal, plan, {.mode = mode}), PlanStatus::kUnreachable);
    EXPECT_EQ(plan.lower_bound, INFINITY);
    EXPECT_LT(plan.expanded, 1000);
    EXPECT_EQ(internal::FactsInProof(planner), 0b11110);
  }
  State start = domain.start();
  start.Set(*domain.Find<Whole>("level"), 6);
  EXPECT_EQ(planner.Find(start, kGoal, plan, {.mode = Mode::kFast}), PlanStatus::kFound);
}

TEST(Hopeless, IsProvenByParity) {
  const Domain domain = Parse(R"(
facts: {a: 0, b: 0}
actions:
  both: {effects: [a += 1, b += 3]}
  one: {effects: [a += 4]}
  back: {effects: [b -= 2]}
goals: {odd: {wants: [a == b + 7]}, even: {wants: [a == b + 6]}})");
  Planner planner(domain, {.effort = 1000});
  Plan plan;
  EXPECT_EQ(planner.Find(domain.start(), kGoal, plan), PlanStatus::kUnreachable);
  EXPECT_EQ(planner.Find(domain.start(), GoalId{1}, plan), PlanStatus::kFound);
}

}  // namespace
}  // namespace goap
