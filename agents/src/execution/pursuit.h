#ifndef GOAP_AGENTS_SRC_EXECUTION_PURSUIT_H_
#define GOAP_AGENTS_SRC_EXECUTION_PURSUIT_H_

#include <cstdint>

#include "agents/src/data/agent_data.h"

// Adopting a goal, planning for it and dropping it.

namespace goap::internal::inline agents {

// Finds a pursuit that is not in use, or adds one, and returns its place.
uint32_t AcquirePursuit(AgentData& agent, const PursuitOwner& owner);
Pursuit& PursuitAt(AgentData& agent, uint32_t place);
// Stops whatever it does, and frees it for another run.
void ReleasePursuit(AgentData& agent, Pursuit& pursuit, Reason reason);

// If the goal has a plan that can start, makes it the pursuit's in place of whatever it had, and
// returns true. So does a search that has to wait, which changes nothing.
bool AdoptGoal(AgentData& agent, Pursuit& pursuit, const GoalInfo& goal, double priority,
               Reason reason);

// Lets go of a goal that is met, canceled or no longer to be kept, and returns `kSucceeded` or the
// reason. Returns `kNone` if the goal goes on.
Reason EndIfOver(AgentData& agent, Pursuit& pursuit);

// Between steps: keeps the plan if it still holds and no cheaper one is found, or else makes a new
// one. If there is none, drops the goal and returns false. A search that has to wait changes
// nothing.
bool MaintainPlan(AgentData& agent, Pursuit& pursuit);

// For a goal that has failed at the very instant at which it was taken up: gives the pursuit back
// what it had before, with the progress of its step.
void ResumeDisplaced(AgentData& agent, Pursuit& pursuit);

// Does nothing if there is no goal.
void DropGoal(AgentData& agent, Pursuit& pursuit, Reason reason, BrokenCondition broken = {});

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_EXECUTION_PURSUIT_H_
