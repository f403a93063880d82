#ifndef GOAP_AGENTS_SRC_CROWD_TURN_H_
#define GOAP_AGENTS_SRC_CROWD_TURN_H_

#include <cstdint>

#include "agents/src/crowd/crowd_data.h"
#include "agents/src/crowd/slot_set.h"

// One unit's turn, on whichever thread. It touches only its worker and its own block of slots.

namespace goap::internal::inline agents {

struct TurnRules {
  // The work that a unit may spend on searches, if it has a paused one and if not.
  int64_t allowance = kNoBudget;
  int64_t fresh_allowance = kNoBudget;
  // Whether the units may have had a turn in this frame.
  bool again = false;
};

// Gives each of the units its turn, and queues it for the next.
void PlayTurns(CrowdData& crowd, Worker& worker, BlockPart part, const TurnRules& rules);

// Lets each of the units catch up, within a budget of its own.
void PlayBacklogs(CrowdData& crowd, Worker& worker, BlockPart part, int64_t budget);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_CROWD_TURN_H_
