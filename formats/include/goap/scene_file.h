#ifndef GOAP_SCENE_FILE_H_
#define GOAP_SCENE_FILE_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "goap/domain.h"
#include "goap/plan.h"
#include "goap/surroundings.h"

namespace goap {

// An agent's place and the objects around it, as a file gives them:
//
//   position: [0, 0]
//   objects: [{name: p1, kind: pile, position: [3, 4], set: {amount: 2}}]
struct ObjectScene {
  // The objects' entities are 1, 2 and so on, in the order of the file.
  ObjectList surroundings = ObjectList();
  std::vector<std::string> names = {};

  // It refers to the scene.
  NameOfObject namer() const;
};

// Reads YAML or JSON. A failure's message lists the errors one to a line, as
// "FILE:LINE:COLUMN: message". The result refers to the domain, which must outlive it.
absl::StatusOr<ObjectScene> LoadSceneFile(const std::string& path, const Domain& domain);

// The same for a file's contents. Messages call the file `name`.
absl::StatusOr<ObjectScene> ParseScene(std::string_view text, const Domain& domain,
                                       std::string_view name = "scene");

}  // namespace goap

#endif  // GOAP_SCENE_FILE_H_
