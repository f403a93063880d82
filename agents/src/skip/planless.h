#ifndef GOAP_AGENTS_SRC_SKIP_PLANLESS_H_
#define GOAP_AGENTS_SRC_SKIP_PLANLESS_H_

#include <cstdint>
#include <span>

#include "agents/src/data/agent_data.h"
#include "agents/src/skip/forecast.h"

// Keeps skips exact for goals without a plan. A search that runs out of budget begins a back-off,
// so a skip may pass over only searches that are known to leave no trace.

namespace goap::internal::inline agents {

// A time up to the limit until which no search would change what the agent knows of such goals.
// `candidates` are those that it would take up if they had a plan.
int64_t NoNewsUntil(const Forecast& forecast, std::span<const PlanlessGoal* const> candidates);

// Takes back the back-offs and the retries of checks that have just begun, for goals that a jump
// would prove to have no plan. A jump does not know whether the searches that it passes over would
// have run out of budget, or had a check fail.
void ExemptHopelessGoals(AgentData& agent);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_SKIP_PLANLESS_H_
