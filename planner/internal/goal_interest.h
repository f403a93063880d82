#ifndef GOAP_PLANNER_INTERNAL_GOAL_INTEREST_H_
#define GOAP_PLANNER_INTERNAL_GOAL_INTEREST_H_

#include <vector>

#include "goap/prepared.h"

namespace goap::internal::inline planner {

// Whether a higher value of the fact, or else a lower one, might make a plan for the goal cheaper.
// Flags and options are ordered by their bits. What the plans foresee of timers is no news.
bool MightHelp(const PreparedGoal& goal, FactId fact, bool higher);

// Whether the fact makes any difference to its plans, unless that is a counter about to overflow.
bool Matters(const PreparedGoal& goal, FactId fact);

// Whether its plans are made and checked by a `Simulation`.
bool IsSimulated(const PreparedGoal& goal);
// Whether that is for more than adding up durations. Its plans then get their targets only
// afterwards.
bool NeedsPlaying(const PreparedGoal& goal);

// Prepares goals whose wants may read an object's facts, for `UseSubject`. They are not checked.
std::vector<PreparedGoal> PrepareForSubjects(const Domain& domain, std::vector<Goal> goals);

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_INTERNAL_GOAL_INTEREST_H_
