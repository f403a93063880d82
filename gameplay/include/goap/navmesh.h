#ifndef GOAP_NAVMESH_H_
#define GOAP_NAVMESH_H_

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "glm/vec3.hpp"
#include "goap/random.h"
#include "goap/record.h"
#include "goap/terrain.h"
#include "goap/world.h"

// Navigation on Recast and Detour, in the target `goap::navmesh`. Y is up.

class dtNavMesh;  // NOLINT(readability-identifier-naming)

namespace goap {

struct Box {
  glm::vec3 min = {0, 0, 0};
  glm::vec3 max = {0, 0, 0};
};

// What a mesh is built from.
struct LevelGeometry {
  // Adds a level rectangle at the height of the box's top.
  void AddFloor(const Box& box);

  // The ground, and anything else of the level's geometry. Corners go counterclockwise, seen from
  // above.
  std::vector<std::array<glm::vec3, 3>> triangles = {};
  // No agent walks where its feet or its body would be in one of these.
  std::vector<Box> obstacles = {};
};

// In world units.
struct NavMeshOptions {
  float agent_radius = 0.4F;
  float agent_height = 1.8F;
  // The highest step, and the steepest slope in degrees.
  float climb = 0.4F;
  float slope = 45;
  // The side and the height of the voxels in which the level is sampled.
  float cell_size = 0.2F;
  float cell_height = 0.1F;
};

namespace internal::inline gameplay {
class Pathfinder;
}  // namespace internal::inline gameplay

// Where agents of one size can walk. Immutable and cheap to copy. Any number of threads may query
// it, and a query allocates nothing unless more are under way at once than ever before.
//
// A point stands for the nearest one of the mesh, up to `2 * (agent_radius + cell_size)` away along
// the ground and `agent_height` above or below. Any other point is off the mesh.
class NavMesh final : public Terrain {
 public:
  // The mesh has all of the level's walkable ground. Fails, naming the cause, on an unfit option or
  // level, or one without any.
  static absl::StatusOr<NavMesh> Build(const LevelGeometry& level,
                                       const NavMeshOptions& options = {});
  // Uses the game's own mesh, which must outlive this and not change. The options say what it was
  // built for. Every polygon that has a flag is walkable.
  static absl::StatusOr<NavMesh> Borrow(const dtNavMesh& mesh, const NavMeshOptions& options = {});

  // Whether the mesh leads straight from one to the other, with no hill between that is above the
  // line from head to head. It cannot tell a pit or a low wall from a high one.
  bool Sees(glm::vec3 from, glm::vec3 to) const override;
  std::optional<double> PathLength(glm::vec3 from, glm::vec3 to, float range,
                                   Axes axes) const override;
  glm::vec3 OnGround(glm::vec3 from, glm::vec3 point) const override;

  // Replaces `path` with the points from `from` to `to`, or clears it and returns false.
  [[nodiscard]] bool FindPath(glm::vec3 from, glm::vec3 to, std::vector<glm::vec3>& path) const;
  // The point of the mesh that this one stands for.
  std::optional<glm::vec3> Snap(glm::vec3 point) const;
  // A point within the radius, on the ground, that can be reached from the center. Nothing if 32
  // tries find none.
  std::optional<glm::vec3> RandomPoint(Random& random, glm::vec3 center, float radius) const;

 private:
  friend class NavMeshMover;
  explicit NavMesh(std::shared_ptr<const internal::Pathfinder> pathfinder);

  std::shared_ptr<const internal::Pathfinder> pathfinder_;
};

// Takes agents round obstacles. It sets their height to the ground's, whatever the axes, and does
// not keep them apart. A journey is blocked if no path ends within range of the destination.
//
// Several threads may move different entities at once.
class NavMeshMover final : public Mover {
 public:
  explicit NavMeshMover(NavMesh mesh);
  NavMeshMover(const NavMeshMover&) = delete;
  NavMeshMover& operator=(const NavMeshMover&) = delete;
  ~NavMeshMover() override;

  MoveStatus Step(World& world, const Move& move) override;
  void Halt(World& world, Entity entity) override;
  std::optional<glm::vec3> Reachable(World& world, Entity entity, glm::vec3 point) override;

  // The routes under way. Without them a restored game finds new ones, which may differ a little. A
  // damaged save is refused, and the mover stays as it was.
  Record Save() const;
  absl::Status Restore(const Record& save);

 private:
  class Routes;

  NavMesh mesh_;
  std::unique_ptr<Routes> routes_;
};

}  // namespace goap

#endif  // GOAP_NAVMESH_H_
