#ifndef GOAP_AGENTS_SRC_EXECUTION_TAPS_H_
#define GOAP_AGENTS_SRC_EXECUTION_TAPS_H_

#include <cstdint>

#include "agents/src/data/agent_data.h"

// Actions that the game applies at once.
namespace goap::internal::inline agents {

// As `Agent::Tap` and `Agent::QuoteTaps`.
int64_t TapAction(AgentData& agent, ActionId action, int64_t times);
Quote QuoteTaps(const AgentData& agent, ActionId action, int64_t times);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_EXECUTION_TAPS_H_
