#ifndef GOAP_BINDINGS_C_SRC_AGENT_TYPE_FACULTIES_H_
#define GOAP_BINDINGS_C_SRC_AGENT_TYPE_FACULTIES_H_

#include <vector>

#include "bindings/c/src/instance/instance.h"
#include "bindings/c/src/world/world.h"
#include "goap/agent_type.h"

namespace goap::c {

// A type's sensors, sights, memory and part in a squad.
std::vector<FacultyPtr> FacultiesOf(Instance& instance, const goap_agent_type_options& options,
                                    const Domain& domain, WorldObject* world);

}  // namespace goap::c

#endif  // GOAP_BINDINGS_C_SRC_AGENT_TYPE_FACULTIES_H_
