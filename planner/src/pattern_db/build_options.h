#ifndef GOAP_PLANNER_SRC_PATTERN_DB_BUILD_OPTIONS_H_
#define GOAP_PLANNER_SRC_PATTERN_DB_BUILD_OPTIONS_H_

#include <cstddef>
#include <cstdint>

namespace goap::internal::inline planner {

// What building may spend. See `PrepareOptions`.
struct BuildBudget {
  size_t bytes = 0;
  int64_t effort = 0;
};

// Which starts the PDBs should be good for.
enum class StartStates : uint8_t {
  kAny,       // Like the given one, with any facts changed.
  kOnlyThis,  // The given one and what follows from it.
};

// How a goal's wants are divided among its PDBs.
enum class GoalSplit : uint8_t {
  kJoint,     // A PDB takes on as many as it can. Best when they compete for the same facts.
  kSeparate,  // Each has its own. Best when each has a long chain of its own.
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_PATTERN_DB_BUILD_OPTIONS_H_
