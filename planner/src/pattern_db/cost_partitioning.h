#ifndef GOAP_PLANNER_SRC_PATTERN_DB_COST_PARTITIONING_H_
#define GOAP_PLANNER_SRC_PATTERN_DB_COST_PARTITIONING_H_

#include <optional>

#include "planner/src/pattern_db/build_options.h"
#include "planner/src/pattern_db/finite_domain_task.h"
#include "planner/src/pattern_db/pattern_database.h"
#include "planner/src/task/coroutine.h"
#include "planner/src/task/task.h"

namespace goap::internal::inline planner {

// A collection with its unit and costs, and no databases yet.
PdbCollection EmptyCollection(const Task& task);

// Without a `split` it tries both, each with the whole budget, and settles on one.
Coroutine<PdbCollection> BuildPdbCollection(const Task& task, const FiniteDomainTask& fdr,
                                            StartStates starts, std::optional<GoalSplit> split,
                                            BuildBudget budget, Work& work);

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_PATTERN_DB_COST_PARTITIONING_H_
