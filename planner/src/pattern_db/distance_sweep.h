#ifndef GOAP_PLANNER_SRC_PATTERN_DB_DISTANCE_SWEEP_H_
#define GOAP_PLANNER_SRC_PATTERN_DB_DISTANCE_SWEEP_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace goap::internal::inline planner {

// One pass of one operator over a grid of distances: the inner loop of preparation.
struct DistanceSweep {
  static constexpr int kPieceSize = 16;

  struct Arc {
    uint32_t from;
    uint32_t to;
  };
  // Neighboring cells of a block, that lead to neighboring cells of another.
  struct Piece {
    // 0 for the cells that do, and too much for any distance for the others.
    std::array<int16_t, kPieceSize> barred;
    int32_t from;
    int32_t to;
  };
  struct Result {
    size_t arcs_followed = 0;
    bool changed = false;
  };

  // Lowers each cell to `cost` plus the cell that it leads to, for every piece along every arc into
  // a block that changed at or after `since`. Blocks that it changes are marked with `now`.
  // It uses AVX2 if the processor has it. The result is the same without.
  Result Run() const;

  std::span<const Arc> arcs;
  std::span<const Piece> pieces;
  int16_t cost;
  int16_t* cells;
  size_t block_size;
  uint32_t* changed_at;
  uint32_t since;
  uint32_t now;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_PATTERN_DB_DISTANCE_SWEEP_H_
