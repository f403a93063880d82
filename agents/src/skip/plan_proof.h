#ifndef GOAP_AGENTS_SRC_SKIP_PLAN_PROOF_H_
#define GOAP_AGENTS_SRC_SKIP_PLAN_PROOF_H_

#include <cstdint>

#include "agents/src/skip/forecast.h"
#include "agents/src/skip/motion.h"
#include "worldstate/internal/run.h"

namespace goap::internal::inline agents {

// A time up to the limit such that the rest of the plan holds after each repeat of `step` that is
// completed by then.
int64_t PlanHoldsUntil(const Forecast& forecast, const Motion& motion, const Pulse& step);

// The same, but quickly, if the plan is known to hold and each repeat leaves the facts just as that
// expects. Otherwise 0.
int64_t AsPlannedUntil(const Forecast& forecast, const Motion& motion, const Pulse& step);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_SKIP_PLAN_PROOF_H_
