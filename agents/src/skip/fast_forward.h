#ifndef GOAP_AGENTS_SRC_SKIP_FAST_FORWARD_H_
#define GOAP_AGENTS_SRC_SKIP_FAST_FORWARD_H_

#include <optional>

#include "agents/src/skip/situation.h"

// Skips for an agent that is in no group. They play its future on the planner's `Simulation`, for
// as long as all that its decisions read keeps its value. Each is of at most `limit`.
namespace goap::internal::inline agents {

// Over passes of the loop that its plan is in, or over repeats in a plan that is simulated.
std::optional<Skip> SkipPasses(AgentData& agent, Time limit);

// Over firings of timers, with or without a closed form, while it is idle or in the middle of a
// step or a wait.
std::optional<Skip> SkipFirings(AgentData& agent, Time limit);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_SKIP_FAST_FORWARD_H_
