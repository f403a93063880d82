#ifndef GOAP_EXAMPLES_STAGE_STAGE_H_
#define GOAP_EXAMPLES_STAGE_STAGE_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "goap/stock_behaviors.h"
#include "goap/world.h"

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

// A tiny game on the XZ plane: one agent, and an intruder that follows a script. It is all that a
// game has to supply to the stock behaviors: a world, a way to strike, and optionally a mover.
class Stage : public goap::World, public goap::Mover {
 public:
  explicit Stage(Scenery scenery);

  std::optional<glm::vec3> Position(goap::Entity entity) const override;
  void SetPosition(goap::Entity /*entity*/, glm::vec3 position) override { agent_ = position; }
  goap::Axes axes() const override { return goap::Axes::kXZ; }
  std::optional<glm::vec3> SpawnPoint(goap::Entity /*entity*/) const override {
    return scenery_.spawn;
  }
  std::optional<glm::vec3> Facing(goap::Entity /*entity*/) const override { return facing_; }
  void SetFacing(goap::Entity /*entity*/, glm::vec3 direction) override { facing_ = direction; }
  void Play(goap::Entity /*entity*/, std::string_view activity) override { activity_ = activity; }

  // The agent slides around the tower.
  goap::MoveStatus Step(goap::World& world, const goap::Move& move) override;
  std::optional<glm::vec3> Reachable(goap::World& world, goap::Entity entity,
                                     glm::vec3 point) override;

  // Puts the intruder where its script has it at that moment.
  void MoveIntruder(goap::Time now);
  // Returns whether the blow defeats the intruder.
  bool Strike(const goap::Blow& blow);

  const Scenery& scenery() const { return scenery_; }
  glm::vec3 agent() const { return agent_; }
  glm::vec3 intruder() const { return intruder_; }
  const std::string& activity() const { return activity_; }
  // Where the intruder stood at each blow.
  const std::vector<glm::vec3>& hits() const { return hits_; }
  bool intruder_defeated() const { return damage_ >= scenery_.intruder_health; }
  bool agent_sees_intruder() const;

 private:
  Scenery scenery_;
  glm::vec3 agent_;
  glm::vec3 facing_ = {1, 0, 0};
  std::string activity_;
  glm::vec3 intruder_;
  double damage_ = 0;
  std::vector<glm::vec3> hits_;
};

}  // namespace stage

#endif  // GOAP_EXAMPLES_STAGE_STAGE_H_
