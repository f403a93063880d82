#ifndef GOAP_BINDINGS_C_SRC_AGENT_TYPE_AGENT_TYPE_H_
#define GOAP_BINDINGS_C_SRC_AGENT_TYPE_AGENT_TYPE_H_

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "bindings/c/src/domain/domain.h"
#include "bindings/c/src/instance/handle_table.h"
#include "bindings/c/src/world/world.h"
#include "goap/agent_type.h"

namespace goap::c {

class Instance;

struct TypeObject {
  static constexpr Kind kKind = Kind::kType;

  std::string name;
  std::shared_ptr<const DomainObject> domain;
  // What its behaviors and faculties refer to. May be null.
  std::shared_ptr<WorldObject> world;
  AgentType type;
  // Whether the host performs any of its steps.
  bool reports = false;
};

// The world of a type that needs one, for the sake of the field `name`.
WorldObject& NeededWorld(WorldObject* world, std::string_view name);

// Its sensors, sights, memory and part in a squad.
std::vector<FacultyPtr> FacultiesOf(Instance& instance, const goap_agent_type_options& options,
                                    const Domain& domain, WorldObject* world);

}  // namespace goap::c

#endif  // GOAP_BINDINGS_C_SRC_AGENT_TYPE_AGENT_TYPE_H_
