#ifndef GOAP_AGENTS_SRC_SAVE_FIELDS_H_
#define GOAP_AGENTS_SRC_SAVE_FIELDS_H_

#include <optional>

#include "agents/src/data/agent_data.h"
#include "goap/archive.h"
#include "goap/record.h"

// What several parts of a save have in common.

namespace goap::internal::inline agents {

// Saves or restores it, as the archive says.
void PersistWake(const AgentData& agent, Alarm& alarm, Archive& archive);

// A fact's value. A choice's is the name of its option.
Record::Entry SaveFact(const State& state, FactId fact);

// Under "goal" by name, or under "order" by number.
void SaveGoal(const AgentData& agent, const GoalInfo& goal, Archive& archive);

// A big number is text if no double holds it.
Record SaveBig(BigNumber number);
std::optional<BigNumber> ReadBig(const Record& record);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_SAVE_FIELDS_H_
