#ifndef GOAP_FLOCKING_H_
#define GOAP_FLOCKING_H_

#include <optional>
#include <span>

#include "glm/vec3.hpp"
#include "goap/game_time.h"
#include "goap/world.h"

namespace goap {

// One of a flock. Its velocity is in world units a second.
struct Boid {
  Entity entity = Entity::kNone;
  glm::vec3 position = {0, 0, 0};
  glm::vec3 velocity = {0, 0, 0};
};

// An urge with a weight of 1 can bring a boid from rest to top speed in a second. A number that is
// negative or NaN counts as 0.
struct FlockOptions {
  // Toward the middle of its neighbors. It fades within `spacing` of that.
  float cohesion = 1;
  // To match their mean velocity.
  float alignment = 1;
  // Away from each that is within `spacing`, and harder the nearer it is.
  float separation = 3;
  float spacing = 1;
  // Toward `target`, if there is one.
  float attraction = 1;
  std::optional<glm::vec3> target = {};
  float top_speed = 1;
  Axes axes = Axes::kXYZ;
};

// The boid's velocity after steering for that long: always finite, and at most the top speed. A
// position that is not finite is ignored, and such a velocity counts as rest. Two entities at one
// point part in opposite directions. The `flock` stock behavior does this for an agent.
glm::vec3 Steer(const Boid& boid, std::span<const Boid> neighbors, const FlockOptions& options,
                Time elapsed);

}  // namespace goap

#endif  // GOAP_FLOCKING_H_
