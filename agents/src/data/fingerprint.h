#ifndef GOAP_AGENTS_SRC_DATA_FINGERPRINT_H_
#define GOAP_AGENTS_SRC_DATA_FINGERPRINT_H_

#include <cstdint>
#include <vector>

#include "goap/domain.h"

// Hashes by which a save tells whether the content has changed. They go by names, so the order of
// declarations makes no difference. Neither is ever 0.

namespace goap::internal::inline agents {

// Covers what a step of the action reads when it starts.
uint64_t StepFingerprint(const Domain& domain, ActionId action);
// Covers all that plans are made from.
uint64_t PlanningFingerprint(const Domain& domain);

// The same for all that decides the courses of flowing facts, and when these conditions turn.
uint64_t FlowFingerprint(const Domain& domain, const std::vector<Expr>& conditions);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_DATA_FINGERPRINT_H_
