#ifndef GOAP_PLANNER_SRC_PATTERN_DB_GOAL_DISTANCES_H_
#define GOAP_PLANNER_SRC_PATTERN_DB_GOAL_DISTANCES_H_

#include <cstdint>
#include <span>
#include <vector>

#include "planner/src/pattern_db/distance_sweep.h"
#include "planner/src/pattern_db/projection.h"
#include "planner/src/task/coroutine.h"

namespace goap::internal::inline planner {

// The distance from every cell of a projection to the goal.
//
// There is no queue. Each operator is swept over the whole grid, lowering every cell to the cost
// plus the distance where it leads, until nothing changes. The first dimensions form blocks of
// neighboring cells that vector instructions take together, and a block is passed over unless the
// one that it leads to has changed. That is many times faster than Dijkstra's algorithm here.
class GoalDistances {
 public:
  // For a cell with no way to the goal, or one whose way costs at least this much.
  static constexpr int kFar = 0x3fff;

  explicit GoalDistances(const Projection& projection);

  // `costs` is by operator, each below `kFar`. Gives false if the work passes the deadline first,
  // and must then not be called again.
  Coroutine<bool> Solve(std::span<const uint32_t> costs, Work& work, Ticks deadline);

  int operator[](uint32_t cell) const { return cells_[kMargin + cell]; }
  std::span<const int16_t> cells() const {
    return std::span(cells_).subspan(kMargin, projection_->size());
  }
  // The greatest distance below `kFar`.
  int longest() const { return longest_; }
  // Whether `kFar` always means that there is no way.
  bool far_is_dead() const { return far_is_dead_; }

  // Takes from each cost the part that these distances depend on, and leaves the rest for other
  // PDBs (saturated cost partitioning: Seipp, Keller and Helmert, 2020).
  Coroutine<> SubtractSaturatedCosts(std::span<uint32_t> costs, Work& work) const;

 private:
  using Arc = DistanceSweep::Arc;
  using Piece = DistanceSweep::Piece;

  static constexpr int kPieceSize = DistanceSweep::kPieceSize;
  // A piece can stick out this far past either end of the grid.
  static constexpr int kMargin = kPieceSize;

  struct Slice {
    uint32_t begin;
    uint32_t end;
  };
  // All the transitions of an operator: each of its pieces, along each of its arcs between blocks.
  struct Transitions {
    uint32_t op;
    std::vector<Arc> arcs;
    Slice pieces;
  };

  Coroutine<bool> ListTransitions(Work& work, Ticks deadline);
  Coroutine<> StartAtGoal(Work& work);
  Coroutine<> FindLongest(Work& work);
  void ListArcs(std::span<const Projection::Relation> relations, size_t first, size_t end,
                std::vector<Arc>& arcs);
  Slice AddPieces(std::span<const Arc> arcs);

  const Projection* projection_;
  size_t block_dimensions_ = 0;
  uint32_t block_size_ = 1;

  std::vector<Piece> pieces_;
  std::vector<Transitions> operators_;
  std::vector<Arc> goal_blocks_;
  std::vector<Arc> goal_cells_;
  std::vector<Arc> scratch_;

  std::vector<int16_t> cells_;
  std::vector<uint32_t> changed_at_;  // By block.
  int longest_ = 0;
  bool far_is_dead_ = true;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_PATTERN_DB_GOAL_DISTANCES_H_
