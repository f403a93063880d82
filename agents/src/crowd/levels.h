#ifndef GOAP_AGENTS_SRC_CROWD_LEVELS_H_
#define GOAP_AGENTS_SRC_CROWD_LEVELS_H_

#include <cstdint>

#include "agents/src/crowd/crowd_data.h"

// Which level of detail each unit is at, and which units are due in a frame.

namespace goap::internal::inline agents {

// Gives the unit the level at which it now is.
void ReviewLevel(CrowdData& crowd, uint32_t unit);

// Reviews the levels that are due, and moves the units that are due into the routine lane.
void BeginFrame(CrowdData& crowd);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_CROWD_LEVELS_H_
