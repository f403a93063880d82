#ifndef GOAP_PLANNER_SRC_PATTERN_DB_COMPRESSION_H_
#define GOAP_PLANNER_SRC_PATTERN_DB_COMPRESSION_H_

#include <cstddef>

#include "planner/src/pattern_db/goal_distances.h"
#include "planner/src/pattern_db/pattern_database.h"

namespace goap::internal::inline planner {

// Stores solved distances compactly, indexed by the task's packed states.
Table LayOutTable(const Task& task, const Space& space, const Projection& projection,
                  const Distances& distances);

// The test that a packed state respects the group of flags on that axis.
Tables::Group LayOutGroup(const Task& task, const Space::Axis& axis);

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_PATTERN_DB_COMPRESSION_H_
