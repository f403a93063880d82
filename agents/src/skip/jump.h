#ifndef GOAP_AGENTS_SRC_SKIP_JUMP_H_
#define GOAP_AGENTS_SRC_SKIP_JUMP_H_

#include <cstdint>
#include <optional>

#include "agents/src/skip/situation.h"

namespace goap::internal::inline agents {

// What a jump counts in: time, or the rounds of the present instant.
enum class JumpUnit : uint8_t { kMicrosecond, kRound };

// The longest skip, of at most `limit` units, for which it is proven that steps only repeat,
// effects only add constants and no decision changes. Nothing if it would pass no event.
std::optional<Skip> FindJump(Team team, int64_t limit, JumpUnit unit);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_SKIP_JUMP_H_
