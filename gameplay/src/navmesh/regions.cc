#include "gameplay/src/navmesh/regions.h"

#include <algorithm>
#include <limits>
#include <span>
#include <utility>

#include "glm/common.hpp"
#include "glm/geometric.hpp"

namespace goap::internal::inline gameplay {
namespace {

// In cells. A square of this side has about as many samples of height as a polygon can hold.
constexpr int kWidestRegion = 64;
constexpr size_t kMostRegions = std::numeric_limits<RegionId>::max() - 1;
constexpr int kSides = 4;

// The spans of the region, or for 0 the walkable ones that are in none yet.
std::vector<GroundCell> CellsIn(const rcCompactHeightfield& ground, const Columns& columns,
                                RegionId region) {
  std::vector<GroundCell> cells;
  for (int z = columns.min.y; z < columns.max.y; ++z) {
    for (int x = columns.min.x; x < columns.max.x; ++x) {
      const rcCompactCell& column = ground.cells[x + z * ground.width];
      for (int span = column.index; span < column.index + column.count; ++span) {
        if (ground.areas[span] == RC_NULL_AREA || ground.spans[span].reg != region) continue;
        cells.push_back({{x, z}, span});
      }
    }
  }
  return cells;
}

double DistanceFromSegment(glm::ivec3 point, glm::ivec3 from, glm::ivec3 to) {
  const glm::dvec2 way(to.x - from.x, to.z - from.z);
  const glm::dvec2 gap(point.x - from.x, point.z - from.z);
  const double share = std::clamp(glm::dot(gap, way) / std::max(glm::dot(way, way), 1.0), 0.0, 1.0);
  return glm::length(gap - share * way);
}

// Appends what Douglas and Peucker's method keeps of a line, but for its first point.
void AppendSimplified(std::span<const glm::ivec3> line, double error, Outline& outline) {
  const auto stray = [&](glm::ivec3 point) {
    return DistanceFromSegment(point, line.front(), line.back());
  };
  const size_t farthest = std::ranges::max_element(line, {}, stray) - line.begin();
  // Rounding must not make a corner of a point that is on the line.
  if (stray(line[farthest]) <= error + 1e-6) return outline.push_back(line.back());
  AppendSimplified(line.first(farthest + 1), error, outline);
  AppendSimplified(line.subspan(farthest), error, outline);
}

}  // namespace

Regions::Regions(rcCompactHeightfield& ground) : ground_(ground) {
  const glm::ivec2 end(ground.width, ground.height);
  for (int z = 0; z < end.y; z += kWidestRegion) {
    for (int x = 0; x < end.x; x += kWidestRegion) {
      const Columns block = {{x, z}, glm::min(glm::ivec2(x, z) + kWidestRegion, end)};
      for (const GroundCell cell : CellsIn(ground, block, 0)) {
        if (ground.spans[cell.span].reg == 0) Grow(cell, block, 0);
      }
    }
  }
  RemoveFlaws();
}

std::vector<GroundCell> Regions::CellsOf(RegionId region) const {
  return CellsIn(ground_, bounds(region), region);
}

Outline Regions::OutlineOf(RegionId region, double error) const {
  std::vector<Edge> loop = Trace({CellsOf(region).front()});
  const auto differ = [&](const Edge& a, const Edge& b) {
    return RegionBeyond(a) != RegionBeyond(b);
  };
  // It must start at a corner that stays: where the neighbor changes, or else the first cell's.
  const auto change = std::ranges::adjacent_find(loop, differ);
  if (change != loop.end()) std::ranges::rotate(loop, change + 1);

  Outline outline;
  Outline stretch = {EndOf(loop.back())};
  for (size_t i = 0; i < loop.size(); ++i) {
    stretch.push_back(EndOf(loop[i]));
    if (i + 1 < loop.size() && !differ(loop[i], loop[i + 1])) continue;
    AppendSimplified(stretch, error, outline);
    stretch = {outline.back()};
  }
  return outline;
}

void Regions::Halve(RegionId region) {
  Cut(region, (bounds(region).min + bounds(region).max) / 2);
  RemoveFlaws();
}

std::optional<GroundCell> Regions::Beyond(const Edge& edge) const {
  const int layer = rcGetCon(ground_.spans[edge.cell.span], edge.side);
  if (layer == RC_NOT_CONNECTED) return std::nullopt;
  const glm::ivec2 column =
      edge.cell.column + glm::ivec2(rcGetDirOffsetX(edge.side), rcGetDirOffsetY(edge.side));
  return GroundCell{column, ground_.cells[column.x + column.y * ground_.width].index + layer};
}

RegionId Regions::RegionBeyond(const Edge& edge) const {
  const std::optional<GroundCell> cell = Beyond(edge);
  return cell ? ground_.spans[cell->span].reg : RegionId{0};
}

glm::ivec3 Regions::EndOf(const Edge& edge) const {
  // The highest of the cells around it, so that every region gives it the same height.
  int y = ground_.spans[edge.cell.span].y;
  const int next = (edge.side + 1) % kSides;
  for (const auto& sides : {std::pair(edge.side, next), std::pair(next, edge.side)}) {
    const std::optional<GroundCell> beside = Beyond({edge.cell, sides.first});
    if (!beside) continue;
    const GroundCell across = Beyond({*beside, sides.second}).value_or(*beside);
    y = std::max<int>({y, ground_.spans[beside->span].y, ground_.spans[across.span].y});
  }
  return {edge.cell.column.x + (edge.side == 1 || edge.side == 2 ? 1 : 0), y,
          edge.cell.column.y + (edge.side == 0 || edge.side == 1 ? 1 : 0)};
}

std::vector<Regions::Edge> Regions::Trace(Edge first) const {
  const RegionId region = ground_.spans[first.cell.span].reg;
  std::vector<Edge> loop;
  Edge edge = first;
  // A step higher than the agent can connect two spans one way only, and then no loop closes.
  for (size_t left = kSides * bounds(region).size(); left > 0; --left) {
    if (RegionBeyond(edge) == region) {
      edge = {*Beyond(edge), (edge.side + kSides - 1) % kSides};
    } else {
      loop.push_back(edge);
      edge.side = (edge.side + 1) % kSides;
    }
    if (edge.cell.span == first.cell.span && edge.side == first.side) break;
  }
  return loop;
}

std::optional<glm::ivec2> Regions::FindFlaw(RegionId region) const {
  const Columns& columns = bounds(region);
  const std::vector<GroundCell> cells = CellsOf(region);
  if (std::ranges::adjacent_find(cells, {}, &GroundCell::column) != cells.end()) {
    return (columns.min + columns.max) / 2;
  }
  std::vector<int> outer_sides(columns.size());
  for (const Edge& edge : Trace({cells.front()})) {
    outer_sides[columns.IndexOf(edge.cell.column)] |= 1 << edge.side;
  }
  for (const GroundCell cell : cells) {
    // Every hole has a cell to its east, whose side 0 borders it.
    if ((outer_sides[columns.IndexOf(cell.column)] & 1) != 0 || RegionBeyond({cell}) == region) {
      continue;
    }
    Columns hole = {cell.column, cell.column};
    for (const Edge& edge : Trace({cell})) {
      hole = {glm::min(hole.min, edge.cell.column), glm::max(hole.max, edge.cell.column)};
    }
    return (hole.min + hole.max + 1) / 2;
  }
  return std::nullopt;
}

void Regions::Grow(GroundCell seed, const Columns& within, RegionId region) {
  if (region == 0) {
    overflowed_ = overflowed_ || size() == kMostRegions;
    if (overflowed_) return;
    bounds_.emplace_back();
    region = static_cast<RegionId>(size());
  }
  unchecked_.push_back(region);
  Columns& columns = bounds_[region - 1] = {seed.column, seed.column};
  ground_.spans[seed.span].reg = region;
  for (std::vector<GroundCell> open = {seed}; !open.empty();) {
    const GroundCell cell = open.back();
    open.pop_back();
    columns = {glm::min(columns.min, cell.column), glm::max(columns.max, cell.column + 1)};
    for (int side = 0; side < kSides; ++side) {
      const std::optional<GroundCell> next = Beyond({cell, side});
      if (!next || !within.Has(next->column) || ground_.areas[next->span] == RC_NULL_AREA ||
          ground_.spans[next->span].reg != 0) {
        continue;
      }
      ground_.spans[next->span].reg = region;
      open.push_back(*next);
    }
  }
}

void Regions::Cut(RegionId region, glm::ivec2 through) {
  const std::vector<GroundCell> cells = CellsOf(region);
  Columns low = bounds(region);
  Columns high = low;
  const int axis = low.sides().x >= low.sides().y ? 0 : 1;
  low.max[axis] = high.min[axis] = std::max(through[axis], low.min[axis] + 1);
  for (const GroundCell cell : cells) ground_.spans[cell.span].reg = 0;
  for (const GroundCell cell : cells) {
    if (ground_.spans[cell.span].reg != 0) continue;
    Grow(cell, low.Has(cell.column) ? low : high, std::exchange(region, RegionId{0}));
  }
}

void Regions::RemoveFlaws() {
  while (!unchecked_.empty() && !overflowed_) {
    const RegionId region = unchecked_.back();
    unchecked_.pop_back();
    if (const std::optional<glm::ivec2> flaw = FindFlaw(region)) Cut(region, *flaw);
  }
}

}  // namespace goap::internal::inline gameplay
