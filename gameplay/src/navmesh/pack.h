#ifndef GOAP_GAMEPLAY_SRC_NAVMESH_PACK_H_
#define GOAP_GAMEPLAY_SRC_NAVMESH_PACK_H_

#include <memory>
#include <span>

#include "gameplay/src/navmesh/patch.h"
#include "goap/navmesh.h"

namespace goap::internal::inline gameplay {

// Connects one or more patches into a mesh of one tile. Null if that cannot hold them.
std::shared_ptr<const dtNavMesh> Pack(std::span<const Patch> patches,
                                      const NavMeshOptions& options);

}  // namespace goap::internal::inline gameplay

#endif  // GOAP_GAMEPLAY_SRC_NAVMESH_PACK_H_
