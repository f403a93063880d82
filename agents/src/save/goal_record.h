#ifndef GOAP_AGENTS_SRC_SAVE_GOAL_RECORD_H_
#define GOAP_AGENTS_SRC_SAVE_GOAL_RECORD_H_

#include "agents/src/save/save_reader.h"

// The part of a save that says what there is to plan for and with: orders, goals without a plan,
// back-offs and the checks that the game has set.

namespace goap::internal::inline agents {

void SaveGoals(const AgentData& agent, Record& record);
void ReadGoals(AgentData& agent, Archive& archive, SaveReader& reader);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_SAVE_GOAL_RECORD_H_
