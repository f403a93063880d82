#ifndef GOAP_GAMEPLAY_SRC_NAVMESH_BAKE_H_
#define GOAP_GAMEPLAY_SRC_NAVMESH_BAKE_H_

#include <memory>

#include "absl/status/statusor.h"
#include "goap/navmesh.h"

namespace goap::internal::inline gameplay {

absl::Status CheckNavMeshOptions(const NavMeshOptions& options);

// Gives a mesh of one tile that has all the level's walkable ground, or fails. The options must be
// fit.
absl::StatusOr<std::shared_ptr<const dtNavMesh>> Bake(const LevelGeometry& level,
                                                      const NavMeshOptions& options);

}  // namespace goap::internal::inline gameplay

#endif  // GOAP_GAMEPLAY_SRC_NAVMESH_BAKE_H_
