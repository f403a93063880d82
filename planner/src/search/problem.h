#ifndef GOAP_PLANNER_SRC_SEARCH_PROBLEM_H_
#define GOAP_PLANNER_SRC_SEARCH_PROBLEM_H_

#include <span>
#include <vector>

#include "planner/src/heuristics/delete_relaxation.h"
#include "planner/src/heuristics/numeric_goal.h"
#include "planner/src/task/rule.h"
#include "planner/src/task/task.h"

namespace goap::internal::inline planner {

// A task with what its heuristics need, apart from PDBs.
struct Problem {
  Problem(const Rules& rules, const Goal& goal, std::span<const FactId> cost_reads,
          Counters counters)
      : task(rules, rules.CompileGoal(goal), cost_reads, counters),
        relaxation(task),
        numeric_goals(NumericGoal::FindAll(task, goal.wants)) {}

  Task task;
  DeleteRelaxation relaxation;
  std::vector<NumericGoal> numeric_goals;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_SEARCH_PROBLEM_H_
