#ifndef GOAP_AGENTS_SRC_SAVE_DRIVE_RECORD_H_
#define GOAP_AGENTS_SRC_SAVE_DRIVE_RECORD_H_

#include "agents/src/data/agent_data.h"
#include "agents/src/save/save_reader.h"
#include "goap/archive.h"
#include "goap/record.h"

// The flows and the changing periods that an agent `Owns`.
namespace goap::internal::inline agents {

void SaveDrive(const AgentData& agent, Record& record);
// After the facts and the clock. A course that no longer fits the rules or its fact's value starts
// anew from that value.
void ReadDrive(AgentData& agent, Archive& archive, const SaveReader& reader);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_SAVE_DRIVE_RECORD_H_
