#ifndef GOAP_TACTICS_H_
#define GOAP_TACTICS_H_

#include <cstdint>
#include <limits>
#include <optional>

#include "absl/functional/function_ref.h"
#include "glm/vec3.hpp"
#include "goap/space.h"
#include "goap/terrain.h"

// Questions about places. They allocate nothing, and find nothing for a point that is not finite.

namespace goap {

struct PathOptions {
  // How near to an entity is near enough.
  float range = 0;
  // How many paths it may ask the terrain for. Entities are tried in order of straight distance,
  // until none that is left can have a shorter path.
  int tries = (std::numeric_limits<int>::max)();
};

// The entity with the shortest path from the area's center. Its `distance` is that path's length.
std::optional<Neighbor> NearestByPath(const Space& space, const Terrain& terrain, const Area& area,
                                      const PathOptions& options = {});
std::optional<Neighbor> NearestByPath(const Space& space, const Terrain& terrain, const Area& area,
                                      const PathOptions& options, Space::Filter filter);

struct CoverOptions {
  glm::vec3 threat = {0, 0, 0};
  // Spots that are nearer than this to the threat do not count.
  float keep_away = 0;
  PathOptions path = {};
};

// Of the spots in the area that the threat cannot see, the one with the shortest path.
std::optional<Neighbor> FindCover(const Space& space, const Terrain& terrain, const Area& spots,
                                  const CoverOptions& options);
std::optional<Neighbor> FindCover(const Space& space, const Terrain& terrain, const Area& spots,
                                  const CoverOptions& options, Space::Filter filter);

// As the one who flanks has it, looking at the threat from its front.
enum class Side : uint8_t { kEither, kLeft, kRight };

struct FlankOptions {
  // Where the one who flanks is.
  glm::vec3 from = {0, 0, 0};
  glm::vec3 threat = {0, 0, 0};
  // The direction that the threat attends to. If that has no length on the ground, it is the one
  // toward `from`, or failing that the x axis.
  glm::vec3 front = {0, 0, 0};
  // From the threat to the point.
  float distance = 5;
  Side side = Side::kEither;
  Axes axes = Axes::kXYZ;
};

// A reachable point beside the threat, from which the threat can be seen. It tries a right angle
// from the front, then ever wider of that up to 45 degrees either way, and then all of these at
// half the distance. Between the two sides, the shorter path wins, and the left wins a tie.
std::optional<glm::vec3> FindFlank(const Terrain& terrain, const FlankOptions& options);
// The same, of the points that the filter accepts.
std::optional<glm::vec3> FindFlank(const Terrain& terrain, const FlankOptions& options,
                                   absl::FunctionRef<bool(glm::vec3)> filter);

}  // namespace goap

#endif  // GOAP_TACTICS_H_
