#include "planner/src/pattern_db/goal_distances.h"

#include <algorithm>
#include <iterator>

namespace goap::internal::inline planner {
namespace {

constexpr uint32_t kSmallestBlock = 200;
constexpr uint32_t kLargestBlock = 1024;

}  // namespace

GoalDistances::GoalDistances(const Projection& projection, Ticks& ticks)
    : projection_(&projection) {
  const std::span<const Projection::Dimension> dimensions = projection.dimensions();
  // A block of a small grid is small too, or setting up its pieces would be most of the work.
  for (const Projection::Dimension& dimension : dimensions) {
    if (block_size_ >= kSmallestBlock || block_size_ * block_size_ >= 4 * projection.size()) break;
    if (block_size_ >= kPieceSize && block_size_ * dimension.size > kLargestBlock) break;
    block_size_ *= dimension.size;
    ++block_dimensions_;
  }

  ListArcs(projection.goal(), 0, block_dimensions_, goal_cells_);
  ListArcs(projection.goal(), block_dimensions_, dimensions.size(), goal_blocks_);
  std::vector<uint8_t> all_goal(projection.size() / block_size_);
  for (const Arc block : goal_blocks_) all_goal[block.from] = goal_cells_.size() == block_size_;

  std::vector<Arc> arcs;
  ListArcs({}, 0, block_dimensions_, arcs);
  const Slice whole_block = AddPieces(arcs);
  for (const auto& [op, relations] : projection.operators()) {
    Transitions abstract_op = {.op = op, .arcs = {}, .pieces = whole_block};
    if (relations.front().dimension < block_dimensions_) {
      ListArcs(relations, 0, block_dimensions_, arcs);
      abstract_op.pieces = AddPieces(arcs);
      ticks -= 5 * std::ssize(arcs);
    }
    ListArcs(relations, block_dimensions_, dimensions.size(), arcs);
    abstract_op.arcs.begin = static_cast<uint32_t>(arcs_.size());
    std::ranges::copy_if(arcs, std::back_inserter(arcs_),
                         [&](Arc arc) { return all_goal[arc.from] == 0; });
    abstract_op.arcs.end = static_cast<uint32_t>(arcs_.size());
    operators_.push_back(abstract_op);
    ticks -= 300 + 4 * std::ssize(arcs);
    if (ticks < 0) return;
  }
}

// Lists the transitions within the dimensions from `first` up to `end`, numbered as a grid of
// their own.
void GoalDistances::ListArcs(std::span<const Projection::Relation> relations, size_t first,
                             size_t end, std::vector<Arc>& arcs) {
  arcs.assign(1, {0, 0});
  uint32_t stride = 1;
  for (size_t index = first; index < end; ++index) {
    const auto relation = std::ranges::find(relations, index, &Projection::Relation::dimension);
    const uint32_t size = projection_->dimensions()[index].size;
    scratch_.clear();
    for (uint32_t from = 0; from < size; ++from) {
      Projection::Targets targets = {static_cast<uint16_t>(from), static_cast<uint16_t>(from + 1)};
      if (relation != relations.end()) targets = projection_->targets(*relation, from);
      for (uint32_t to = targets.first; to < targets.end; ++to) {
        for (const Arc arc : arcs) {
          scratch_.push_back({arc.from + from * stride, arc.to + to * stride});
        }
      }
    }
    arcs.swap(scratch_);
    stride *= size;
  }
}

GoalDistances::Slice GoalDistances::AddPieces(std::span<const Arc> arcs) {
  // Arcs come nearly in order, so a piece that can take one is among the last few.
  constexpr size_t kLookBack = 24;
  const size_t begin = pieces_.size();
  for (const Arc arc : arcs) {
    const auto lane = static_cast<int32_t>(arc.from % kPieceSize);
    const int32_t from = static_cast<int32_t>(arc.from) - lane;
    const int32_t to = static_cast<int32_t>(arc.to) - lane;
    const auto last =
        pieces_.rbegin() + static_cast<ptrdiff_t>(std::min(pieces_.size() - begin, kLookBack));
    const auto found = std::find_if(pieces_.rbegin(), last, [&](const Piece& piece) {
      return piece.from == from && piece.to == to;
    });
    if (found != last) {
      found->barred[lane] = 0;
      continue;
    }
    Piece& piece = pieces_.emplace_back(Piece{{}, from, to});
    piece.barred.fill(kFar);
    piece.barred[lane] = 0;
  }
  return {static_cast<uint32_t>(begin), static_cast<uint32_t>(pieces_.size())};
}

bool GoalDistances::Solve(std::span<const uint32_t> costs, Ticks& ticks) {
  ticks -= projection_->size();
  if (ticks < 0) return false;
  cells_.assign(projection_->size() + 2 * kMargin, kFar);
  changed_at_.assign(projection_->size() / block_size_, 0);
  for (const Arc block : goal_blocks_) {
    changed_at_[block.from] = 1;
    for (const Arc cell : goal_cells_) cells_[kMargin + block.from * block_size_ + cell.from] = 0;
  }

  // Time is counted in sweeps. It ends when every operator has had a turn with no change.
  const auto count = static_cast<uint32_t>(operators_.size());
  uint32_t last_change = 1;
  for (uint32_t now = 2; now <= last_change + count; ++now) {
    const Transitions& abstract_op = operators_[now % count];
    const DistanceSweep sweep = {
        .arcs = {arcs_.data() + abstract_op.arcs.begin, arcs_.data() + abstract_op.arcs.end},
        .pieces = {pieces_.data() + abstract_op.pieces.begin,
                   pieces_.data() + abstract_op.pieces.end},
        .cost = static_cast<int16_t>(costs[abstract_op.op]),
        .cells = cells_.data() + kMargin,
        .block_size = block_size_,
        .changed_at = changed_at_.data(),
        .since = now > count + 1 ? now - count : 1,
        .now = now};
    const auto [followed, changed] = sweep.Run();
    if (changed) last_change = now;
    ticks -=
        static_cast<Ticks>(12 + sweep.arcs.size() + followed * (3 + sweep.pieces.size() * 2 / 3));
    if (ticks < 0) return false;
  }

  int16_t longest = 0;
  for (const int16_t distance : cells_)
    longest = std::max(longest, distance < kFar ? distance : int16_t{0});
  longest_ = longest;
  far_is_dead_ = std::ranges::all_of(operators_, [&](const Transitions& abstract_op) {
    return longest_ + static_cast<int>(costs[abstract_op.op]) < kFar;
  });
  return true;
}

void GoalDistances::SubtractSaturatedCosts(std::span<uint32_t> costs, Ticks& ticks) const {
  const int16_t* const cells = cells_.data() + kMargin;
  for (const Transitions& abstract_op : operators_) {
    const auto cost = static_cast<int>(costs[abstract_op.op]);
    std::array<int16_t, kPieceSize> drops = {};
    for (uint32_t a = abstract_op.arcs.begin;
         a < abstract_op.arcs.end && std::ranges::max(drops) < cost; ++a) {
      for (uint32_t p = abstract_op.pieces.begin; p < abstract_op.pieces.end; ++p) {
        const Piece& piece = pieces_[p];
        const int16_t* const near = cells + size_t{arcs_[a].from} * block_size_ + piece.from;
        const int16_t* const far = cells + size_t{arcs_[a].to} * block_size_ + piece.to;
        for (int lane = 0; lane < kPieceSize; ++lane) {
          const auto drop = static_cast<int16_t>(near[lane] - far[lane] - piece.barred[lane]);
          drops[lane] = std::max(drops[lane], drop);
        }
      }
      ticks -= 4 + 2 * Ticks{abstract_op.pieces.end - abstract_op.pieces.begin};
    }
    costs[abstract_op.op] -= std::ranges::max(drops);
  }
}

}  // namespace goap::internal::inline planner
