#ifndef GOAP_GAMEPLAY_SRC_COMMON_PATH_LENGTH_H_
#define GOAP_GAMEPLAY_SRC_COMMON_PATH_LENGTH_H_

#include <algorithm>
#include <cmath>
#include <optional>

#include "gameplay/src/common/geometry.h"
#include "goap/terrain.h"

namespace goap::internal::inline gameplay {

// Open ground, if the game gave none.
inline const Terrain& OrOpenGround(const Terrain* terrain) {
  static const Terrain open;
  return terrain != nullptr ? *terrain : open;
}

// The terrain's answer, held to its contract.
inline std::optional<double> MeasurePath(const Terrain& terrain, glm::vec3 from, glm::vec3 to,
                                         float range, Axes axes) {
  if (!IsFinite(from) || !IsFinite(to)) return std::nullopt;
  range = std::max(0.0F, range);
  const std::optional<double> length = terrain.PathLength(from, to, range, axes);
  if (!length || !std::isfinite(*length)) return std::nullopt;
  return std::max({0.0, *length, Distance(from, to, axes) - range});
}

}  // namespace goap::internal::inline gameplay

#endif  // GOAP_GAMEPLAY_SRC_COMMON_PATH_LENGTH_H_
