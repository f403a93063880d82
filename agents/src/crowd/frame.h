#ifndef GOAP_AGENTS_SRC_CROWD_FRAME_H_
#define GOAP_AGENTS_SRC_CROWD_FRAME_H_

#include "agents/src/crowd/crowd_data.h"

namespace goap::internal::inline agents {

// As `Crowd::Advance`, for a time that is valid. It shares the frame's budget among the lanes.
FrameReport PlayFrame(CrowdData& crowd, Time elapsed);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_CROWD_FRAME_H_
