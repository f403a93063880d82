#ifndef GOAP_TOOLS_SCENE_WORLD_H_
#define GOAP_TOOLS_SCENE_WORLD_H_

#include <memory>
#include <string>
#include <vector>

#include "formats/internal/json.h"
#include "goap/agent.h"
#include "goap/basic_world.h"
#include "goap/objects.h"
#include "goap/record.h"
#include "goap/scene_file.h"

namespace goap::tool {

// A scene as a world for one agent, on open ground. The objects keep the scene's entities.
class SceneWorld {
 public:
  static constexpr Entity kAgent{uint64_t{1} << 32};

  // Null stands for a scene without objects. The world has a tag for each kind, and those given.
  SceneWorld(const Domain& domain, const ObjectScene* scene, std::vector<std::string> tags = {});

  BasicWorld& world() { return world_; }
  double speed() const { return speed_; }
  // Gives the type the scene's speed and objects. As in `goap plan`, it walks right up to them.
  void Equip(AgentTypeOptions& type);

  Record Save() const;
  absl::Status Restore(const Record& save);

  // Adds "position" and "objects" as they are now, in the form of a scene.
  void Describe(internal::Json& json) const;

 private:
  Domain domain_;
  BasicWorld world_;
  Objects objects_;
  std::vector<std::string> names_;
  double speed_ = 1;
};

}  // namespace goap::tool

#endif  // GOAP_TOOLS_SCENE_WORLD_H_
