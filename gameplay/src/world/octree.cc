#include "gameplay/src/world/octree.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "glm/common.hpp"
#include "glm/geometric.hpp"

namespace goap::internal::inline gameplay {
namespace {

// The gap between the two keeps a point on a border from splitting and merging a cell in turn.
constexpr uint32_t kSplitAbove = 16;
constexpr uint32_t kMergeAt = 8;

// Half the side of the first root, and how it grows when a point is outside. All sides are powers
// of two, so that borders are exact.
constexpr double kFirstHalf = 0x1p12;
constexpr double kRootGrowth = 0x1p4;
// Smaller cells than these, outright or beside their coordinates, would not part coincident points.
constexpr double kLeastHalf = 0x1p-10;
constexpr double kLeastShare = 0x1p-30;

double Largest(glm::dvec3 v) { return std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)}); }

// Rounded up, so that a point at exactly that distance is not lost.
double SquareOfReach(double reach) { return reach * reach * (1 + 0x1p-48); }

}  // namespace

struct Octree::Probe {
  bool Wants(Tags present) const { return tags == 0 || (tags & present) != 0; }

  glm::dvec3 center;
  Tags tags;
  double reach_squared;
  absl::FunctionRef<double(Entity, glm::vec3)> visit;
};

Octree::Octree(Axes axes)
    : counts_(Offset({0, 0, 0}, {1, 1, 1}, axes)),
      bits_(glm::uvec3(counts_) * glm::uvec3(1, 2, axes == Axes::kXYZ ? 4 : 2)),
      fan_(bits_.x + bits_.y + bits_.z + 1),
      cells_{{.half = kFirstHalf}} {}

Octree::Slot Octree::Add(Entity entity, glm::vec3 position, Tags tags) {
  if (free_point_ == kNil) {
    free_point_ = static_cast<Slot>(points_.size());
    points_.emplace_back();
  }
  const Slot slot = std::exchange(free_point_, points_[free_point_].next);
  points_[slot] = {.position = position, .tags = tags, .entity = entity};
  Link(slot);
  return slot;
}

void Octree::Move(Slot slot, glm::vec3 position) {
  Point& point = points_[slot];
  point.position = position;
  if (Holds(cells_[point.leaf], Flatten(position))) return;
  Unlink(slot);
  Link(slot);
}

void Octree::SetTags(Slot slot, Tags tags) {
  Unlink(slot);
  points_[slot].tags = tags;
  Link(slot);
}

void Octree::Remove(Slot slot) {
  Unlink(slot);
  points_[slot].next = std::exchange(free_point_, slot);
}

bool Octree::Holds(const Cell& cell, glm::dvec3 point) {
  const auto between = [&](int i) {
    return point[i] >= cell.center[i] - cell.half && point[i] <= cell.center[i] + cell.half;
  };
  return between(0) && between(1) && between(2);
}

uint32_t Octree::Octant(const Cell& cell, glm::dvec3 point) const {
  return (point.x >= cell.center.x ? bits_.x : 0) | (point.y >= cell.center.y ? bits_.y : 0) |
         (point.z >= cell.center.z ? bits_.z : 0);
}

void Octree::Link(Slot slot) {
  const glm::dvec3 point = Flatten(points_[slot].position);
  if (!Holds(cells_.front(), point)) Enlarge(point);
  Descend(0, slot);
}

void Octree::Descend(uint32_t cell, Slot slot) {
  const glm::dvec3 point = Flatten(points_[slot].position);
  for (;; cell = cells_[cell].children + Octant(cells_[cell], point)) {
    ++cells_[cell].count;
    cells_[cell].tags |= points_[slot].tags;
    if (cells_[cell].children == kNil) break;
  }
  Push(cell, slot);
  const Cell& leaf = cells_[cell];
  if (leaf.count > kSplitAbove &&
      leaf.half > std::max(kLeastHalf, kLeastShare * Largest(leaf.center))) {
    Split(cell);
  }
}

void Octree::Push(uint32_t leaf, Slot slot) {
  Point& point = points_[slot];
  point.leaf = leaf;
  point.previous = kNil;
  point.next = std::exchange(cells_[leaf].points, slot);
  if (point.next != kNil) points_[point.next].previous = slot;
}

