#include "goap/navmesh.h"

#include <algorithm>
#include <utility>

#include "DetourNavMesh.h"
#include "base/internal/text.h"
#include "gameplay/src/common/geometry.h"
#include "gameplay/src/navmesh/bake.h"
#include "gameplay/src/navmesh/pathfinder.h"

namespace goap {
namespace {

constexpr int kRandomTries = 32;

}  // namespace

void LevelGeometry::AddFloor(const Box& box) {
  const auto [west, east] = std::minmax(box.min.x, box.max.x);
  const auto [north, south] = std::minmax(box.min.z, box.max.z);
  const auto corner = [&](float x, float z) { return glm::vec3(x, box.max.y, z); };
  triangles.push_back({corner(west, north), corner(west, south), corner(east, south)});
  triangles.push_back({corner(west, north), corner(east, south), corner(east, north)});
}

NavMesh::NavMesh(std::shared_ptr<const internal::Pathfinder> pathfinder)
    : pathfinder_(std::move(pathfinder)) {}

absl::StatusOr<NavMesh> NavMesh::Build(const LevelGeometry& level, const NavMeshOptions& options) {
  if (absl::Status status = internal::CheckNavMeshOptions(options); !status.ok()) return status;
  absl::StatusOr<std::shared_ptr<const dtNavMesh>> mesh = internal::Bake(level, options);
  if (!mesh.ok()) return mesh.status();
  return NavMesh(std::make_shared<internal::Pathfinder>(*std::move(mesh), options));
}

absl::StatusOr<NavMesh> NavMesh::Borrow(const dtNavMesh& mesh, const NavMeshOptions& options) {
  if (absl::Status status = internal::CheckNavMeshOptions(options); !status.ok()) return status;
  auto pathfinder = std::make_shared<internal::Pathfinder>(
      std::shared_ptr<const dtNavMesh>(&mesh, [](const dtNavMesh* /*borrowed*/) {}), options);
  if (pathfinder->empty()) return internal::Invalid("the mesh has no polygons");
  return NavMesh(std::move(pathfinder));
}

bool NavMesh::Sees(glm::vec3 from, glm::vec3 to) const { return pathfinder_->Sees(from, to); }

glm::vec3 NavMesh::OnGround(glm::vec3 from, glm::vec3 point) const {
  return pathfinder_->OnGround(from, point);
}

std::optional<double> NavMesh::PathLength(glm::vec3 from, glm::vec3 to, float range,
                                          Axes axes) const {
  const internal::Destination destination = {to, static_cast<float>(internal::NonNegative(range)),
                                             axes};
  if (!internal::IsFinite(from) || !internal::IsFinite(to)) return std::nullopt;
  if (IsWithin(from, to, destination.range, axes)) return 0;
  double length = 0;
  const bool found = pathfinder_->FindWay(from, destination, [&](std::span<const glm::vec3> way) {
    for (const glm::vec3 point : way) {
      const std::optional<double> share = internal::EntersRange(from, point, destination);
      length += share.value_or(1) * internal::Distance(from, point, axes);
      if (share) return;
      from = point;
    }
  });
  return found ? std::optional(length) : std::nullopt;
}

bool NavMesh::FindPath(glm::vec3 from, glm::vec3 to, std::vector<glm::vec3>& path) const {
  path.clear();
  const std::optional<glm::vec3> end = Snap(to);
  return end && pathfinder_->FindWay(from, {*end}, [&](std::span<const glm::vec3> way) {
    path.assign(way.begin(), way.end());
  });
}

std::optional<glm::vec3> NavMesh::Snap(glm::vec3 point) const { return pathfinder_->Snap(point); }

std::optional<glm::vec3> NavMesh::RandomPoint(Random& random, glm::vec3 center,
                                              float radius) const {
  if (!Snap(center)) return std::nullopt;
  for (int i = 0; i < kRandomTries; ++i) {
    // A point beside the mesh is refused and not snapped, or walls would get more than their share.
    const glm::vec3 point = OnGround(
        center, internal::RandomPoint(random, center, internal::NonNegative(radius), Axes::kXZ));
    std::optional<glm::vec3> end;
    pathfinder_->FindWay(center, {point},
                         [&](std::span<const glm::vec3> way) { end = way.back(); });
    if (end) return end;
  }
  return std::nullopt;
}

}  // namespace goap
