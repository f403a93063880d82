#include "goap/flocking.h"

#include <algorithm>
#include <cstdint>

#include "gameplay/src/common/geometry.h"
#include "glm/geometric.hpp"
#include "goap/random.h"

namespace goap {
namespace {

using internal::IsFinite;
using internal::NonNegative;

glm::dvec3 Limited(glm::dvec3 vector, double most) {
  const double length = glm::length(vector);
  return length > most ? vector * (most / length) : vector;
}

// Of length 1 from `fade` away on, and shorter within.
glm::dvec3 Pull(glm::dvec3 offset, double fade) {
  const double scale = std::max(glm::length(offset), fade);
  return scale > 0 ? offset / scale : offset;
}

glm::dvec3 VelocityOf(const Boid& boid, Axes axes) {
  return IsFinite(boid.velocity) ? Offset({0, 0, 0}, boid.velocity, axes) : glm::dvec3(0);
}

// The way in which `self` leaves another at the same point. Each pair has its own, so that a pile
// spreads over the ground and not along a line.
glm::dvec3 Parting(Entity self, Entity other, Axes axes) {
  Random random(static_cast<uint64_t>(std::min(self, other)),
                static_cast<uint64_t>(std::max(self, other)));
  const glm::dvec3 way = Pull(internal::RandomPoint(random, {0, 0, 0}, 1, axes), 0);
  return self < other ? way : -way;
}

}  // namespace

glm::vec3 Steer(const Boid& boid, std::span<const Boid> neighbors, const FlockOptions& options,
                Time elapsed) {
  const double top_speed = NonNegative(options.top_speed);
  if (top_speed == 0 || !IsFinite(boid.position)) return {0, 0, 0};
  const double spacing = NonNegative(options.spacing);
  const double seconds = std::max(0.0, ToSeconds(elapsed));

  glm::dvec3 offsets(0);
  glm::dvec3 velocities(0);
  glm::dvec3 push(0);
  double count = 0;
  for (const Boid& other : neighbors) {
    if (!IsFinite(other.position)) continue;
    const glm::dvec3 offset = Offset(boid.position, other.position, options.axes);
    ++count;
    offsets += offset;
    velocities += VelocityOf(other, options.axes);
    const double distance = glm::length(offset);
    if (distance >= spacing) continue;
    push += (1 - distance / spacing) *
            (distance > 0 ? -offset / distance : Parting(boid.entity, other.entity, options.axes));
  }

  glm::dvec3 velocity = VelocityOf(boid, options.axes);
  glm::dvec3 urge = push * NonNegative(options.separation);
  if (count > 0) {
    urge += Pull(offsets / count, spacing) * NonNegative(options.cohesion);
    // In this form a long frame cannot overshoot.
    const double rate = NonNegative(options.alignment) * seconds;
    velocity += (velocities / count - velocity) * (rate / (1 + rate));
  }
  if (options.target && IsFinite(*options.target)) {
    urge += Pull(Offset(boid.position, *options.target, options.axes), spacing) *
            NonNegative(options.attraction);
  }
  return internal::Shift({0, 0, 0}, Limited(velocity + urge * (top_speed * seconds), top_speed));
}

}  // namespace goap
