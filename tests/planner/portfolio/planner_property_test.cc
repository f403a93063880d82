// Holds the planner to a plain uniform-cost search, on seeded random domains.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "goap/planner.h"
#include "planner/internal/find_once.h"
#include "planner/src/heuristics/lm_cut.h"
#include "planner/src/preparation/prepared_goal_data.h"
#include "tests/planner/random_problem.h"

namespace goap {
namespace {

constexpr int kProblemsPerDomain = 4;

bool IsShortEnoughToReplay(const Plan& plan) {
  return std::ranges::all_of(plan.steps, [](const Step& step) { return step.times < 20'000; });
}

void ExpectRight(const RandomProblem& problem, const Plan& plan, Mode mode,
                 std::optional<double> cheapest) {
  if (plan.status == PlanStatus::kFound && IsShortEnoughToReplay(plan)) {
    const std::optional<double> cost = problem.Replay(plan);
    ASSERT_TRUE(cost) << plan.ToString(problem.domain);
    EXPECT_NEAR(plan.cost, *cost, Tolerance(*cost));
  }
  if (!cheapest) return;
  if (std::isinf(*cheapest)) {
    EXPECT_EQ(plan.status, PlanStatus::kUnreachable);
    return;
  }
  EXPECT_LE(plan.lower_bound, *cheapest + Tolerance(*cheapest));
  // A greedy search can lose itself among endless states.
  if (mode == Mode::kFast && plan.status == PlanStatus::kLimitReached) return;
  ASSERT_EQ(plan.status, PlanStatus::kFound);
  if (mode == Mode::kOptimal) {
    EXPECT_TRUE(plan.optimal);
  }
  if (plan.optimal) {
    EXPECT_NEAR(plan.cost, *cheapest, Tolerance(*cheapest));
  }
}

// The most that any of the heuristics claims for the start.
double HighestEstimate(const internal::PreparedGoalData& goal, const RandomProblem& problem) {
  const internal::Problem& prepared = goal.problem;
  const internal::Task& task = prepared.task;
  std::vector<uint64_t> start(task.word_count());
  std::vector<uint64_t> old(task.word_count());
  task.Pack<false>(problem.start, start.data());
  task.Pack<false>(problem.old, old.data());
  std::vector<double> costs;
  for (const internal::Rule& rule : task.rules()) costs.push_back(rule.cost);
  internal::LandmarkCut lm_cut;
  lm_cut.Reset(task, prepared.relaxation, costs, start.data(), old.data());
  internal::Work work;
  double highest = lm_cut.Estimate(start.data(), work);
  std::vector<internal::NumericGoal> numeric_goals;
  for (const internal::NumericGoal& numeric_goal : prepared.numeric_goals) {
    numeric_goals.push_back(numeric_goal.Bind(task, start.data(), old.data()));
    highest = std::max(highest, numeric_goals.back().Estimate(start.data()));
  }
  if (goal.pdbs.RespectsMutexes(start.data())) {
    const uint32_t distance = goal.pdbs.Distance<false>(start.data(), numeric_goals);
    if (distance >= internal::PatternDatabase::kDeadEnd) return INFINITY;
    highest = std::max(highest, distance * goal.pdbs.unit);
  }
  return highest;
}

// How often each mechanism was at work, so that the test cannot pass by avoiding them.
struct Coverage {
  void Note(const PreparedGoal& goal) {
    const internal::Problem& problem = internal::PreparedGoalData::Of(goal)->problem;
    const internal::PdbCollection& pdbs = internal::PreparedGoalData::Of(goal)->pdbs;
    dropped_actions += problem.task.operator_count() < goal.domain().action_count();
    dropped_facts += problem.task.relevance().facts.size() < goal.domain().schema().fact_count();
    several_tables += pdbs.databases.size() > 1;
    policy += !internal::PreparedGoalData::Of(goal)->policy.empty();
    groups += !pdbs.groups.empty();
    numeric_goals += !problem.numeric_goals.empty();
    for (const internal::PatternDatabase& pdb : pdbs.databases) {
      for (const auto& term : pdb.wide_terms) relative_tables += term.numeric_goal.has_value();
    }
  }
  void Note(const PreparedGoal& goal, const RandomProblem& problem, const Plan& plan,
            bool compared) {
    near_overflow += !internal::PreparedGoalData::Of(goal)->problem.task.Admits(problem.start);
    plans += compared && !plan.steps.empty();
    unreachable += compared && plan.status == PlanStatus::kUnreachable;
    for (const Step& step : plan.steps) jumps += step.times > 300 && IsShortEnoughToReplay(plan);
  }

  int plans = 0;
  int unreachable = 0;
  int dropped_actions = 0;
  int dropped_facts = 0;
  int several_tables = 0;
  int policy = 0;
  int groups = 0;
  int numeric_goals = 0;
  int relative_tables = 0;
  int near_overflow = 0;
  int jumps = 0;
};

Coverage CheckRandomDomains(DomainKind kind, int seeds = SeedCount()) {
  Coverage coverage;
  for (int seed = 0; seed < seeds && !testing::Test::HasFailure(); ++seed) {
    const Domain domain = RandomDomain(kind, seed);
    // Little room makes for several small PDBs.
    Planner prepared(domain, {.table_bytes = seed % 2 == 0 ? 16'000U : 200'000U,
                              .effort = seed % 3 == 0 ? 300 : 1500});
    Planner unprepared(domain, {.effort = 0});
    const PreparedGoal& goal = prepared.prepared().goal(kGoal);
    coverage.Note(goal);
    for (int round = 0; round < kProblemsPerDomain; ++round) {
      SCOPED_TRACE("seed " + std::to_string(seed) + ", round " + std::to_string(round));
      const RandomProblem problem(domain, seed * kProblemsPerDomain + round);
      const std::optional<double> cheapest = problem.CheapestCost();
      if (cheapest && !internal::PreparedGoalData::Of(goal)->problem.task.goal().impossible) {
        EXPECT_LE(HighestEstimate(*internal::PreparedGoalData::Of(goal), problem),
                  *cheapest + Tolerance(*cheapest));
      }

      const auto mode = static_cast<Mode>(round % 3);
      Request request = problem.request(mode);
      if (!cheapest) request.budget.expansions = 3000;
      Plan plan;
      unprepared.Find(problem.start, kGoal, plan, request);
      ExpectRight(problem, plan, mode, cheapest);
      internal::FindOnce(domain, problem.start, goal.goal(), plan, request);
      ExpectRight(problem, plan, mode, cheapest);
      prepared.Find(problem.start, kGoal, plan, request);
      ExpectRight(problem, plan, mode, cheapest);
      EXPECT_LE(plan.expanded, request.budget.expansions);
      coverage.Note(goal, problem, plan, cheapest.has_value());

      Plan sliced;
      prepared.Start(problem.start, kGoal, request);
      for (int slice = 0; prepared.Resume(slice % 7, sliced) == PlanStatus::kSearching;) ++slice;
      EXPECT_EQ(sliced, plan);
    }
  }
  EXPECT_GT(coverage.plans, 50);
  EXPECT_GT(coverage.unreachable, 5);
  EXPECT_GT(coverage.dropped_actions, 5);
  EXPECT_GT(coverage.dropped_facts, 10);
  return coverage;
}

TEST(PlannerProperty, AgreesOnTheWholeExpressionLanguage) {
  EXPECT_GT(CheckRandomDomains(DomainKind::kExpressions, 4 * SeedCount()).policy, 10);
}

TEST(PlannerProperty, AgreesWhenTablesShareCosts) {
  EXPECT_GT(CheckRandomDomains(DomainKind::kChores).several_tables, 10);
}

TEST(PlannerProperty, AgreesWhenTablesSeeOnlyPartOfTheState) {
  CheckRandomDomains(DomainKind::kPlain);
}

TEST(PlannerProperty, AgreesOnGroupsOfFlagsEvenWhenTheStartBreaksThem) {
  EXPECT_GT(CheckRandomDomains(DomainKind::kPlaces).groups, 10);
}

TEST(PlannerProperty, AgreesOnLongRunsAndCountersNearOverflow) {
  const Coverage coverage = CheckRandomDomains(DomainKind::kCounters);
  EXPECT_GT(coverage.numeric_goals, 10);
  EXPECT_GT(coverage.relative_tables, 2);
  EXPECT_GT(coverage.near_overflow, 5);
  EXPECT_GT(coverage.jumps, 0);
}

}  // namespace
}  // namespace goap
