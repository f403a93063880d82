#ifndef GOAP_GAMEPLAY_SRC_NAVMESH_ROUTE_H_
#define GOAP_GAMEPLAY_SRC_NAVMESH_ROUTE_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "gameplay/src/navmesh/pathfinder.h"
#include "goap/archive.h"

namespace goap::internal::inline gameplay {

// The next stretch of a journey. Finding it anew in every frame would be slow, and an agent between
// two ways of nearly one length might turn back and forth.
class Route {
 public:
  // Serves nothing.
  Route() = default;
  Route(glm::vec3 here, const Destination& destination, std::span<const glm::vec3> way);

  bool Serves(glm::vec3 here, const Destination& wanted) const;
  // Goes on for at most `travel`, which it counts down. Returns whether it has arrived.
  bool Follow(const Destination& wanted, double& travel, glm::dvec3& heading);
  glm::vec3 position() const { return position_; }

  void Fields(Archive& archive);

 private:
  static constexpr size_t kRoom = 16;

  void Assign(std::span<const glm::vec3> way);

  glm::vec3 destination_ = {0, 0, 0};
  float range_ = 0;
  // Where the last step left the entity. If it is elsewhere now, the game has moved it.
  glm::vec3 position_ = {0, 0, 0};
  // Whether the last point is the journey's.
  bool whole_ = false;
  uint8_t next_ = 0;
  uint8_t count_ = 0;
  std::array<glm::vec3, kRoom> points_ = {};
};

}  // namespace goap::internal::inline gameplay

#endif  // GOAP_GAMEPLAY_SRC_NAVMESH_ROUTE_H_
