#ifndef GOAP_GAMEPLAY_SRC_NAVMESH_PATCH_H_
#define GOAP_GAMEPLAY_SRC_NAVMESH_PATCH_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

#include "Recast.h"
#include "gameplay/src/navmesh/regions.h"

namespace goap::internal::inline gameplay {

// What Recast allocated, with the function that frees it.
template <typename T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

// One polygon of Recast's.
class PolygonView {
 public:
  PolygonView(const rcPolyMesh& mesh, size_t index)
      : mesh_(mesh), corners_(mesh.polys + 2 * index * mesh.nvp) {}

  size_t size() const {
    return std::find(corners_, corners_ + mesh_.nvp, RC_MESH_NULL_IDX) - corners_;
  }
  // In cells.
  glm::ivec3 corner(size_t i) const {
    const uint16_t* at = mesh_.verts + size_t{3} * corners_[i];
    return {at[0], at[1], at[2]};
  }
  // Beyond the side that starts at that corner.
  bool HasNeighbor(size_t i) const { return corners_[mesh_.nvp + i] != RC_MESH_NULL_IDX; }

 private:
  const rcPolyMesh& mesh_;
  const uint16_t* corners_;
};

// Polygons, and the triangles that give the ground's height within each.
struct Patch {
  Owned<rcPolyMesh> polygons = {rcAllocPolyMesh(), rcFreePolyMesh};
  Owned<rcPolyMeshDetail> heights = {rcAllocPolyMeshDetail(), rcFreePolyMeshDetail};
};

// The polygons of one region. Recast reports success for polygons that miss ground or stray from
// its height, so they are held against every cell. Nothing if the region has to be smaller.
std::optional<Patch> MakePatch(rcContext& context, const rcCompactHeightfield& ground,
                               const Regions& regions, RegionId region);

}  // namespace goap::internal::inline gameplay

#endif  // GOAP_GAMEPLAY_SRC_NAVMESH_PATCH_H_
