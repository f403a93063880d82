#ifndef GOAP_AGENTS_SRC_EXECUTION_SEARCHES_H_
#define GOAP_AGENTS_SRC_EXECUTION_SEARCHES_H_

#include "agents/src/data/agent_data.h"
#include "goap/event.h"
#include "goap/planner.h"

// An agent's search for a plan, which may be spread over several calls.

namespace goap::internal::inline agents {

struct SearchResult {
  // `kSucceeded` if the runtime now has the plan, and `kNone` if the agent has to wait for it.
  Reason reason = Reason::kNone;
  // When to try again, if there is none.
  Time retry = kNever;
  // Whether the facts or the checks may have changed since the search began.
  bool outdated = false;
  // For `kUnreachable`, as `FactsInProof`.
  FactMask proof = kAllFacts;
  // All that the search took.
  int64_t work = 0;
};

// Whether the goal's plans have their targets, and count their whole walks. Where time or chance
// has a part and no action is `at` an object, each step rather finds the nearest as it starts.
bool PlansRoutes(const AgentData& agent, const GoalInfo& goal);

// Runs the checks and searches, or goes on with the paused search for that goal. Once there is a
// result, the runtime has the search's `costs`.
SearchResult FindPlan(AgentData& agent, const Pursuit& pursuit, const GoalInfo& goal,
                      const State* old);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_EXECUTION_SEARCHES_H_
