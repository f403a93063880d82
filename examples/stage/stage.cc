#include "examples/stage/stage.h"

#include <algorithm>
#include <utility>

#include "glm/common.hpp"
#include "glm/geometric.hpp"

namespace stage {

Stage::Stage(Scenery scenery)
    : scenery_(std::move(scenery)),
      agent_(scenery_.spawn),
      intruder_(scenery_.intruder.front().position) {}

std::optional<glm::vec3> Stage::Position(goap::Entity entity) const {
  if (entity == kAgent) return agent_;
  if (entity == kIntruder && !intruder_defeated()) return intruder_;
  return std::nullopt;
}

goap::MoveStatus Stage::Step(goap::World& world, const goap::Move& move) {
  const goap::MoveStatus status = goap::MoveStraight(world, move);
  const float distance = glm::distance(agent_, scenery_.tower);
  if (distance > 0 && distance < scenery_.tower_radius) {
    agent_ = glm::mix(scenery_.tower, agent_, scenery_.tower_radius / distance);
  }
  return status;
}

std::optional<glm::vec3> Stage::Reachable(goap::World& /*world*/, goap::Entity /*entity*/,
                                          glm::vec3 point) {
  if (glm::distance(point, scenery_.tower) < scenery_.tower_radius) return std::nullopt;
  return point;
}

void Stage::MoveIntruder(goap::Time now) {
  if (intruder_defeated()) return;
  const std::vector<Cue>& cues = scenery_.intruder;
  const double seconds = goap::ToSeconds(now);
  const auto next = std::ranges::upper_bound(cues, seconds, {}, &Cue::seconds);
  if (next == cues.begin()) return;
  const Cue& last = next[-1];
  intruder_ = next == cues.end()
                  ? last.position
                  : glm::mix(last.position, next->position,
                             (seconds - last.seconds) / (next->seconds - last.seconds));
}

bool Stage::Strike(const goap::Blow& blow) {
  damage_ += blow.damage;
  hits_.push_back(intruder_);
  return intruder_defeated();
}

bool Stage::agent_sees_intruder() const {
  const glm::vec3 line = intruder_ - agent_;
  if (intruder_defeated() || glm::length(line) > scenery_.sight) return false;
  // The point of the line of sight that is nearest to the tower.
  const float along =
      glm::dot(scenery_.tower - agent_, line) / std::max(glm::dot(line, line), 1e-6F);
  const glm::vec3 nearest = agent_ + line * std::clamp(along, 0.0F, 1.0F);
  return glm::distance(nearest, scenery_.tower) >= 0.99F * scenery_.tower_radius;
}

}  // namespace stage
