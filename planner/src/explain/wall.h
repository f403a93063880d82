#ifndef GOAP_PLANNER_SRC_EXPLAIN_WALL_H_
#define GOAP_PLANNER_SRC_EXPLAIN_WALL_H_

#include <vector>

#include "goap/explain.h"

namespace goap::internal::inline planner {

// Plays the direct way to a goal until that gets no further, and says which number it leaves short
// and what keeps each helpful action from going on. Empty unless it is a number that stops.
std::vector<Cause> FindWall(const Domain& domain, const State& start, const Goal& goal,
                            const Request& request);

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_EXPLAIN_WALL_H_