void Octree::Split(uint32_t leaf) {
  if (free_block_ == kNil) {
    free_block_ = static_cast<uint32_t>(cells_.size());
    cells_.resize(cells_.size() + fan_);
  }
  const uint32_t block = std::exchange(free_block_, cells_[free_block_].children);
  const double half = cells_[leaf].half / 2;
  for (uint32_t i = 0; i < fan_; ++i) {
    const auto side = [&](uint32_t bit) { return (i & bit) != 0 ? half : -half; };
    const glm::dvec3 offset = glm::dvec3(side(bits_.x), side(bits_.y), side(bits_.z)) * counts_;
    cells_[block + i] = {.center = cells_[leaf].center + offset, .half = half, .parent = leaf};
  }
  cells_[leaf].children = block;
  cells_[leaf].count = 0;
  for (Slot next = std::exchange(cells_[leaf].points, kNil); next != kNil;) {
    Descend(leaf, std::exchange(next, points_[next].next));
  }
}

void Octree::Unlink(Slot slot) {
  Point& point = points_[slot];
  const uint32_t leaf = std::exchange(point.leaf, kNil);
  (point.previous == kNil ? cells_[leaf].points : points_[point.previous].next) = point.next;
  if (point.next != kNil) points_[point.next].previous = point.previous;

  bool tags_changed = true;
  for (uint32_t index = leaf; index != kNil; index = cells_[index].parent) {
    Cell& cell = cells_[index];
    if (--cell.count <= kMergeAt && cell.children != kNil) Merge(index);
    if (!tags_changed) continue;
    const Tags tags = TagsBelow(cell);
    tags_changed = std::exchange(cell.tags, tags) != tags;
  }
}

// Its children are leaves, since they have no more points than it has.
void Octree::Merge(uint32_t cell) {
  const uint32_t block = std::exchange(cells_[cell].children, kNil);
  for (uint32_t i = 0; i < fan_; ++i) {
    for (Slot next = cells_[block + i].points; next != kNil;) {
      Push(cell, std::exchange(next, points_[next].next));
    }
  }
  cells_[block].children = std::exchange(free_block_, block);
}

Tags Octree::TagsBelow(const Cell& cell) const {
  Tags tags = 0;
  if (cell.children != kNil) {
    for (uint32_t i = 0; i < fan_; ++i) tags |= cells_[cell.children + i].tags;
    return tags;
  }
  // A pile of coincident points would otherwise be read through each time that one leaves.
  if (cell.count > kSplitAbove) return cell.tags;
  for (Slot slot = cell.points; slot != kNil && tags != cell.tags; slot = points_[slot].next) {
    tags |= points_[slot].tags;
  }
  return tags;
}

void Octree::Enlarge(glm::dvec3 point) {
  double half = cells_.front().half;
  while (half < Largest(point)) half *= kRootGrowth;
  cells_.assign(1, {.half = half});
  free_block_ = kNil;
  for (Slot slot = 0; slot < points_.size(); ++slot) {
    if (points_[slot].leaf != kNil) Descend(0, slot);
  }
}

void Octree::Visit(const Area& area, absl::FunctionRef<double(Entity, glm::vec3)> visit) const {
  Probe probe = {Flatten(area.center), area.tags, SquareOfReach(area.radius), visit};
  Search(cells_.front(), probe);
}

void Octree::Search(const Cell& cell, Probe& probe) const {
  if (cell.children == kNil) {
    for (Slot slot = cell.points; slot != kNil; slot = points_[slot].next) {
      const Point& point = points_[slot];
      const glm::dvec3 offset = Flatten(point.position) - probe.center;
      if (glm::dot(offset, offset) <= probe.reach_squared && probe.Wants(point.tags)) {
        probe.reach_squared = SquareOfReach(probe.visit(point.entity, point.position));
      }
    }
    return;
  }
  // The nearest child comes first, so that the reach shrinks early.
  const uint32_t nearest = Octant(cell, probe.center);
  for (uint32_t i = 0; i < fan_; ++i) {
    const Cell& child = cells_[cell.children + (nearest ^ i)];
    if (child.count == 0 || !probe.Wants(child.tags)) continue;
    const glm::dvec3 gap = probe.center - glm::clamp(probe.center, child.center - child.half,
                                                     child.center + child.half);
    if (glm::dot(gap, gap) <= probe.reach_squared) Search(child, probe);
  }
}

}  // namespace goap::internal::inline gameplay
