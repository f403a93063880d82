#include "gameplay/src/navmesh/bake.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <string_view>
#include <utility>
#include <vector>

#include "DetourNavMesh.h"
#include "DetourNavMeshBuilder.h"
#include "Recast.h"
#include "gameplay/src/geometry.h"
#include "glm/common.hpp"
#include "glm/vector_relational.hpp"
#include "worldstate/src/text.h"

namespace goap::internal {
namespace {

// Of cells along the ground in all, and along any axis, which Recast counts in 13 bits.
constexpr double kMostColumns = 1 << 24;
constexpr double kMostCells = RC_SPAN_MAX_HEIGHT;
// Recast counts the distance from a wall in half cells, in one byte.
constexpr double kWidestAgent = 127;
// Recast's customary settings, in cells.
constexpr int kLeastIsland = 8 * 8;
constexpr int kMergeRegionsBelow = 20 * 20;
constexpr float kOutlineError = 1.1F;
constexpr float kHeightSampling = 6;

template <typename T>
std::unique_ptr<T, void (*)(T*)> Own(T* made, void (*free)(T*)) {
  return {made, free};
}

absl::Status Failed(std::string_view stage) {
  return absl::ResourceExhaustedError(
      Cat("Recast could not ", stage, "; try a larger cell_size or a simpler level"));
}

// The box round the level, if all of that is fit.
absl::StatusOr<Box> Survey(const LevelGeometry& level, const NavMeshOptions& options) {
  if (level.triangles.empty()) return Invalid("the level has no triangles");
  Box bounds = {level.triangles[0][0], level.triangles[0][0]};
  for (size_t i = 0; i < level.triangles.size(); ++i) {
    for (const glm::vec3 corner : level.triangles[i]) {
      if (!IsFinite(corner)) return Invalid("triangle ", i, " has a corner that is not finite");
      bounds = {glm::min(bounds.min, corner), glm::max(bounds.max, corner)};
    }
  }
  for (size_t i = 0; i < level.obstacles.size(); ++i) {
    const Box& box = level.obstacles[i];
    if (!glm::all(glm::lessThanEqual(box.min, box.max))) {
      return Invalid("obstacle ", i, " has a min that is above its max, or is not a number");
    }
  }
  bounds.max.y += options.agent_height;
  const glm::dvec3 cells = Offset(bounds.min, bounds.max, Axes::kXYZ) /
                           glm::dvec3(options.cell_size, options.cell_height, options.cell_size);
  if (std::max({cells.x, cells.y, cells.z}) > kMostCells || cells.x * cells.z > kMostColumns) {
    return Invalid("the level is ", cells.x, " by ", cells.y, " by ", cells.z,
                   " cells, which is too many; use a larger cell_size or cell_height");
  }
  if (std::min(cells.x, cells.z) < 1) return Invalid("the level is narrower than one cell");
  return bounds;
}

// Fills `ground` with the voxels on which the agent's center can be.
bool FindGround(rcContext& context, const LevelGeometry& level, const NavMeshOptions& options,
                const Box& bounds, rcCompactHeightfield& ground) {
  const auto cells = [](float amount) {
    return static_cast<int>(std::min<double>(amount, kMostCells));
  };
  const int height = cells(std::ceil(options.agent_height / options.cell_height));
  const int climb = cells(std::floor(options.climb / options.cell_height));
  const int radius = cells(std::ceil(options.agent_radius / options.cell_size));

  std::vector<float> corners;
  for (const auto& triangle : level.triangles) {
    for (const glm::vec3 corner : triangle)
      corners.insert(corners.end(), {corner.x, corner.y, corner.z});
  }
  const auto count = static_cast<int>(level.triangles.size());
  std::vector<int> indices(3 * level.triangles.size());
  std::iota(indices.begin(), indices.end(), 0);
  std::vector<unsigned char> areas(count, RC_NULL_AREA);
  rcMarkWalkableTriangles(&context, options.slope, corners.data(), 3 * count, indices.data(), count,
                          areas.data());

  int width = 0;
  int depth = 0;
  rcCalcGridSize(&bounds.min.x, &bounds.max.x, options.cell_size, &width, &depth);
  const auto solid = Own(rcAllocHeightfield(), rcFreeHeightField);
  if (!rcCreateHeightfield(&context, *solid, width, depth, &bounds.min.x, &bounds.max.x,
                           options.cell_size, options.cell_height) ||
      !rcRasterizeTriangles(&context, corners.data(), areas.data(), count, *solid, climb)) {
    return false;
  }
  rcFilterLowHangingWalkableObstacles(&context, climb, *solid);
  rcFilterLedgeSpans(&context, height, climb, *solid);
  rcFilterWalkableLowHeightSpans(&context, height, *solid);
  if (!rcBuildCompactHeightfield(&context, height, climb, *solid, ground)) return false;

  for (const Box& box : level.obstacles) {
    if (glm::any(glm::lessThan(box.max, bounds.min)) ||
        glm::any(glm::greaterThan(box.min, bounds.max))) {
      continue;
    }
    // The ground is the top of its voxel, which may be above a flat box.
    const glm::vec3 min = glm::max(box.min, bounds.min);
    const glm::vec3 max = glm::min(box.max, bounds.max) + glm::vec3(0, 2 * options.cell_height, 0);
    rcMarkBoxArea(&context, &min.x, &max.x, RC_NULL_AREA, ground);
  }
  return rcErodeWalkableArea(&context, radius, ground);
}

absl::StatusOr<std::shared_ptr<const dtNavMesh>> Pack(const rcPolyMesh& polygons,
                                                      const rcPolyMeshDetail& heights,
                                                      const NavMeshOptions& options) {
  const std::vector<unsigned short> flags(polygons.npolys, 1);
  dtNavMeshCreateParams params = {};
  params.verts = polygons.verts;
  params.vertCount = polygons.nverts;
  params.polys = polygons.polys;
  params.polyAreas = polygons.areas;
  params.polyFlags = flags.data();
  params.polyCount = polygons.npolys;
  params.nvp = polygons.nvp;
  params.detailMeshes = heights.meshes;
  params.detailVerts = heights.verts;
  params.detailVertsCount = heights.nverts;
  params.detailTris = heights.tris;
  params.detailTriCount = heights.ntris;
  params.walkableHeight = options.agent_height;
  params.walkableRadius = options.agent_radius;
  params.walkableClimb = options.climb;
  std::ranges::copy(polygons.bmin, params.bmin);
  std::ranges::copy(polygons.bmax, params.bmax);
  params.cs = options.cell_size;
  params.ch = options.cell_height;
  params.buildBvTree = true;

  unsigned char* data = nullptr;
  int size = 0;
  if (!dtCreateNavMeshData(&params, &data, &size)) return Failed("pack the polygons");
  std::shared_ptr<dtNavMesh> mesh(dtAllocNavMesh(), dtFreeNavMesh);
  if (dtStatusFailed(mesh->init(data, size, DT_TILE_FREE_DATA))) {
    dtFree(data);
    return Failed("load the polygons");
  }
  return mesh;
}

}  // namespace

absl::Status CheckNavMeshOptions(const NavMeshOptions& options) {
  const std::pair<std::string_view, float> sizes[] = {{"agent_radius", options.agent_radius},
                                                      {"agent_height", options.agent_height},
                                                      {"cell_size", options.cell_size},
                                                      {"cell_height", options.cell_height}};
  for (const auto& [name, size] : sizes) {
    if (!std::isfinite(size) || size <= 0) return Invalid(name, " is ", size, "; use more than 0");
  }
  if (!(options.climb >= 0)) return Invalid("climb is ", options.climb, "; use 0 or more");
  if (!(options.slope > 0 && options.slope < 90)) {
    return Invalid("slope is ", options.slope, "; use more than 0 degrees and less than 90");
  }
  return absl::OkStatus();
}

absl::StatusOr<std::shared_ptr<const dtNavMesh>> Bake(const LevelGeometry& level,
                                                      const NavMeshOptions& options) {
  if (options.agent_radius / options.cell_size > kWidestAgent) {
    return Invalid("agent_radius is more than ", kWidestAgent, " cells; use a larger cell_size");
  }
  const absl::StatusOr<Box> bounds = Survey(level, options);
  if (!bounds.ok()) return bounds.status();

  rcContext context(/*state=*/false);
  const auto ground = Own(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
  if (!FindGround(context, level, options, *bounds, *ground)) return Failed("sample the level");
  const auto outlines = Own(rcAllocContourSet(), rcFreeContourSet);
  const auto polygons = Own(rcAllocPolyMesh(), rcFreePolyMesh);
  const auto heights = Own(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
  if (!rcBuildDistanceField(&context, *ground) ||
      !rcBuildRegions(&context, *ground, 0, kLeastIsland, kMergeRegionsBelow) ||
      !rcBuildContours(&context, *ground, kOutlineError, 0, *outlines) ||
      !rcBuildPolyMesh(&context, *outlines, DT_VERTS_PER_POLYGON, *polygons) ||
      !rcBuildPolyMeshDetail(&context, *polygons, *ground, kHeightSampling * options.cell_size,
                             options.cell_height, *heights)) {
    return Failed("make polygons of the level");
  }
  if (polygons->npolys == 0) {
    return Invalid(
        "the level has no ground that the agent fits on; do the triangles' corners go "
        "counterclockwise, seen from above?");
  }
  // Recast puts the ground at the top of its voxel. This puts a level floor back where it was.
  for (float* y : {&polygons->bmin[1], &polygons->bmax[1]}) *y -= options.cell_height;
  for (int i = 0; i < heights->nverts; ++i) heights->verts[3 * i + 1] -= 2 * options.cell_height;
  return Pack(*polygons, *heights, options);
}

}  // namespace goap::internal
