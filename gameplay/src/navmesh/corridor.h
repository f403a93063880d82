#ifndef GOAP_GAMEPLAY_SRC_NAVMESH_CORRIDOR_H_
#define GOAP_GAMEPLAY_SRC_NAVMESH_CORRIDOR_H_

#include <cstddef>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "DetourNavMesh.h"
#include "DetourNavMeshQuery.h"
#include "absl/functional/function_ref.h"
#include "glm/vec3.hpp"
#include "goap/navmesh.h"

namespace goap::internal::inline gameplay {

// A point of the mesh.
struct Spot {
  dtPolyRef polygon = 0;
  glm::vec3 point = {0, 0, 0};
};

// The polygons along one way, and all that one query at a time works in. It allocates only when it
// is made.
class Corridor {
 public:
  Corridor(const dtNavMesh& mesh, size_t polygons, const NavMeshOptions& options);

  // `rank` is shown, for each polygon about the box, the point that is nearest to its center along
  // the ground. It may move or refuse that. The lowest rank wins.
  std::optional<Spot> Best(glm::vec3 center, glm::vec3 extent,
                           absl::FunctionRef<std::optional<double>(Spot&)> rank);
  // The point of the spot's polygon that is nearest to `point` when the height counts too.
  glm::vec3 NearestInSpace(const Spot& spot, glm::vec3 point) const;

  // Each lays the corridor from one to the other, or returns false.
  bool ConnectStraight(const Spot& from, const Spot& to);
  bool Connect(const Spot& from, const Spot& to);
  // After `Connect` has failed: whether the polygon can be reached.
  bool WasSearched(dtPolyRef polygon) const { return query_.isInClosedList(polygon); }

  // The shortest way through the corridor, with enough points to follow the ground.
  std::span<const glm::vec3> Points(const Spot& from, const Spot& to);

 private:
  struct Polygon {
    const dtMeshTile* tile = nullptr;
    const dtPoly* poly = nullptr;
  };

  Polygon Open(dtPolyRef polygon) const;
  // The same point, but off the polygon's edges.
  glm::dvec3 Inside(const Spot& spot) const;
  // The neighbor at that share of a side, or 0 at a wall.
  dtPolyRef Beyond(const Polygon& polygon, int side, double share) const;
  // Whether the mesh leads straight there. `line_` then has the polygons on the way.
  bool Cast(const Spot& from, const Spot& to);

  // Finds where the shortest way through the corridor crosses from one polygon into the next, and
  // returns how many such points there are, with its ends.
  size_t FindCrossings(const Spot& from, const Spot& to);
  Spot crossing(size_t i) const { return {entered_[i], crossings_[i]}; }
  // Replaces stretches of the corridor with straight ones. Returns whether that changed it.
  bool TakeShortcuts(const Spot& from, const Spot& to);

  bool IsLevel(dtPolyRef polygon) const;
  glm::vec3 AtGroundHeight(const Spot& spot) const;
  // Adds the points that are needed between the last one and `to`, and then that.
  void FollowGround(dtPolyRef polygon, glm::vec3 to);

  const dtNavMesh& mesh_;
  NavMeshOptions options_;
  // The corners of a box around the mesh.
  glm::vec3 least_ = glm::vec3(std::numeric_limits<float>::max());
  glm::vec3 most_ = -least_;
  dtNavMeshQuery query_;
  dtQueryFilter filter_;
  std::vector<dtPolyRef> corridor_;
  std::vector<dtPolyRef> line_;
  std::vector<dtPolyRef> shorter_;
  std::vector<dtPolyRef> found_;
  std::vector<glm::vec3> crossings_;
  std::vector<dtPolyRef> entered_;
  std::vector<glm::vec3> points_;
};

}  // namespace goap::internal::inline gameplay

#endif  // GOAP_GAMEPLAY_SRC_NAVMESH_CORRIDOR_H_
