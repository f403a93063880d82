#ifndef GOAP_AGENTS_SRC_CONTEXT_OUTCOMES_H_
#define GOAP_AGENTS_SRC_CONTEXT_OUTCOMES_H_

#include <span>
#include <vector>

#include "agents/src/data/agent_data.h"

// Drawing an action's outcomes. A chance takes one number from the stream unless it is certain, and
// then each `random` of its effects takes one, in the order in which they are written.
namespace goap::internal::inline agents {

inline bool Happens(double chance, Random& random) {
  return chance >= 1 || (chance > 0 && random.Chance(chance));
}

// Returns whether it happens and its effects can apply, and then gives the value that each stores.
bool DrawOutcome(const OutcomeInfo& outcome, bool offline, const State& facts, Random& random,
                 std::vector<Scalar>& results);

void ApplyOutcomes(AgentData& agent, std::span<const OutcomeInfo> outcomes, bool offline,
                   const Pursuit* plan);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_CONTEXT_OUTCOMES_H_
