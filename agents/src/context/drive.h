#ifndef GOAP_AGENTS_SRC_CONTEXT_DRIVE_H_
#define GOAP_AGENTS_SRC_CONTEXT_DRIVE_H_

#include <cstdint>
#include <vector>

#include "actions/internal/simulation.h"
#include "agents/src/data/team.h"

// Keeps a team's flows and changing periods in step with its facts. All but `SimulationOf` are for
// agents that have a `Drive`.
namespace goap::internal::inline agents {

// Call it when an instant has been played out. It starts anew the courses that have to, and finds
// each drive's next event.
void UpdateDrives(Team team);

// For a member whose pause ends, while its group's flows have gone on.
void RejoinFlows(AgentData& member);

// Call it as an instant begins. Wakes the agent if a condition turns at it.
void WakeAtTurn(AgentData& agent);

// Whether one of the agent's timers whose periods change is due. The second appends them, by index,
// and notes that they have fired.
bool HasVariableTimerDue(const AgentData& agent);
void TakeVariableTimers(AgentData& agent, std::vector<uint32_t>& due);

// When that timer next fires, if the facts change only by flowing. The drive must be up to date.
Time NextVariableFiring(const AgentData& clock, uint32_t timer);

// Other members go on adding to shared rates what they add now.
Clockwork ClockworkOf(const AgentData& agent);
inline Simulation SimulationOf(const AgentData& agent, Foresight foresight) {
  return {agent.type().domain(), agent.facts, ClockworkOf(agent), foresight};
}

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_CONTEXT_DRIVE_H_
