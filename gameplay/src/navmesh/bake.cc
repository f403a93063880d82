#include "gameplay/src/navmesh/bake.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "Recast.h"
#include "base/internal/text.h"
#include "gameplay/src/common/geometry.h"
#include "gameplay/src/navmesh/pack.h"
#include "gameplay/src/navmesh/patch.h"
#include "gameplay/src/navmesh/regions.h"
#include "glm/common.hpp"
#include "glm/geometric.hpp"
#include "glm/vector_relational.hpp"

namespace goap::internal::inline gameplay {
namespace {

// Recast counts the cells of the ground in 24 bits, and those along any axis in 13.
constexpr double kMostColumns = 1 << 24;
constexpr double kMostCells = RC_SPAN_MAX_HEIGHT;
// Recast counts the distance from a wall in half cells, in one byte.
constexpr double kWidestAgent = 127;
// The share of a cell, or of a degree, by which rounding may have moved a number past a limit.
constexpr float kLeeway = 0.01F;

int WholeCells(float cells) { return static_cast<int>(std::min<double>(cells, kMostCells)); }

int CellsClimbed(const NavMeshOptions& options) {
  return WholeCells(options.climb / options.cell_height + kLeeway);
}

absl::Status Failed(std::string_view stage) {
  return absl::ResourceExhaustedError(
      Cat("Recast could not ", stage, "; try a larger cell_size or a simpler level"));
}

// Cells are connected if they differ by a step at most, so a slope must not rise more in one.
absl::Status CheckSlopes(const LevelGeometry& level, const NavMeshOptions& options) {
  const double step = static_cast<double>(CellsClimbed(options)) * options.cell_height;
  const double least_cosine = Cosine(options.slope);
  for (size_t i = 0; i < level.triangles.size(); ++i) {
    const auto& [a, b, c] = level.triangles[i];
    const glm::dvec3 normal = glm::cross(Offset(a, b, Axes::kXYZ), Offset(a, c, Axes::kXYZ));
    if (normal.y <= least_cosine * glm::length(normal)) continue;
    const double rise = std::min<double>(
        options.cell_size * std::max(std::abs(normal.x), std::abs(normal.z)) / normal.y,
        std::max({a.y, b.y, c.y}) - std::min({a.y, b.y, c.y}));
    if (rise <= step + kLeeway * options.cell_height) continue;
    return Invalid("triangle ", i, " is within the slope, but rises by ", rise,
                   " in one cell, and the agent climbs ", step,
                   "; use a smaller cell_size or slope, or a larger climb");
  }
  return absl::OkStatus();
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
  if (absl::Status status = CheckSlopes(level, options); !status.ok()) return status;
  return bounds;
}

// Takes out the ground on which the agent's feet or body would be in the box.
void MarkObstacle(rcContext& context, Box box, const NavMeshOptions& options, const Box& bounds,
                  rcCompactHeightfield& ground) {
  // The ground is the top of its voxel, which is up to two cells above where it is.
  const float lift = 2 * options.cell_height;
  box.min.y -= std::max(0.0F, options.agent_height - lift);
  box = {glm::max(box.min, bounds.min), glm::min(box.max, bounds.max)};
  if (glm::any(glm::lessThan(box.max, box.min))) return;
  // A box that only touches a cell does not take it.
  const glm::vec3 inset = glm::min((box.max - box.min) / 4.0F,
                                   kLeeway * glm::vec3(options.cell_size, 0, options.cell_size));
  const glm::vec3 min = box.min + inset;
  const glm::vec3 max = box.max - inset + glm::vec3(0, lift, 0);
  rcMarkBoxArea(&context, &min.x, &max.x, RC_NULL_AREA, ground);
}

// Fills `ground` with the voxels on which the agent's center can be.
bool FindGround(rcContext& context, const LevelGeometry& level, const NavMeshOptions& options,
                const Box& bounds, rcCompactHeightfield& ground) {
  const int height = WholeCells(std::ceil(options.agent_height / options.cell_height));
  const int climb = CellsClimbed(options);
  const int radius = WholeCells(std::ceil(options.agent_radius / options.cell_size));

  std::vector<float> corners;
  for (const auto& triangle : level.triangles) {
    for (const glm::vec3 corner : triangle)
      corners.insert(corners.end(), {corner.x, corner.y, corner.z});
  }
  const auto count = static_cast<int>(level.triangles.size());
  std::vector<int> indices(corners.size() / 3);
  std::iota(indices.begin(), indices.end(), 0);
  std::vector<unsigned char> areas(count, RC_NULL_AREA);
  rcMarkWalkableTriangles(&context, options.slope + kLeeway, corners.data(), 3 * count,
                          indices.data(), count, areas.data());

  int width = 0;
  int depth = 0;
  rcCalcGridSize(&bounds.min.x, &bounds.max.x, options.cell_size, &width, &depth);
  const Owned<rcHeightfield> solid(rcAllocHeightfield(), rcFreeHeightField);
  if (!rcCreateHeightfield(&context, *solid, width, depth, &bounds.min.x, &bounds.max.x,
                           options.cell_size, options.cell_height) ||
      !rcRasterizeTriangles(&context, corners.data(), areas.data(), count, *solid, climb)) {
    return false;
  }
  // Recast's filter for ledges is left out, since it also takes stairs and slopes that rise by more
  // than a step in two cells. Erosion keeps the agent from ledges as it does from walls.
  rcFilterLowHangingWalkableObstacles(&context, climb, *solid);
  rcFilterWalkableLowHeightSpans(&context, height, *solid);
  if (!rcBuildCompactHeightfield(&context, height, climb, *solid, ground) ||
      ground.spanCount > kMostColumns) {
    return false;
  }

  for (const Box& box : level.obstacles) MarkObstacle(context, box, options, bounds, ground);
  return rcErodeWalkableArea(&context, radius, ground);
}

// Halves regions until each has polygons that are true to it.
absl::StatusOr<std::vector<Patch>> CoverGround(rcContext& context, rcCompactHeightfield& ground) {
  Regions regions(ground);
  std::vector<Patch> patches;
  std::vector<Outline> outlines;
  for (bool settled = false; !settled;) {
    settled = true;
    for (size_t number = 1; number <= regions.size(); ++number) {
      if (regions.overflowed()) return Failed("number the parts of the level");
      const auto region = static_cast<RegionId>(number);
      patches.resize(regions.size());
      outlines.resize(regions.size());
      // An outline gains a corner when a neighbor is halved.
      Outline outline = regions.OutlineOf(region, 0);
      if (outline == outlines[region - 1]) continue;
      if (std::optional<Patch> patch = MakePatch(context, ground, regions, region)) {
        patches[region - 1] = *std::move(patch);
        outlines[region - 1] = std::move(outline);
        continue;
      }
      const Columns columns = regions.bounds(region);
      if (columns.size() == 1) {
        return Failed(Cat("cover the ground at x = ",
                          ground.bmin[0] + ground.cs * static_cast<float>(columns.min.x), ", z = ",
                          ground.bmin[2] + ground.cs * static_cast<float>(columns.min.y)));
      }
      regions.Halve(region);
      settled = false;
    }
  }
  return patches;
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
  const Owned<rcCompactHeightfield> ground(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
  if (!FindGround(context, level, options, *bounds, *ground)) return Failed("sample the level");
  const absl::StatusOr<std::vector<Patch>> patches = CoverGround(context, *ground);
  if (!patches.ok()) return patches.status();
  if (patches->empty()) {
    return Invalid(
        "the level has no ground that the agent fits on; do the triangles' corners go "
        "counterclockwise, seen from above?");
  }
  std::shared_ptr<const dtNavMesh> mesh = Pack(*patches, options);
  if (mesh == nullptr) return Failed("fit all the level's polygons in one mesh");
  return mesh;
}

}  // namespace goap::internal::inline gameplay
