#ifndef GOAP_AGENTS_SRC_CONTEXT_FACULTIES_H_
#define GOAP_AGENTS_SRC_CONTEXT_FACULTIES_H_

#include "agents/src/data/agent_data.h"

// The calls that an agent makes to its type's faculties.

namespace goap::internal::inline agents {

// Updates those that are due.
void UpdateFaculties(AgentData& agent);
// Puts those that do not work offline to rest, or wakes them, as the agent's mode now asks.
void SwitchFaculties(AgentData& agent);

void NotifyEvent(AgentData& agent, const Event& event);
void NotifyTarget(AgentData& agent, ActionId action, const Target& target);
// Finite and at least 0.
double FacultyCost(AgentData& agent, ActionId action);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_CONTEXT_FACULTIES_H_
