#ifndef GOAP_AGENTS_SRC_EXECUTION_PROMISES_H_
#define GOAP_AGENTS_SRC_EXECUTION_PROMISES_H_

#include <vector>

#include "agents/src/context/agent_surroundings.h"
#include "agents/src/data/agent_data.h"
#include "agents/src/execution/rehearsal.h"

// What an agent's plans are going to do to objects, which others then count on, and the places that
// they reserve. A crowd has all of this done between its waves, as it does any shared write.
namespace goap::internal::inline agents {

// Plays the plan, and adds its promises to the list. Returns false if it does not hold, or would
// have to do without one of its targets.
bool AddPromises(AgentData& agent, Rehearsal& rehearsal, const AgentSurroundings& surroundings,
                 const PackedPlan& plan, std::vector<Promise>& promises);

// Brings them up to date. Only where a write to a shared object may be applied.
void PublishPromises(AgentData& agent);

// Has that done, if there is any need. If a new plan can no longer be promised because another was
// quicker, its running step is refused.
void UpdatePromises(AgentData& agent);

// Gives back the shares of jobs that it has been given and has not taken up. Returns whether there
// were any.
bool ReturnUnusedShares(AgentData& agent);

// After a restore, which may have left it without the plans that they were of.
void DropIdlePromises(AgentData& agent);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_EXECUTION_PROMISES_H_
