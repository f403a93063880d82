#ifndef GOAP_PLANNER_SRC_SEARCH_PREPARED_GOAL_DATA_H_
#define GOAP_PLANNER_SRC_SEARCH_PREPARED_GOAL_DATA_H_

#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "goap/prepared.h"
#include "planner/src/heuristics/lm_cut.h"
#include "planner/src/heuristics/numeric_goal.h"
#include "planner/src/pattern_db/pattern_database.h"
#include "planner/src/search/policy.h"
#include "planner/src/task/rule.h"
#include "planner/src/task/task.h"

namespace goap::internal::inline planner {

// A task with what its heuristics need.
struct Problem {
  Problem(const Rules& rules, std::span<const Expr> wants, std::span<const FactId> cost_reads,
          Counters counters);

  // Each replaces the tables. The second tries both divisions, each with the whole allowance, and
  // settles on one. The allowance is left with what it has after the effort of both.
  void Prepare(const State& start, Starts starts, Allowance& allowance);
  void PrepareBothWays(const State& start, Starts starts, Allowance& allowance);
  size_t table_bytes() const { return tables.bytes() + routes.bytes(); }

  Task task;
  Relaxation relaxation;
  std::vector<Quota> quotas;
  Division division = Division::kJoint;
  Tables tables;
  Routes routes;
};

struct PreparedGoalData {
  static const std::shared_ptr<const PreparedGoalData>& Of(const PreparedGoal& goal) {
    return goal.data_;
  }
  static PreparedGoal Wrap(std::shared_ptr<const PreparedGoalData> data) {
    return PreparedGoal(std::move(data));
  }

  PreparedGoalData(std::shared_ptr<const Rules> all_rules, std::vector<Expr> conditions,
                   std::span<const FactId> cost_reads);

  std::shared_ptr<const Rules> rules;
  std::vector<Expr> wants;
  // For all but rare requests. Those get a problem of their own, without tables.
  Problem problem;
  // What can matter from any start, even one with a counter about to overflow.
  Relevance relevance;
  // Whether plans might hold long runs of one action.
  bool has_runs = false;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_SEARCH_PREPARED_GOAL_DATA_H_
