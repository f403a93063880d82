#ifndef GOAP_AGENTS_SRC_EXECUTION_PLAN_REVIEW_H_
#define GOAP_AGENTS_SRC_EXECUTION_PLAN_REVIEW_H_

#include <cstdint>

#include "agents/src/data/agent_data.h"
#include "agents/src/skip/forecast.h"
#include "worldstate/internal/run.h"

// A plan that still works may no longer be the cheapest. Between steps the agent searches again
// if, since the last search:
//
// - a fact has changed from outside, in a way that might help. So that income does not cost a
// search
//   at every tick, it then takes twice as many changes of that fact, unless one is unusually large;
// - a condition on such a fact has come true, or a cost that reads one has fallen below that of the
//   next step; or
// - a check, a back-off or the agent's mode no longer stands in the way of an action as it did.

namespace goap::internal::inline agents {

// Call it before the fact gets the new `bits`, unless that is by the pursuit's own effects.
void NoteOutsideChange(AgentData& agent, Pursuit& pursuit, FactId fact, uint64_t bits);
// Calls for a search, whatever has changed.
void CallForReview(Pursuit& pursuit);

// Between steps, for a plan that holds. It stays true until `EndReview`.
bool MayBeOutdone(AgentData& agent, Pursuit& pursuit);
// Whether the plan that the runtime has found is cheaper than the rest of the pursuit's.
bool IsOutdone(AgentData& agent, const Pursuit& pursuit);
// After every search for the pursuit's goal. With `afresh`, what came before no longer counts.
void EndReview(AgentData& agent, Pursuit& pursuit, bool afresh);

// For jumps, which must not pass a boundary between steps at which a search would be called for.

// Has the drift stop where a condition or a cost would call for one. Returns false if something
// does already.
bool WatchForReview(AgentData& agent, std::span<const Motion> motions, Drift& drift);
// A time up to the limit by which the changes do not. If no step `repeats`, they are only counted.
int64_t NoReviewUntil(const Outlook& outlook, bool repeats);
// Counts the changes up to `time`.
void CountOutsideChanges(AgentData& agent, std::span<const Motion> motions, int64_t time);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_EXECUTION_PLAN_REVIEW_H_
