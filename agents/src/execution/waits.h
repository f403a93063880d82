#ifndef GOAP_AGENTS_SRC_EXECUTION_WAITS_H_
#define GOAP_AGENTS_SRC_EXECUTION_WAITS_H_

#include <optional>

#include "agents/src/data/agent_data.h"

// Steps that have `expects`. An action whose steps wait and wait, and get none of what they expect,
// backs off, so that the goals that might unblock it get a turn.

namespace goap::internal::inline agents {

// As the first step of the plan starts from `facts`. Does nothing unless it has `expects`.
void BeginWait(const AgentData& agent, Pursuit& pursuit, const State& facts);
// As it lands.
void EndWait(Pursuit& pursuit, Time worked);
// After the timers of that instant. `enough` says that the plan holds, or the goal is met.
void JudgeWait(AgentData& agent, Pursuit& pursuit, bool enough);

// The wait that is running or has yet to be judged, or null.
const Wait* OpenWait(const Pursuit& pursuit);
// By how much that wait expects the fact to change, if it expects anything of it.
std::optional<double> ExpectedChange(const AgentData& agent, const Pursuit& pursuit, FactId fact);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_EXECUTION_WAITS_H_
