#ifndef GOAP_EXAMPLES_STAGE_STAGE_H_
#define GOAP_EXAMPLES_STAGE_STAGE_H_

#include <optional>
#include <string>
#include <vector>

#include "goap/basic_world.h"
#include "goap/stock_behaviors.h"
#include "goap/terrain.h"

namespace stage {

inline constexpr goap::Entity kAgent{1};
inline constexpr goap::Entity kIntruder{2};

// Where the intruder is at a moment. It goes straight from one cue to the next.
struct Cue {
  double seconds = 0;
  glm::vec3 position = {0, 0, 0};
};

struct Scenery {
  glm::vec3 spawn = {0, 0, 0};
  // How far the agent sees.
  float sight = 6;
  // A round tower, which blocks sight and travel.
  glm::vec3 tower = {0, 0, 0};
  float tower_radius = 0;
  // At least one cue, in order of time.
  std::vector<Cue> intruder = {};
  double intruder_health = 1;
};

// A tiny game on the XZ plane: one agent, and an intruder that follows a script. Beside a
// ready-made world it has a way to strike, and a mover and a line-of-sight test for its tower.
class Stage : public goap::Mover, public goap::Terrain {
 public:
  explicit Stage(Scenery scenery);

  bool Sees(glm::vec3 from, glm::vec3 to) const override;
  // The agent slides around the tower.
  goap::MoveStatus Step(goap::World& world, const goap::Move& move) override;
  std::optional<glm::vec3> Reachable(goap::World& world, goap::Entity entity,
                                     glm::vec3 point) override;

  // Puts the intruder where its script has it at that moment.
  void MoveIntruder(goap::Time now);
  // Returns whether the blow defeats the intruder.
  bool Strike(const goap::Blow& blow);

  const Scenery& scenery() const { return scenery_; }
  goap::BasicWorld& world() { return world_; }
  glm::vec3 agent() const { return *world_.Position(kAgent); }
  std::string activity() const { return std::string(world_.activity(kAgent)); }
  // Where the intruder stood at each blow.
  const std::vector<glm::vec3>& hits() const { return hits_; }
  bool intruder_defeated() const { return damage_ >= scenery_.intruder_health; }

 private:
  Scenery scenery_;
  goap::BasicWorld world_{{.axes = goap::Axes::kXZ}};
  double damage_ = 0;
  std::vector<glm::vec3> hits_;
};

}  // namespace stage

#endif  // GOAP_EXAMPLES_STAGE_STAGE_H_
