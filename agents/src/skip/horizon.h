#ifndef GOAP_AGENTS_SRC_SKIP_HORIZON_H_
#define GOAP_AGENTS_SRC_SKIP_HORIZON_H_

#include <cstdint>

#include "agents/src/data/agent_data.h"

namespace goap::internal::inline agents {

// What a skip passes over. Each includes those before it.
enum class Skipped : uint8_t {
  kChanges,    // Changes of facts.
  kSteps,      // The ends and starts of steps.
  kDecisions,  // Searches, and choices of goals.
};

// The first moment at which the agent may run code whose result cannot be foreseen, if those things
// happen meanwhile: a behavior, a walk, a faculty or a check that is tried again. A skip must end
// before that. It is the present if there can be no such skip at all.
Time HorizonOf(const AgentData& agent, Skipped skipped);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_SKIP_HORIZON_H_
