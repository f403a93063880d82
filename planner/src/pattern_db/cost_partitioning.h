#ifndef GOAP_PLANNER_SRC_PATTERN_DB_COST_PARTITIONING_H_
#define GOAP_PLANNER_SRC_PATTERN_DB_COST_PARTITIONING_H_

#include <span>

#include "goap/state.h"
#include "planner/src/heuristics/numeric_goal.h"
#include "planner/src/pattern_db/build_options.h"
#include "planner/src/pattern_db/pattern_database.h"
#include "planner/src/task/task.h"

namespace goap::internal::inline planner {

// Takes what it spends out of `budget`.
PdbCollection BuildPdbCollection(const Task& task, std::span<const NumericGoal> numeric_goals,
                                 const State& start, StartStates starts, GoalSplit split,
                                 BuildBudget& budget);

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_PATTERN_DB_COST_PARTITIONING_H_
