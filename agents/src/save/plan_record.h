#ifndef GOAP_AGENTS_SRC_SAVE_PLAN_RECORD_H_
#define GOAP_AGENTS_SRC_SAVE_PLAN_RECORD_H_

#include "agents/src/data/agent_data.h"
#include "agents/src/save/save_reader.h"
#include "goap/archive.h"

namespace goap::internal::inline agents {

// The steps of a plan, under "plan". Without a goal they are read, and left out.
void SaveSteps(const AgentData& agent, const PackedPlan& plan, Record& record);
void ReadSteps(const GoalInfo* goal, PackedPlan& plan, Archive& archive, SaveReader& reader);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_SAVE_PLAN_RECORD_H_
