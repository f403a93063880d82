#ifndef GOAP_AGENTS_SRC_SAVE_VARIABLE_RECORD_H_
#define GOAP_AGENTS_SRC_SAVE_VARIABLE_RECORD_H_

#include "agents/src/save/save_reader.h"

// The part of a save that holds variables, messages on their way and cooldowns.

namespace goap::internal::inline agents {

// Saves those that the agent `Owns`, or all if it is saved `alone`.
void SaveVariables(const AgentData& agent, bool alone, Record& record);
void ReadVariables(AgentData& agent, Archive& archive, SaveReader& reader);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_SAVE_VARIABLE_RECORD_H_
