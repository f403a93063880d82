#include "goap/tactics.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "gameplay/src/common/geometry.h"
#include "gameplay/src/common/path_length.h"

namespace goap {
namespace {

// From the threat's front. Behind it is better than before it.
constexpr double kFlankDegrees[] = {90, 112.5, 67.5, 135, 45};

// The better of the two points that lie `ahead` of the threat and `aside` either way.
std::optional<glm::vec3> BetterSide(const Terrain& terrain, const FlankOptions& options,
                                    glm::dvec3 ahead, glm::dvec3 aside,
                                    absl::FunctionRef<bool(glm::vec3)> filter) {
  std::optional<glm::vec3> best;
  double shortest = 0;
  for (const Side side : {Side::kLeft, Side::kRight}) {
    if (options.side != Side::kEither && options.side != side) continue;
    const glm::vec3 point = terrain.OnGround(
        options.threat,
        internal::Shift(options.threat, ahead + (side == Side::kLeft ? aside : -aside)));
    if (!internal::IsFinite(point) || !filter(point) || !terrain.Sees(point, options.threat))
      continue;
    const std::optional<double> length =
        internal::MeasurePath(terrain, options.from, point, 0, options.axes);
    if (!length || (best && *length >= shortest)) continue;
    shortest = *length;
    best = point;
  }
  return best;
}

}  // namespace

std::optional<Neighbor> NearestByPath(const Space& space, const Terrain& terrain, const Area& area,
                                      const PathOptions& options) {
  return NearestByPath(space, terrain, area, options, [](const Neighbor&) { return true; });
}

std::optional<Neighbor> NearestByPath(const Space& space, const Terrain& terrain, const Area& area,
                                      const PathOptions& options, Space::Filter filter) {
  const float range = std::max(0.0F, options.range);
  std::optional<Neighbor> best;
  std::optional<Neighbor> last;
  const auto untried = [&](const Neighbor& next) {
    return (!last || IsNearer(*last, next)) && filter(next);
  };
  // No path is shorter than the straight way, so on open ground the first one settles it.
  const auto settled = [&](const Neighbor& next) {
    return best && best->distance <= std::max(0.0, next.distance - range);
  };
  std::array<Neighbor, 64> room;
  for (int tries = options.tries; tries > 0;) {
    const size_t wanted = last ? std::min<size_t>(room.size(), tries) : 1;
    const std::span<Neighbor> batch = space.Nearest(area, std::span(room).first(wanted), untried);
    for (const Neighbor& next : batch) {
      if (settled(next)) return best;
      const std::optional<double> length =
          internal::MeasurePath(terrain, area.center, next.position, range, space.options().axes);
      if (length && (!best || *length < best->distance))
        best = {next.entity, next.position, *length};
      if (settled(next)) return best;
      --tries;
    }
    if (batch.size() < wanted) break;
    last = batch.back();
  }
  return best;
}

std::optional<Neighbor> FindCover(const Space& space, const Terrain& terrain, const Area& spots,
                                  const CoverOptions& options) {
  return FindCover(space, terrain, spots, options, [](const Neighbor&) { return true; });
}

std::optional<Neighbor> FindCover(const Space& space, const Terrain& terrain, const Area& spots,
                                  const CoverOptions& options, Space::Filter filter) {
  if (!internal::IsFinite(options.threat)) return std::nullopt;
  return NearestByPath(space, terrain, spots, options.path, [&](const Neighbor& spot) {
    const double away = internal::Distance(options.threat, spot.position, space.options().axes);
    return !(away < options.keep_away) && filter(spot) &&
           !terrain.Sees(options.threat, spot.position);
  });
}

std::optional<glm::vec3> FindFlank(const Terrain& terrain, const FlankOptions& options) {
  return FindFlank(terrain, options, [](glm::vec3 /*point*/) { return true; });
}

std::optional<glm::vec3> FindFlank(const Terrain& terrain, const FlankOptions& options,
                                   absl::FunctionRef<bool(glm::vec3)> filter) {
  if (!internal::IsFinite(options.from) || !internal::IsFinite(options.threat) ||
      !std::isfinite(options.distance) || options.distance < 0) {
    return std::nullopt;
  }
  const Axes ground = internal::Ground(options.axes);
  const glm::dvec3 front = internal::Direction({0, 0, 0}, options.front, ground)
                               .value_or(internal::Direction(options.threat, options.from, ground)
                                             .value_or(glm::dvec3(1, 0, 0)));
  const glm::dvec3 left = internal::Sideways(-front, ground);
  for (const double distance : {1.0 * options.distance, 0.5 * options.distance}) {
    for (const double degrees : kFlankDegrees) {
      const std::optional<glm::vec3> point =
          BetterSide(terrain, options, front * (distance * internal::Cosine(degrees)),
                     left * (distance * internal::Cosine(std::abs(90 - degrees))), filter);
      if (point) return point;
    }
  }
  return std::nullopt;
}

}  // namespace goap
