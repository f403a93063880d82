#include "planner/src/preparation/prepared_goal_data.h"

#include <algorithm>
#include <utility>

namespace goap::internal::inline planner {

PreparedGoalData::PreparedGoalData(std::shared_ptr<const Rules> all_rules, Goal definition,
                                   std::span<const FactId> cost_reads)
    : rules(std::move(all_rules)),
      goal(Completed(std::move(definition))),
      problem(*rules, goal, cost_reads, Counters::kHaveHeadroom),
      relevance(*rules, problem.task.goal(), cost_reads, Counters::kMayOverflow) {
  const Relevance& usual = problem.task.relevance();
  // Only a simulation takes long runs of big numbers.
  const bool has_big = std::ranges::any_of(
      usual.facts, [&](FactId fact) { return domain().schema()[fact].type() == Type::kBig; });
  simulated = usual.has_flows || usual.has_draws || has_big || goal.minimize == Minimize::kTime;
  if (simulated || EconomyTask::HasRuns(domain(), usual.actions, goal.wants)) {
    economy.emplace(*rules, goal, relevance);
  }
}

}  // namespace goap::internal::inline planner
