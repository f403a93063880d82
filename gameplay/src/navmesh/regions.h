#ifndef GOAP_GAMEPLAY_SRC_NAVMESH_REGIONS_H_
#define GOAP_GAMEPLAY_SRC_NAVMESH_REGIONS_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "Recast.h"
#include "glm/vec2.hpp"
#include "glm/vec3.hpp"

namespace goap::internal::inline gameplay {

// From 1. No region is 0.
using RegionId = uint16_t;

// A voxel of walkable ground: its column's x and z, and its place among the heightfield's spans.
struct GroundCell {
  glm::ivec2 column = {0, 0};
  int span = 0;
};

// A rectangle of columns, from `min` up to but not including `max`.
struct Columns {
  bool Has(glm::ivec2 column) const {
    return column.x >= min.x && column.y >= min.y && column.x < max.x && column.y < max.y;
  }
  glm::ivec2 sides() const { return max - min; }
  size_t size() const { return static_cast<size_t>(sides().x) * sides().y; }
  size_t IndexOf(glm::ivec2 column) const {
    return static_cast<size_t>(column.y - min.y) * sides().x + (column.x - min.x);
  }

  glm::ivec2 min = {0, 0};
  glm::ivec2 max = {0, 0};
};

// Corners in cells, counterclockwise seen from above.
using Outline = std::vector<glm::ivec3>;

// Partitions the walkable ground into small connected regions, none of which has a hole or lies
// over itself, and writes their numbers into the spans. Recast's own partitions put no bound on a
// region's size, and a polygon has room for only 127 samples of the ground's height.
//
// All cuts run along an axis, as in a k-d tree. So the border between two regions is straight, and
// their outlines agree on it however the walls are simplified.
class Regions {
 public:
  explicit Regions(rcCompactHeightfield& ground);

  // Whether it ran out of numbers. Nothing else may then be relied on.
  bool overflowed() const { return overflowed_; }
  size_t size() const { return bounds_.size(); }
  const Columns& bounds(RegionId region) const { return bounds_[region - 1]; }
  // In order of z, and then of x.
  std::vector<GroundCell> CellsOf(RegionId region) const;
  // Its walls stray by at most `error` cells from those of the voxels.
  Outline OutlineOf(RegionId region, double error) const;

  // The region must have several cells. One of the pieces keeps its number.
  void Halve(RegionId region);

 private:
  // One side of a cell, by Recast's numbers for directions.
  struct Edge {
    GroundCell cell;
    int side = 0;
  };

  std::optional<GroundCell> Beyond(const Edge& edge) const;
  RegionId RegionBeyond(const Edge& edge) const;
  // The corner at which an edge ends.
  glm::ivec3 EndOf(const Edge& edge) const;
  // The loop of a region's boundary that has this edge.
  std::vector<Edge> Trace(Edge first) const;
  // A column through which a cut would open a hole of the region, or part it where it overlaps.
  std::optional<glm::ivec2> FindFlaw(RegionId region) const;

  // Gives `region`, or a new number if that is 0, to all that has none and is connected to the
  // seed.
  void Grow(GroundCell seed, const Columns& within, RegionId region);
  // Across the region's longer side.
  void Cut(RegionId region, glm::ivec2 through);
  void RemoveFlaws();

  rcCompactHeightfield& ground_;
  std::vector<Columns> bounds_;
  // Those that may have a flaw.
  std::vector<RegionId> unchecked_;
  bool overflowed_ = false;
};

}  // namespace goap::internal::inline gameplay

#endif  // GOAP_GAMEPLAY_SRC_NAVMESH_REGIONS_H_
