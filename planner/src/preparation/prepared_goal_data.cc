#include "planner/src/preparation/prepared_goal_data.h"

#include <algorithm>
#include <utility>

#include "planner/src/economy/investment_search.h"

namespace goap::internal::inline planner {

PreparedGoalData::PreparedGoalData(std::shared_ptr<const Rules> all_rules,
                                   std::vector<Expr> conditions, std::span<const FactId> cost_reads)
    : rules(std::move(all_rules)),
      wants(std::move(conditions)),
      problem(*rules, wants, cost_reads, Counters::kHaveHeadroom),
      relevance(*rules, problem.task.goal(), cost_reads, Counters::kMayOverflow),
      has_runs(InvestmentSearch::Suits(rules->domain(), problem.task.relevance().actions, wants)) {
  const Relevance& usual = problem.task.relevance();
  // Only a simulation takes long runs of big numbers.
  const bool has_big = std::ranges::any_of(
      usual.facts, [&](FactId fact) { return domain().schema()[fact].type() == Type::kBig; });
  if (usual.has_flows || usual.has_draws || has_big) simulated.emplace(*rules, wants, relevance);
}

}  // namespace goap::internal::inline planner
