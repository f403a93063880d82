#ifndef GOAP_PLANNER_SRC_PREPARATION_PREPARED_GOAL_DATA_H_
#define GOAP_PLANNER_SRC_PREPARATION_PREPARED_GOAL_DATA_H_

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "goap/prepared.h"
#include "planner/src/economy/economy_task.h"
#include "planner/src/preparation/table_ladder.h"
#include "planner/src/search/policy.h"
#include "planner/src/search/problem.h"
#include "planner/src/task/rule.h"

namespace goap::internal::inline planner {

struct PreparedGoalData {
  static const std::shared_ptr<const PreparedGoalData>& Of(const PreparedGoal& goal) {
    return goal.data_;
  }
  static PreparedGoal Wrap(std::shared_ptr<const PreparedGoalData> data) {
    return PreparedGoal(std::move(data));
  }

  // It has no tables yet.
  PreparedGoalData(std::shared_ptr<const Rules> all_rules, Goal definition,
                   std::span<const FactId> cost_reads);

  const Domain& domain() const { return rules->domain(); }
  size_t table_bytes() const {
    return pdbs.bytes() + policy.bytes() + (ladder ? ladder->bytes() : 0);
  }

  std::shared_ptr<const Rules> rules;
  Goal goal;
  // For all but rare requests. Those get a problem of their own, without tables.
  Problem problem;
  PdbCollection pdbs;
  Policy policy;
  // Only if nothing was prepared beforehand.
  std::optional<TableLadder> ladder;
  // What can matter from any start, even one with a counter about to overflow.
  Relevance relevance;
  // Whether time or chance has a part in its plans, so that only playing them can find them.
  bool simulated = false;
  // The same for routes, whose search can add up durations as it does costs.
  bool needs_playing = false;
  // Set if it is `simulated`, or if its plans might hold long runs of one action.
  std::optional<EconomyTask> economy;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_PREPARATION_PREPARED_GOAL_DATA_H_
