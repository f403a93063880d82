#include "goap/world.h"

#include <algorithm>
#include <cmath>

#include "glm/geometric.hpp"

namespace goap {

MoveStatus MoveStraight(World& world, const Move& move) {
  const std::optional<glm::vec3> position = world.Position(move.entity);
  if (!position) return MoveStatus::kBlocked;
  const glm::dvec3 from = *position;
  const glm::dvec3 offset = glm::dvec3(move.destination) - from;
  const double distance = glm::length(offset);
  if (!std::isfinite(distance)) return MoveStatus::kBlocked;

  const double gap = distance - std::max(0.0F, move.range);
  if (gap <= 0) return MoveStatus::kArrived;
  const double travel = std::min(gap, std::max(0.0, move.speed * ToSeconds(move.elapsed)));
  if (travel > 0) world.SetPosition(move.entity, glm::vec3(from + offset * (travel / distance)));
  return travel == gap ? MoveStatus::kArrived : MoveStatus::kMoving;
}

}  // namespace goap
