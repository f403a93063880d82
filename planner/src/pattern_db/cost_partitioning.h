#ifndef GOAP_PLANNER_SRC_PATTERN_DB_COST_PARTITIONING_H_
#define GOAP_PLANNER_SRC_PATTERN_DB_COST_PARTITIONING_H_

#include <span>

#include "goap/state.h"
#include "planner/src/heuristics/numeric_goal.h"
#include "planner/src/pattern_db/build_options.h"
#include "planner/src/pattern_db/pattern_database.h"
#include "planner/src/task/task.h"

namespace goap::internal::inline planner {

// Takes what it spends out of `allowance`.
Tables BuildTables(const Task& task, std::span<const Quota> quotas, const State& start,
                   Starts starts, Division division, Allowance& allowance);

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_PATTERN_DB_COST_PARTITIONING_H_
