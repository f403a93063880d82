#ifndef GOAP_AGENTS_SRC_SAVE_ROUTE_RECORD_H_
#define GOAP_AGENTS_SRC_SAVE_ROUTE_RECORD_H_

#include "agents/src/data/agent_data.h"
#include "agents/src/save/save_reader.h"
#include "goap/archive.h"

namespace goap::internal::inline agents {

// An agent's promises, and the objects that it remembers. Reading them publishes the promises.
void SaveRoute(const AgentData& agent, Record& record);
void ReadRoute(AgentData& agent, Archive& archive, SaveReader& reader);

// What makes an order a share of a job. One whose job is gone is over.
void SaveShare(const AgentData& agent, const GoalInfo& order, Archive& archive);
void ReadShare(const AgentData& agent, GoalInfo& order, Archive& archive, SaveReader& reader);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_SAVE_ROUTE_RECORD_H_
