#ifndef GOAP_AGENTS_SRC_CONTEXT_OUTSIDE_CHANGES_H_
#define GOAP_AGENTS_SRC_CONTEXT_OUTSIDE_CHANGES_H_

#include <cstdint>
#include <optional>

#include "agents/src/data/agent_data.h"
#include "worldstate/internal/packing.h"

// Counts the changes of facts that a plan did not make itself. They tell when to look for a cheaper
// plan.

namespace goap::internal::inline agents {

// Which way a fact moves, and by how much. Any change of a flag or a choice has the size 1.
struct Movement {
  bool higher;
  double size;
};
Movement MovementOf(const Field& field, Scalar before, Scalar after);

// Whether a rise of the fact, or else a fall, might make another plan for the goal cheaper.
bool MightImprovePlan(const AgentData& agent, const Pursuit& pursuit, FactId fact, bool higher);

// Null if the fact has had none.
OutsideChanges* FindOutsideChanges(const Pursuit& pursuit, FactId fact);

// By how much the pursuit's open wait expects the fact to change, if it expects anything of it.
std::optional<double> ExpectedChange(const AgentData& agent, const Pursuit& pursuit, FactId fact);

// Call it before the fact gets the new value in so many equal steps, unless that is by the
// pursuit's own effects.
void NoteOutsideChange(AgentData& agent, Pursuit& pursuit, FactId fact, Scalar value,
                       int64_t times);
// The same for all in the group's log from that place on, before the member gets their values.
void NoteLoggedChanges(AgentData& member, Pursuit& pursuit, size_t from);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_CONTEXT_OUTSIDE_CHANGES_H_
