#ifndef GOAP_AGENTS_SRC_EXECUTION_WAITS_H_
#define GOAP_AGENTS_SRC_EXECUTION_WAITS_H_

#include "agents/src/data/agent_data.h"

// Steps that have `expects`. An action whose steps wait and wait, and get none of what they expect,
// backs off, so that the goals that might unblock it get a turn.

namespace goap::internal::inline agents {

// Call it as the first step of the plan starts. Does nothing unless that has `expects`.
void BeginWait(const AgentData& agent, Pursuit& pursuit);
// Call it as that step is completed.
void EndWait(Pursuit& pursuit, Time worked);
// Compares a completed wait with what it expected, and backs off if it was in vain. Call it after
// that instant's timers. `enough` says that the plan holds, or the goal is met.
void JudgeWait(AgentData& agent, Pursuit& pursuit, bool enough);

// Whether one has just ended that began with a plan that held, and has left the facts just as that
// expected.
bool WentAsExpected(const AgentData& agent, const Pursuit& pursuit);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_EXECUTION_WAITS_H_
