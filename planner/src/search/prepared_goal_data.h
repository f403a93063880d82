#ifndef GOAP_PLANNER_SRC_SEARCH_PREPARED_GOAL_DATA_H_
#define GOAP_PLANNER_SRC_SEARCH_PREPARED_GOAL_DATA_H_

#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "goap/prepared.h"
#include "planner/src/pattern_db/build_options.h"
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

  PreparedGoalData(std::shared_ptr<const Rules> all_rules, std::vector<Expr> conditions,
                   std::span<const FactId> cost_reads);

  // Each replaces the PDBs. The second tries both splits, each with the whole budget, and
  // settles on one. The budget is left with what it has after the effort of both.
  void Prepare(const State& start, StartStates starts, BuildBudget& budget);
  void PrepareWithBestSplit(const State& start, StartStates starts, BuildBudget& budget);
  size_t table_bytes() const { return problem.pdbs.bytes() + policy.bytes(); }

  std::shared_ptr<const Rules> rules;
  std::vector<Expr> wants;
  // For all but rare requests. Those get a problem of their own, without PDBs.
  Problem problem;
  Policy policy;
  GoalSplit split = GoalSplit::kJoint;
  // What can matter from any start, even one with a counter about to overflow.
  Relevance relevance;
  // Whether plans might hold long runs of one action.
  bool has_runs = false;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_SEARCH_PREPARED_GOAL_DATA_H_
