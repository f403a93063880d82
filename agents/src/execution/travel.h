#ifndef GOAP_AGENTS_SRC_EXECUTION_TRAVEL_H_
#define GOAP_AGENTS_SRC_EXECUTION_TRAVEL_H_

#include "agents/src/data/agent_data.h"

// A step's way to its target. Online the mover is called in every frame. Offline it is called when
// the walk can at the earliest be over, with all the time since.

namespace goap::internal::inline agents {

// Covers the time since the last update. Returns `kSucceeded` on arriving, `kNone` while the
// journey goes on, or why it has failed.
Reason Travel(AgentData& agent, Pursuit& pursuit);

// Gives the journey up, where it has got to by now.
void EndJourney(AgentData& agent, Pursuit& pursuit);

// Whether the step's effects have all come about while it was on its way.
bool IsNeedless(AgentData& agent, const Pursuit& pursuit);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_EXECUTION_TRAVEL_H_
