#ifndef GOAP_BINDINGS_C_SRC_OBJECTS_OBJECTS_H_
#define GOAP_BINDINGS_C_SRC_OBJECTS_OBJECTS_H_

#include <memory>

#include "bindings/c/src/domain/domain.h"
#include "bindings/c/src/instance/handle_table.h"
#include "bindings/c/src/world/world.h"
#include "goap/objects.h"

namespace goap::c {

struct ObjectsObject : Object {
  static constexpr HandleKind kKind = HandleKind::kObjects;

  std::shared_ptr<const DomainObject> domain;
  std::shared_ptr<WorldObject> world;
  // Whatever needs an entity's kind asks the world, and so belongs in `Instance::AskWorld`.
  Objects objects;
};

}  // namespace goap::c

#endif  // GOAP_BINDINGS_C_SRC_OBJECTS_OBJECTS_H_
