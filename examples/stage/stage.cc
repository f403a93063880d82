#include "examples/stage/stage.h"

#include <algorithm>
#include <utility>

#include "examples/stage/expect.h"
#include "glm/common.hpp"
#include "glm/geometric.hpp"

namespace stage {

Stage::Stage(Scenery scenery) : scenery_(std::move(scenery)) {
  Expect(world_.Add(kAgent, {.position = scenery_.spawn, .facing = {1, 0, 0}}), "add a body");
  Expect(world_.Add(kIntruder, {.position = scenery_.intruder.front().position}), "add a body");
}

bool Stage::Sees(glm::vec3 from, glm::vec3 to) const {
  const glm::vec3 line = to - from;
  // The point of the line of sight that is nearest to the tower.
  const float along = glm::dot(scenery_.tower - from, line) / std::max(glm::dot(line, line), 1e-6F);
  const glm::vec3 nearest = from + line * std::clamp(along, 0.0F, 1.0F);
  return glm::distance(nearest, scenery_.tower) >= 0.99F * scenery_.tower_radius;
}

goap::MoveStatus Stage::Step(goap::World& world, const goap::Move& move) {
  const goap::MoveStatus status = goap::MoveStraight(world, move);
  const float distance = glm::distance(agent(), scenery_.tower);
  if (distance > 0 && distance < scenery_.tower_radius) {
    world.SetPosition(kAgent, glm::mix(scenery_.tower, agent(), scenery_.tower_radius / distance));
  }
  return status;
}

std::optional<glm::vec3> Stage::Reachable(goap::World& /*world*/, goap::Entity /*entity*/,
                                          glm::vec3 point) {
  if (glm::distance(point, scenery_.tower) < scenery_.tower_radius) return std::nullopt;
  return point;
}

void Stage::MoveIntruder(goap::Time now) {
  const std::vector<Cue>& cues = scenery_.intruder;
  const double seconds = goap::ToSeconds(now);
  const auto next = std::ranges::upper_bound(cues, seconds, {}, &Cue::seconds);
  if (next == cues.begin()) return;
  const Cue& last = next[-1];
  const glm::vec3 position =
      next == cues.end() ? last.position
                         : glm::mix(last.position, next->position,
                                    (seconds - last.seconds) / (next->seconds - last.seconds));
  world_.SetPosition(kIntruder, position);
}

bool Stage::Strike(const goap::Blow& blow) {
  damage_ += blow.damage;
  hits_.push_back(*world_.Position(blow.target));
  return intruder_defeated() && world_.Remove(blow.target);
}

}  // namespace stage
