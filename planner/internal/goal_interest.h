#ifndef GOAP_PLANNER_INTERNAL_GOAL_INTEREST_H_
#define GOAP_PLANNER_INTERNAL_GOAL_INTEREST_H_

#include "goap/prepared.h"

namespace goap::internal::inline planner {

// Whether a higher value of the fact, or else a lower one, might make a plan for the goal cheaper.
// Flags and options are ordered by their bits. What the plans foresee of timers is no news.
bool MightHelp(const PreparedGoal& goal, FactId fact, bool higher);

// Whether the fact makes any difference to its plans, unless that is a counter about to overflow.
bool Matters(const PreparedGoal& goal, FactId fact);

// Whether its plans are made and checked by a `Simulation`.
bool IsSimulated(const PreparedGoal& goal);

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_INTERNAL_GOAL_INTEREST_H_
