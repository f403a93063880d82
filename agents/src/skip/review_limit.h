#ifndef GOAP_AGENTS_SRC_SKIP_REVIEW_LIMIT_H_
#define GOAP_AGENTS_SRC_SKIP_REVIEW_LIMIT_H_

#include <cstdint>
#include <span>

#include "agents/src/skip/forecast.h"
#include "worldstate/internal/run.h"

// A jump must not pass a boundary between steps at which the agent would search for a cheaper plan.

namespace goap::internal::inline agents {

// Has the drift stop where a condition or a cost would call for one. Returns false if something
// does already.
bool WatchForReview(AgentData& agent, std::span<const PeriodicChange> increments, Drift& drift);

// A time up to the limit by which outside changes do not call for a search. Unless the step
// `repeats`, there is no boundary at which they could.
int64_t NoReviewUntil(const Forecast& forecast, bool repeats);

// Counts the changes up to `time` in `review`, which is a copy of the agent's.
void CountOutsideChanges(const AgentData& agent, std::span<const PeriodicChange> increments,
                         int64_t time, PlanReview& review);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_SKIP_REVIEW_LIMIT_H_
