#ifndef GOAP_AGENTS_SRC_CROWD_BACKLOGS_H_
#define GOAP_AGENTS_SRC_CROWD_BACKLOGS_H_

#include <cstdint>
#include <vector>

#include "agents/src/crowd/crowd_data.h"

// A crowd's catch-up, whose budget is shared among the units.

namespace goap::internal::inline agents {

// As `Crowd::CatchUp`, for a time that is valid.
AdvanceStatus PassTimeAway(CrowdData& crowd, Time away, std::vector<Summary>& summaries,
                           int64_t budget);

// Goes on with the time that units are owed. It needs a `WavesScope`.
AdvanceStatus PassBacklogs(CrowdData& crowd, std::vector<Summary>& summaries, int64_t budget);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_CROWD_BACKLOGS_H_
