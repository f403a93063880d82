#ifndef GOAP_GAMEPLAY_SRC_WORLD_OCTREE_H_
#define GOAP_GAMEPLAY_SRC_WORLD_OCTREE_H_

#include <cstdint>
#include <vector>

#include "absl/functional/function_ref.h"
#include "glm/vec3.hpp"
#include "goap/space.h"

namespace goap::internal::inline gameplay {

// Points in cubes that split where they are crowded; in squares, if only two axes count. Cells lie
// where they lie whatever is in them, so a move never rebalances anything, and most moves stay in
// their cell. Each cell knows the tags below it, so a rare tag is found as fast as a common one.
class Octree {
 public:
  using Slot = uint32_t;

  explicit Octree(Axes axes);

  // Positions must be finite. A slot is good until it is removed.
  Slot Add(Entity entity, glm::vec3 position, Tags tags);
  void Move(Slot slot, glm::vec3 position);
  void SetTags(Slot slot, Tags tags);
  void Remove(Slot slot);

  glm::vec3 position(Slot slot) const { return points_[slot].position; }
  Tags tags(Slot slot) const { return points_[slot].tags; }

  // As `Space::Visit`.
  void Visit(const Area& area, absl::FunctionRef<double(Entity, glm::vec3)> visit) const;

 private:
  static constexpr uint32_t kNil = ~0U;

  struct Point {
    glm::vec3 position = {0, 0, 0};
    // In the leaf's list, or in that of free slots.
    uint32_t next = kNil;
    Tags tags = 0;
    Entity entity = Entity::kNone;
    uint32_t previous = kNil;
    uint32_t leaf = kNil;
  };

  struct Cell {
    glm::dvec3 center = {0, 0, 0};
    double half = 0;
    // At least those of its points.
    Tags tags = 0;
    uint32_t count = 0;
    uint32_t parent = kNil;
    // The first of a block of cells. In a free block's first cell, the next free block.
    uint32_t children = kNil;
    // A leaf's first point.
    uint32_t points = kNil;
  };

  struct Probe;

  // With 0 for a coordinate that does not count.
  glm::dvec3 Flatten(glm::vec3 position) const { return glm::dvec3(position) * counts_; }
  static bool Holds(const Cell& cell, glm::dvec3 point);
  uint32_t Octant(const Cell& cell, glm::dvec3 point) const;

  void Link(Slot slot);
  void Unlink(Slot slot);
  void Descend(uint32_t cell, Slot slot);
  void Push(uint32_t leaf, Slot slot);
  void Split(uint32_t leaf);
  void Merge(uint32_t cell);
  Tags TagsBelow(const Cell& cell) const;
  void Enlarge(glm::dvec3 point);
  void Search(const Cell& cell, Probe& probe) const;

  // For each axis: 1 if it counts, and its bit in an octant.
  glm::dvec3 counts_;
  glm::uvec3 bits_;
  uint32_t fan_;

  std::vector<Point> points_;
  // The root comes first.
  std::vector<Cell> cells_;
  uint32_t free_point_ = kNil;
  uint32_t free_block_ = kNil;
};

}  // namespace goap::internal::inline gameplay

#endif  // GOAP_GAMEPLAY_SRC_WORLD_OCTREE_H_
