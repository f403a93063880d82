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
      has_runs(RunSearch::Suits(rules->domain(), problem.task.relevance().actions, wants)) {}

void PreparedGoalData::Prepare(const State& start, Starts starts, Allowance& allowance) {
  problem.tables = BuildTables(problem.task, problem.quotas, start, starts, division, allowance);
  routes = {};
  if (problem.tables.empty() || problem.task.reads_old()) return;
  if (starts == Starts::kAny) routes = Routes(problem, start, allowance.bytes);
  // The tables know better than a quota on a fact with so few values.
  std::erase_if(problem.quotas,
                [&](const Quota& quota) { return problem.task.field(quota.fact()).mask < 256; });
}

void PreparedGoalData::PrepareBothWays(const State& start, Starts starts, Allowance& allowance) {
  // Joint tables gain more from growing, so in a small trial separate ones must win clearly.
  constexpr double kMargin = 1.15;
  Allowance second = allowance;
  const int64_t granted = allowance.effort;
  division = Division::kJoint;
  Prepare(start, starts, allowance);
  if (problem.tables.shortfall == 0 || problem.task.goal().tests.size() < 2) return;
  Tables separate =
      BuildTables(problem.task, problem.quotas, start, starts, Division::kSeparate, second);
  allowance.effort -= granted - second.effort;
  if (separate.strength <= kMargin * problem.tables.strength) return;
  division = Division::kSeparate;
  separate.shortfall = problem.tables.shortfall;
  problem.tables = std::move(separate);
  routes = {};
}

}  // namespace goap::internal::inline planner
