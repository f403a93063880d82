#ifndef GOAP_GAMEPLAY_SRC_NAVMESH_PATHFINDER_H_
#define GOAP_GAMEPLAY_SRC_NAVMESH_PATHFINDER_H_

#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "gameplay/src/navmesh/islands.h"
#include "glm/vec3.hpp"
#include "goap/navmesh.h"

namespace goap::internal::inline gameplay {

class Corridor;
struct Spot;

// A journey's end.
struct Destination {
  glm::vec3 point = {0, 0, 0};
  // At least 0.
  float range = 0;
  Axes axes = Axes::kXYZ;
};

// How far along the way from `from` to `to` the destination first comes within range, from 0 to 1.
std::optional<double> EntersRange(glm::vec3 from, glm::vec3 to, const Destination& destination);

// Detour's queries, for any number of threads.
class Pathfinder {
 public:
  Pathfinder(std::shared_ptr<const dtNavMesh> mesh, const NavMeshOptions& options);
  Pathfinder(const Pathfinder&) = delete;
  Pathfinder& operator=(const Pathfinder&) = delete;
  ~Pathfinder();

  bool empty() const { return islands_.polygons() == 0; }

  std::optional<glm::vec3> Snap(glm::vec3 point) const;
  glm::vec3 OnGround(glm::vec3 from, glm::vec3 point) const;
  bool Sees(glm::vec3 from, glm::vec3 to) const;

  // If there is a way, shows `use` its points and returns true. They start on the mesh beside
  // `from`, follow the ground, and end on the mesh within range of the destination or else under
  // it.
  bool FindWay(glm::vec3 from, const Destination& destination,
               absl::FunctionRef<void(std::span<const glm::vec3>)> use) const;

 private:
  class Loan;

  // Lays the corridor to the destination's own ground, or failing that to the nearest that is in
  // range and can be reached, and returns its end.
  std::optional<Spot> Reach(Corridor& corridor, const Spot& start,
                            const Destination& destination) const;

  std::shared_ptr<const dtNavMesh> mesh_;
  NavMeshOptions options_;
  Islands islands_;
  // How far from a point its polygon may be.
  glm::vec3 slack_;
  // How much the ground may rise in one unit.
  double steepest_;

  mutable std::mutex mutex_;
  mutable std::vector<std::unique_ptr<Corridor>> idle_;
};

}  // namespace goap::internal::inline gameplay

#endif  // GOAP_GAMEPLAY_SRC_NAVMESH_PATHFINDER_H_
