#ifndef GOAP_AGENTS_SRC_SKIP_JUMP_H_
#define GOAP_AGENTS_SRC_SKIP_JUMP_H_

#include <cstdint>

#include "agents/src/timeline/timeline.h"

namespace goap::internal::inline agents {

struct Jumped {
  Time span = {};
  // The most landings of one step or timer that it stood for.
  int64_t events = 0;
};

// Passes up to `limit` of offline time at once, as far as it is proven that steps only repeat,
// effects only add constants and no decision changes. The team is left exactly as playing each
// event would leave it. Its present instant must have been played out.
Jumped Jump(Team team, Time limit);

// The same for steps that take no time, between two rounds of an instant, online too. Returns how
// many rounds it stood for.
int64_t JumpWithinInstant(Team team);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_SKIP_JUMP_H_
