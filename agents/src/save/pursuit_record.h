#ifndef GOAP_AGENTS_SRC_SAVE_PURSUIT_RECORD_H_
#define GOAP_AGENTS_SRC_SAVE_PURSUIT_RECORD_H_

#include "agents/src/data/agent_data.h"
#include "goap/archive.h"

// The part of a save that holds a goal, the rest of its plan and the running step.

namespace goap::internal::inline agents {

void SavePursuit(AgentData& agent, Pursuit& pursuit, Archive& archive);

// Fills in a pursuit that has just been acquired. Damage refuses the whole save.
void RestorePursuit(AgentData& agent, Pursuit& pursuit, const Archive& part);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_SAVE_PURSUIT_RECORD_H_
