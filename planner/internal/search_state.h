#ifndef GOAP_PLANNER_INTERNAL_SEARCH_STATE_H_
#define GOAP_PLANNER_INTERNAL_SEARCH_STATE_H_

#include <cstddef>
#include <cstdint>

#include "actions/internal/simulation.h"
#include "goap/planner.h"

// What the owner of many planners has to know of each one's latest search.

namespace goap::internal::inline planner {

// Has the next search, which must be for a simulated goal, start from there and not from an agent's
// birth.
void UseClockwork(Planner& planner, Clockwork clockwork);

// Has the wants of its searches read the facts of that object, until it is given `kNone`.
void UseSubject(Planner& planner, Entity subject);

// The memory that it has filled so far, which depends only on the request and the work done.
size_t BytesInUse(const Planner& planner);

// The most that any of the planner's searches has filled. It keeps about that much.
size_t BytesHeld(const Planner& planner);

// After `kUnreachable`: the facts whose change might undo the proof, each as the bit of its index
// modulo 64.
uint64_t FactsInProof(const Planner& planner);

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_INTERNAL_SEARCH_STATE_H_
