#ifndef GOAP_AGENTS_SRC_EXECUTION_APPLY_ACTION_H_
#define GOAP_AGENTS_SRC_EXECUTION_APPLY_ACTION_H_

#include "agents/src/data/agent_data.h"

namespace goap::internal::inline agents {

// Applies the action's outcome callback or else its effects and outcomes, for a step of `plan` or,
// if that is null, for a tap. Returns `kSucceeded`, or why nothing changed.
Reason ApplyAction(AgentData& agent, ActionId action, const Target& target, bool offline,
                   const Pursuit* plan = nullptr);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_EXECUTION_APPLY_ACTION_H_
