#include "planner/src/portfolio/special_problems.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

namespace goap::internal::inline planner {

const Problem& SpecialProblems::For(const PreparedGoal& prepared, const State& start,
                                    const Request& request) {
  constexpr size_t kMostEntries = 16;
  const std::shared_ptr<const PreparedGoalData>& goal = PreparedGoalData::Of(prepared);
  const std::vector<uint8_t>& interests = goal->problem.task.relevance().interests;
  bool fits = goal->problem.task.Admits(start);
  cost_reads_.clear();
  for (const CostCallback& callback : request.cost_callbacks) {
    for (const FactId fact : callback.reads) {
      if (Index(fact) >= interests.size()) continue;
      cost_reads_.push_back(fact);
      const bool matters = std::ranges::binary_search(goal->relevance.actions, callback.action);
      if (matters && interests[Index(fact)] != kExact) fits = false;
    }
  }
  if (fits) return goal->problem;

  std::ranges::sort(cost_reads_);
  cost_reads_.erase(std::unique(cost_reads_.begin(), cost_reads_.end()), cost_reads_.end());
  for (const Entry& special : entries_) {
    if (special.goal == goal && special.cost_reads == cost_reads_) return *special.problem;
  }
  if (entries_.size() == kMostEntries) {
    entries_.erase(entries_.begin());
  }
  entries_.push_back({goal, cost_reads_,
                      std::make_unique<const Problem>(*goal->rules, goal->goal, cost_reads_,
                                                      Counters::kMayOverflow)});
  return *entries_.back().problem;
}

}  // namespace goap::internal::inline planner
