#ifndef GOAP_AGENTS_SRC_DATA_DYNAMICS_H_
#define GOAP_AGENTS_SRC_DATA_DYNAMICS_H_

#include <memory>
#include <vector>

#include "agents/src/data/type_data.h"

// What follows for a type from its domain's rates, periods and outcomes. The rest of the type must
// be complete.
namespace goap::internal::inline agents {

std::shared_ptr<const Dynamics> FindDynamics(const AgentTypeData& type);

std::vector<bool> FindUnreadFacts(const AgentTypeData& type);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_DATA_DYNAMICS_H_
