#ifndef GOAP_AGENTS_SRC_JOBS_EXPLANATION_H_
#define GOAP_AGENTS_SRC_JOBS_EXPLANATION_H_

#include <string>

#include "agents/src/data/agent_data.h"

namespace goap::internal::inline agents {

// Lines about why it has been given its share of a job, or why it has none. There are none for an
// agent without a board.
std::string ExplainShare(AgentData& agent);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_JOBS_EXPLANATION_H_
