#ifndef GOAP_AGENTS_SRC_EXECUTION_RESET_H_
#define GOAP_AGENTS_SRC_EXECUTION_RESET_H_

#include <span>

#include "agents/src/data/agent_data.h"

namespace goap::internal::inline agents {

// Stops the root behavior. It starts again with the next advance.
void StopRoot(AgentData& agent);

// As `Agent::Reset`, for the facts and variables that the agent `Owns`.
void Reset(AgentData& agent, std::span<const FactId> keep);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_EXECUTION_RESET_H_
