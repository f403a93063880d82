#ifndef GOAP_BINDINGS_C_SRC_DOMAIN_REGISTRY_H_
#define GOAP_BINDINGS_C_SRC_DOMAIN_REGISTRY_H_

#include <memory>

#include "bindings/c/src/instance/handle_table.h"
#include "bindings/c/src/world/world.h"
#include "goap/registry.h"

namespace goap::c {

struct RegistryObject : Object {
  static constexpr HandleKind kKind = HandleKind::kRegistry;

  // What the stock behaviors refer to. May be null.
  std::shared_ptr<WorldObject> world = {};
  Registry registry = {};
};

}  // namespace goap::c

#endif  // GOAP_BINDINGS_C_SRC_DOMAIN_REGISTRY_H_
