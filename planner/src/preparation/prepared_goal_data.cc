#include "planner/src/preparation/prepared_goal_data.h"

#include <utility>

#include "planner/src/economy/investment_search.h"

namespace goap::internal::inline planner {

PreparedGoalData::PreparedGoalData(std::shared_ptr<const Rules> all_rules,
                                   std::vector<Expr> conditions, std::span<const FactId> cost_reads)
    : rules(std::move(all_rules)),
      wants(std::move(conditions)),
      problem(*rules, wants, cost_reads, Counters::kHaveHeadroom),
      relevance(*rules, problem.task.goal(), cost_reads, Counters::kMayOverflow),
      has_runs(InvestmentSearch::Suits(rules->domain(), problem.task.relevance().actions, wants)) {}

}  // namespace goap::internal::inline planner
