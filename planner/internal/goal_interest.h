#ifndef GOAP_PLANNER_INTERNAL_GOAL_INTEREST_H_
#define GOAP_PLANNER_INTERNAL_GOAL_INTEREST_H_

#include "goap/prepared.h"

namespace goap::internal::inline planner {

// Whether a higher value of the fact, or else a lower one, might make a plan for the goal cheaper.
// Flags and options are ordered by their bits.
bool MightHelp(const PreparedGoal& goal, FactId fact, bool higher);

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_INTERNAL_GOAL_INTEREST_H_
