#ifndef GOAP_AGENTS_SRC_CROWD_REQUESTS_H_
#define GOAP_AGENTS_SRC_CROWD_REQUESTS_H_

#include "agents/src/crowd/crowd_data.h"

// Adding, hurrying and removing agents.

namespace goap::internal::inline agents {

// Carries out what callbacks have asked for, and what that leads to. The crowd must be busy.
void ApplyRequests(CrowdData& crowd);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_CROWD_REQUESTS_H_
