#ifndef GOAP_AGENTS_SRC_CONTEXT_VARIABLES_H_
#define GOAP_AGENTS_SRC_CONTEXT_VARIABLES_H_

#include <cstdint>
#include <optional>

#include "agents/src/data/agent_data.h"

// What an agent keeps besides its facts: variables, messages on their way, and cooldowns.

namespace goap::internal::inline agents {

// As `Context::Set`, `Send` and `Command`.
bool SetVariable(AgentData& agent, InputId variable, const Datum& value);
bool Post(AgentData& agent, InputId channel, const Datum& payload);
bool Issue(AgentData& agent, InputId channel, const Datum& payload);

inline bool HasMail(const AgentData& agent) { return agent.extras && !agent.extras->mail.empty(); }
// Makes the oldest message the one that is arriving.
void Deliver(AgentData& agent);

// 0 for one that has never started.
Time CooldownEnd(const AgentData& agent, uint64_t key);
void StartCooldown(AgentData& agent, uint64_t key, Time end);

// A goal's `when` and priority, which may read variables. A goal whose priority has no value is not
// taken up.
bool IsAllowed(const AgentData& agent, const Goal& goal);
std::optional<double> PriorityOf(const AgentData& agent, const GoalInfo& info);

// Wakes nobody, so it is for agents that are being set up.
void CopyVariables(const AgentData& from, AgentData& to, bool shared_only);
// A member resets and saves its own, a group's commons the shared ones, and an agent on its own, or
// saved alone, both.
void ResetVariables(AgentData& agent);
void SaveVariables(const AgentData& agent, bool alone, Record& record);
void ReadVariables(AgentData& agent, Archive& archive, Restoration& restoration);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_CONTEXT_VARIABLES_H_
