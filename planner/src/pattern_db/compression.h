#ifndef GOAP_PLANNER_SRC_PATTERN_DB_COMPRESSION_H_
#define GOAP_PLANNER_SRC_PATTERN_DB_COMPRESSION_H_

#include <cstddef>

#include "planner/src/pattern_db/goal_distances.h"
#include "planner/src/pattern_db/pattern_database.h"

namespace goap::internal::inline planner {

// Stores solved distances compactly, indexed by the task's packed states.
PatternDatabase Compress(const Task& task, const FiniteDomainTask& fdr,
                         const Projection& projection, const GoalDistances& distances);

// The test that a packed state respects the group of flags on that variable.
PdbCollection::MutexMask MaskOf(const Task& task, const FiniteDomainTask::Variable& var);

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_PATTERN_DB_COMPRESSION_H_
