#include "planner/src/search/prepared_goal_data.h"

#include <utility>

#include "planner/src/economy/investment_search.h"
#include "planner/src/pattern_db/cost_partitioning.h"

namespace goap::internal::inline planner {

PreparedGoalData::PreparedGoalData(std::shared_ptr<const Rules> all_rules,
                                   std::vector<Expr> conditions, std::span<const FactId> cost_reads)
    : rules(std::move(all_rules)),
      wants(std::move(conditions)),
      problem(*rules, wants, cost_reads, Counters::kHaveHeadroom),
      relevance(*rules, problem.task.goal(), cost_reads, Counters::kMayOverflow),
      has_runs(InvestmentSearch::Suits(rules->domain(), problem.task.relevance().actions, wants)) {}

void PreparedGoalData::Prepare(const State& start, StartStates starts, BuildBudget& budget) {
  problem.pdbs =
      BuildPdbCollection(problem.task, problem.numeric_goals, start, starts, split, budget);
  policy = {};
  if (problem.pdbs.empty() || problem.task.reads_old()) return;
  if (starts == StartStates::kAny) policy = Policy(problem, start, budget.bytes);
  // The PDBs know better than a numeric goal on a fact with so few values.
  std::erase_if(problem.numeric_goals, [&](const NumericGoal& numeric_goal) {
    return problem.task.field(numeric_goal.fact()).mask < 256;
  });
}

void PreparedGoalData::PrepareWithBestSplit(const State& start, StartStates starts,
                                            BuildBudget& budget) {
  // Joint PDBs gain more from growing, so in a small trial separate ones must win clearly.
  constexpr double kMargin = 1.15;
  BuildBudget second = budget;
  const int64_t granted = budget.effort;
  split = GoalSplit::kJoint;
  Prepare(start, starts, budget);
  if (problem.pdbs.flaw_score == 0 || problem.task.goal().tests.size() < 2) return;
  PdbCollection separate = BuildPdbCollection(problem.task, problem.numeric_goals, start, starts,
                                              GoalSplit::kSeparate, second);
  budget.effort -= granted - second.effort;
  if (separate.heuristic_sum <= kMargin * problem.pdbs.heuristic_sum) return;
  split = GoalSplit::kSeparate;
  separate.flaw_score = problem.pdbs.flaw_score;
  problem.pdbs = std::move(separate);
  policy = {};
}

}  // namespace goap::internal::inline planner
