#ifndef GOAP_BINDINGS_C_SRC_OBJECTS_SCENE_H_
#define GOAP_BINDINGS_C_SRC_OBJECTS_SCENE_H_

#include <memory>

#include "bindings/c/src/domain/domain.h"
#include "bindings/c/src/instance/handle_table.h"
#include "goap/scene_file.h"

namespace goap::c {

struct SceneObject : Object {
  static constexpr HandleKind kKind = HandleKind::kScene;

  // Empty unless the scene is from a file, so that messages give the host's numbers.
  NameOfObject namer() const { return scene.names.empty() ? NameOfObject() : scene.namer(); }

  std::shared_ptr<const DomainObject> domain;
  ObjectScene scene;
};

}  // namespace goap::c

#endif  // GOAP_BINDINGS_C_SRC_OBJECTS_SCENE_H_
