#ifndef GOAP_AGENTS_SRC_EXECUTION_SIMULATED_PLAN_H_
#define GOAP_AGENTS_SRC_EXECUTION_SIMULATED_PLAN_H_

#include <cstdint>
#include <optional>

#include "agents/src/data/agent_data.h"

// Plans in which time or chance has a part: their waits, and their check, which plays them on the
// simulation that made them. So an undisturbed agent keeps its plan's times to the microsecond.
namespace goap::internal::inline agents {

// How many single steps the check between steps looks ahead. It does not look into a loop.
inline constexpr int64_t kStepsRetimed = 8;

// Begins the wait that the plan begins with, unless it has begun.
void StartWaiting(AgentData& agent, Pursuit& pursuit);
// Ends it, and leaves in the plan what remains of it. Does nothing unless one has begun.
void StopWaiting(const AgentData& agent, Pursuit& pursuit);

// As `PlanHolds`. It also makes the plan begin with the wait that its next step now needs.
bool RetimePlan(AgentData& agent, Pursuit& pursuit);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_EXECUTION_SIMULATED_PLAN_H_
