#ifndef GOAP_AGENTS_SRC_CONTEXT_VARIABLES_H_
#define GOAP_AGENTS_SRC_CONTEXT_VARIABLES_H_

#include <cstdint>

#include "agents/src/data/agent_data.h"

// What an agent keeps besides its facts: variables, messages on their way, and cooldowns.

namespace goap::internal::inline agents {

// As `Context::Set`, `Send` and `Command`.
bool SetVariable(AgentData& agent, InputId variable, const Datum& value);
bool QueueMessage(AgentData& agent, InputId channel, const Datum& payload);
bool QueueCommand(AgentData& agent, InputId channel, const Datum& payload);

// Makes the oldest message the one that is arriving, and stores its payload.
void DeliverMessage(AgentData& agent);

// 0 for one that has never started.
Time CooldownEnd(const AgentData& agent, uint64_t key);
void StartCooldown(AgentData& agent, uint64_t key, Time end);

// Gives the variables that the agent `Owns` their start values, and drops its messages and
// cooldowns.
void ResetVariables(AgentData& agent);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_CONTEXT_VARIABLES_H_
