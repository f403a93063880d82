#ifndef GOAP_BINDINGS_C_SRC_AGENT_TYPE_AGENT_TYPE_H_
#define GOAP_BINDINGS_C_SRC_AGENT_TYPE_AGENT_TYPE_H_

#include <memory>
#include <string>

#include "bindings/c/src/domain/domain.h"
#include "bindings/c/src/instance/handle_table.h"
#include "bindings/c/src/objects/job_board.h"
#include "bindings/c/src/objects/objects.h"
#include "bindings/c/src/world/world.h"
#include "goap/agent_type.h"

namespace goap::c {

struct TypeObject : Object {
  static constexpr HandleKind kKind = HandleKind::kType;

  std::string name;
  std::shared_ptr<const DomainObject> domain;
  // What its behaviors and faculties refer to. Each may be null.
  std::shared_ptr<WorldObject> world;
  std::shared_ptr<ObjectsObject> objects;
  std::shared_ptr<JobBoardObject> jobs;
  AgentType type;
  // Whether the host performs any of its steps.
  bool reports = false;
};

}  // namespace goap::c

#endif  // GOAP_BINDINGS_C_SRC_AGENT_TYPE_AGENT_TYPE_H_
