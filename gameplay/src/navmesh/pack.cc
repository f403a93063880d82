#include "gameplay/src/navmesh/pack.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "DetourNavMesh.h"
#include "DetourNavMeshBuilder.h"
#include "absl/container/flat_hash_map.h"

namespace goap::internal::inline gameplay {
namespace {

// Detour counts both in 16 bits, and the highest bit of a polygon's number is a mark.
constexpr size_t kMostVertices = 0xfffe;
constexpr size_t kMostPolygons = 0x7fff;
constexpr size_t kCorners = DT_VERTS_PER_POLYGON;

// Polygons in Recast's layout: each has its vertices' numbers, and then its neighbors'. Recast's
// own merging goes wrong, and does not say so, when they have more than 65,535 edges.
class Stitcher {
 public:
  void Add(const PolygonView& polygon) {
    const size_t first = polygons.size();
    const size_t size = polygon.size();
    polygons.resize(first + 2 * kCorners, RC_MESH_NULL_IDX);
    for (size_t i = 0; i < size; ++i) polygons[first + i] = NumberOf(polygon.corner(i));
    for (size_t i = 0; i < size; ++i) {
      const uint16_t from = polygons[first + i];
      const uint16_t to = polygons[first + (i + 1) % size];
      const size_t slot = first + kCorners + i;
      slots_[{from, to}] = slot;
      const auto opposite = slots_.find({to, from});
      if (opposite == slots_.end()) continue;
      polygons[slot] = static_cast<uint16_t>(opposite->second / (2 * kCorners));
      polygons[opposite->second] = static_cast<uint16_t>(slot / (2 * kCorners));
    }
  }

  size_t vertex_count() const { return numbers_.size(); }
  size_t polygon_count() const { return polygons.size() / (2 * kCorners); }

  std::vector<uint16_t> vertices;
  std::vector<uint16_t> polygons;

 private:
  uint16_t NumberOf(glm::ivec3 corner) {
    const std::array<int, 3> key = {corner.x, corner.y, corner.z};
    const auto [entry, added] = numbers_.try_emplace(key, static_cast<uint16_t>(numbers_.size()));
    if (added) vertices.insert(vertices.end(), key.begin(), key.end());
    return entry->second;
  }

  absl::flat_hash_map<std::array<int, 3>, uint16_t> numbers_;
  // By the vertices of a side: where in `polygons` its neighbor goes.
  absl::flat_hash_map<std::pair<uint16_t, uint16_t>, size_t> slots_;
};

// Copies the samples of height into the tile again. Detour finds their places by counting in 16
// bits, so in a level with more of them the later ones overwrite the first.
void PlaceHeights(const rcPolyMeshDetail& heights, const dtMeshTile& tile) {
  unsigned int placed = 0;
  for (int i = 0; i < heights.nmeshes; ++i) {
    dtPolyDetail& detail = tile.detailMeshes[i];
    // The polygon's own corners come first, and are not stored twice.
    const size_t first = heights.meshes[size_t{4} * i] + tile.polys[i].vertCount;
    std::copy_n(heights.verts + 3 * first, 3 * detail.vertCount,
                tile.detailVerts + size_t{3} * placed);
    detail.vertBase = std::exchange(placed, placed + detail.vertCount);
  }
}

}  // namespace

std::shared_ptr<const dtNavMesh> Pack(std::span<const Patch> patches,
                                      const NavMeshOptions& options) {
  Stitcher whole;
  std::vector<rcPolyMeshDetail*> parts;
  for (const Patch& patch : patches) {
    for (int i = 0; i < patch.polygons->npolys; ++i) whole.Add(PolygonView(*patch.polygons, i));
    parts.push_back(patch.heights.get());
  }
  rcContext context(/*state=*/false);
  const Owned<rcPolyMeshDetail> heights(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
  if (whole.vertex_count() > kMostVertices || whole.polygon_count() > kMostPolygons ||
      !rcMergePolyMeshDetails(&context, parts.data(), static_cast<int>(parts.size()), *heights)) {
    return nullptr;
  }

  const std::vector<uint16_t> flags(whole.polygon_count(), 1);
  const std::vector<uint8_t> areas(whole.polygon_count(), RC_WALKABLE_AREA);
  dtNavMeshCreateParams params = {};
  params.verts = whole.vertices.data();
  params.vertCount = static_cast<int>(whole.vertex_count());
  params.polys = whole.polygons.data();
  params.polyAreas = areas.data();
  params.polyFlags = flags.data();
  params.polyCount = static_cast<int>(whole.polygon_count());
  params.nvp = kCorners;
  params.detailMeshes = heights->meshes;
  params.detailVerts = heights->verts;
  params.detailVertsCount = heights->nverts;
  params.detailTris = heights->tris;
  params.detailTriCount = heights->ntris;
  params.walkableHeight = options.agent_height;
  params.walkableRadius = options.agent_radius;
  params.walkableClimb = options.climb;
  std::ranges::copy(patches.front().polygons->bmin, params.bmin);
  std::ranges::copy(patches.front().polygons->bmax, params.bmax);
  params.cs = options.cell_size;
  params.ch = options.cell_height;
  params.buildBvTree = true;
  // Recast puts the ground at the top of its voxel. This puts a level floor back where it was.
  for (float* y : {&params.bmin[1], &params.bmax[1]}) *y -= options.cell_height;
  for (int i = 0; i < heights->nverts; ++i) heights->verts[3 * i + 1] -= 2 * options.cell_height;

  unsigned char* data = nullptr;
  int size = 0;
  if (!dtCreateNavMeshData(&params, &data, &size)) return nullptr;
  std::shared_ptr<dtNavMesh> mesh(dtAllocNavMesh(), dtFreeNavMesh);
  if (dtStatusFailed(mesh->init(data, size, DT_TILE_FREE_DATA))) {
    dtFree(data);
    return nullptr;
  }
  PlaceHeights(*heights, *std::as_const(*mesh).getTile(0));
  return mesh;
}

}  // namespace goap::internal::inline gameplay
