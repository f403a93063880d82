#ifndef GOAP_AGENTS_SRC_CROWD_TURN_H_
#define GOAP_AGENTS_SRC_CROWD_TURN_H_

#include <cstdint>

#include "agents/src/crowd/crowd_data.h"
#include "agents/src/crowd/slot_set.h"

// One unit's turn, on whichever thread. It touches only its worker and its own block of slots.

namespace goap::internal::inline agents {

struct TurnRules {
  // For each unit.
  WorkLimits limits = {};
  // Whether the units may have had a turn in this frame.
  bool again = false;
};

// Gives each of the units its turn, and queues it for the next.
void PlayTurns(CrowdData& crowd, Worker& worker, BlockPart part, const TurnRules& rules);

// Lets each of the units catch up, within limits of its own.
void PlayBacklogs(CrowdData& crowd, Worker& worker, BlockPart part, const WorkLimits& limits,
                  Time until = kNever);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_CROWD_TURN_H_
