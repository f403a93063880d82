#include "goap/world.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "glm/geometric.hpp"

namespace goap {

glm::dvec3 Offset(glm::vec3 from, glm::vec3 to, Axes axes) {
  glm::dvec3 offset = glm::dvec3(to) - glm::dvec3(from);
  if (axes == Axes::kXZ) offset.y = 0;
  if (axes == Axes::kXY) offset.z = 0;
  return offset;
}

bool IsWithin(glm::vec3 from, glm::vec3 to, double range, Axes axes) {
  const double magnitude = glm::length(Offset({0, 0, 0}, from, axes));
  const double slack = std::numeric_limits<float>::epsilon() * magnitude;
  return glm::length(Offset(from, to, axes)) <= range + slack;
}

MoveStatus MoveStraight(World& world, const Move& move) {
  const std::optional<glm::vec3> position = world.Position(move.entity);
  if (!position) return MoveStatus::kBlocked;
  const glm::dvec3 from = *position;
  const glm::dvec3 offset = Offset(*position, move.destination, move.axes);
  const double distance = glm::length(offset);
  if (!std::isfinite(distance)) return MoveStatus::kBlocked;

  const float range = std::max(0.0F, move.range);
  if (IsWithin(*position, move.destination, range, move.axes)) return MoveStatus::kArrived;
  const double gap = distance - range;
  const double travel = std::min(gap, std::max(0.0, move.speed * ToSeconds(move.elapsed)));
  if (travel > 0) {
    world.SetFacing(move.entity, glm::vec3(offset / distance));
    world.SetPosition(move.entity, glm::vec3(from + offset * (travel / distance)));
  }
  return travel == gap ? MoveStatus::kArrived : MoveStatus::kMoving;
}

}  // namespace goap
