#include "gameplay/src/navmesh/patch.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "DetourNavMesh.h"
#include "glm/common.hpp"
#include "glm/gtc/type_ptr.hpp"

namespace goap::internal::inline gameplay {
namespace {

// Recast's customary settings, in cells.
constexpr double kOutlineError = 1.1;
constexpr float kHeightSampling = 6;

// By column of a region's bounds, in cells.
using HeightMap = std::vector<std::optional<double>>;

// Twice the area on the ground. It is positive if the corners go counterclockwise.
double TwiceArea(glm::dvec3 a, glm::dvec3 b, glm::dvec3 c) {
  return (b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z);
}

// Whether the polygons, each with an area, make up one shape that has that many corners.
bool Fills(const rcPolyMesh& mesh, int corners) {
  int triangles = 0;
  int outer_sides = 0;
  for (int i = 0; i < mesh.npolys; ++i) {
    const PolygonView polygon(mesh, i);
    double area = 0;
    for (size_t j = 0; j < polygon.size(); ++j) {
      if (!polygon.HasNeighbor(j)) ++outer_sides;
      if (j < 2) continue;
      ++triangles;
      area += TwiceArea(polygon.corner(0), polygon.corner(j - 1), polygon.corner(j));
    }
    if (area <= 0) return false;
  }
  return outer_sides == corners && triangles == corners - 2;
}

// Returns whether the polygons fill the outline, and so are connected to each other and to the
// neighbors. They do not if simplifying has made it cross itself, or left it no width.
bool Triangulate(rcContext& context, const rcCompactHeightfield& ground, RegionId region,
                 const Outline& outline, rcPolyMesh& mesh) {
  const auto corners = static_cast<int>(outline.size());
  if (corners < 3) return false;
  std::vector<int> vertices;
  for (const glm::ivec3 at : outline) vertices.insert(vertices.end(), {at.x, at.y, at.z, 0});
  rcContour contour = {vertices.data(), corners, nullptr, 0, region, RC_WALKABLE_AREA};
  const Owned<rcContourSet> set(rcAllocContourSet(), rcFreeContourSet);
  std::ranges::copy(ground.bmin, set->bmin);
  std::ranges::copy(ground.bmax, set->bmax);
  set->cs = ground.cs;
  set->ch = ground.ch;
  set->conts = &contour;
  set->nconts = 1;
  const bool built = rcBuildPolyMesh(&context, *set, DT_VERTS_PER_POLYGON, mesh);
  // The set frees what it points to.
  set->conts = nullptr;
  set->nconts = 0;
  return built && Fills(mesh, corners);
}

// The corners are in cells, with whole numbers at the middles of columns.
void Rasterize(const std::array<glm::dvec3, 3>& triangle, const Columns& columns, HeightMap& map) {
  constexpr double kOnEdge = 0.01;
  const auto& [a, b, c] = triangle;
  const double area = TwiceArea(a, b, c);
  if (std::abs(area) < kOnEdge) return;
  const glm::ivec3 min(glm::ceil(glm::min(a, glm::min(b, c)) - kOnEdge));
  const glm::ivec3 max(glm::floor(glm::max(a, glm::max(b, c)) + kOnEdge));
  for (int z = min.z; z <= max.z; ++z) {
    for (int x = min.x; x <= max.x; ++x) {
      const glm::dvec3 at(x, 0, z);
      const double of_a = TwiceArea(at, b, c) / area;
      const double of_b = TwiceArea(a, at, c) / area;
      const double of_c = 1 - of_a - of_b;
      if (std::min({of_a, of_b, of_c}) < -kOnEdge || !columns.Has({x, z})) continue;
      map[columns.IndexOf({x, z})] = of_a * a.y + of_b * b.y + of_c * c.y;
    }
  }
}

HeightMap HeightsOf(const rcPolyMeshDetail& detail, const rcCompactHeightfield& ground,
                    const Columns& columns) {
  const glm::dvec3 cell(ground.cs, ground.ch, ground.cs);
  // Recast lifts the triangles by one cell.
  const glm::dvec3 origin =
      glm::dvec3(glm::make_vec3(ground.bmin)) + cell * glm::dvec3(0.5, 1, 0.5);
  HeightMap map(columns.size());
  for (int i = 0; i < detail.nmeshes; ++i) {
    const unsigned int* polygon = detail.meshes + size_t{4} * i;
    for (size_t triangle = polygon[2]; triangle < polygon[2] + polygon[3]; ++triangle) {
      std::array<glm::dvec3, 3> corners = {};
      for (size_t j = 0; j < corners.size(); ++j) {
        const size_t vertex = polygon[0] + detail.tris[4 * triangle + j];
        corners[j] = (glm::dvec3(glm::make_vec3(detail.verts + 3 * vertex)) - origin) / cell;
      }
      Rasterize(corners, columns, map);
    }
  }
  return map;
}

// Whether every column that has a height in one map has one in both, or is next to one that has.
bool HaveOneShape(const HeightMap& a, const HeightMap& b, const Columns& columns) {
  const auto in_both = [&](glm::ivec2 column) {
    return columns.Has(column) && a[columns.IndexOf(column)] && b[columns.IndexOf(column)];
  };
  for (int z = columns.min.y; z < columns.max.y; ++z) {
    for (int x = columns.min.x; x < columns.max.x; ++x) {
      const size_t index = columns.IndexOf({x, z});
      bool near = a[index].has_value() == b[index].has_value();
      for (int i = 0; i < 9 && !near; ++i) near = in_both({x + i % 3 - 1, z + i / 3 - 1});
      if (!near) return false;
    }
  }
  return true;
}

bool HaveOneHeight(const HeightMap& a, const HeightMap& b, double tolerance) {
  return std::ranges::equal(a, b, [&](std::optional<double> one, std::optional<double> other) {
    return !one || !other || std::abs(*one - *other) <= tolerance;
  });
}

}  // namespace

std::optional<Patch> MakePatch(rcContext& context, const rcCompactHeightfield& ground,
                               const Regions& regions, RegionId region) {
  const Columns& columns = regions.bounds(region);
  HeightMap wanted(columns.size());
  for (const GroundCell cell : regions.CellsOf(region)) {
    wanted[columns.IndexOf(cell.column)] = ground.spans[cell.span].y;
  }
  // Stairs may become a ramp, but a point on the ground must be well within reach of the mesh.
  const double height = ground.walkableHeight;
  const double tolerance = std::clamp<double>(ground.walkableClimb + 1, height / 4, height / 2);

  for (const double error : {kOutlineError, 0.0}) {
    Patch patch;
    if (!Triangulate(context, ground, region, regions.OutlineOf(region, error), *patch.polygons) ||
        !rcBuildPolyMeshDetail(&context, *patch.polygons, ground, kHeightSampling * ground.cs,
                               ground.ch, *patch.heights)) {
      continue;
    }
    const HeightMap made = HeightsOf(*patch.heights, ground, columns);
    if (!HaveOneShape(wanted, made, columns)) continue;
    // One cell is as near to the ground as its corners let it be.
    if (columns.size() == 1 || HaveOneHeight(wanted, made, tolerance)) return patch;
    break;
  }
  return std::nullopt;
}

}  // namespace goap::internal::inline gameplay
