#include "planner/src/pattern_db/goal_distances.h"

#include <algorithm>
#include <array>
#include <iterator>

namespace goap::internal::inline planner {
namespace {

constexpr uint32_t kSmallestBlock = 200;
constexpr uint32_t kLargestBlock = 1024;
// So many cells are worked on between two chances to pause.
constexpr size_t kCellsAtOnce = 1 << 16;

int16_t LongestOf(std::span<const int16_t> cells) {
  int16_t longest = 0;
  for (const int16_t distance : cells)
    longest = std::max(longest, distance < GoalDistances::kFar ? distance : int16_t{0});
  return longest;
}

// The most by which the distance falls along the pieces, from one block to another.
int16_t GreatestDrop(std::span<const DistanceSweep::Piece> pieces, const int16_t* near,
                     const int16_t* far) {
  std::array<int16_t, DistanceSweep::kPieceSize> drops = {};
  for (const auto& [barred, from, to] : pieces) {
    for (int lane = 0; lane < DistanceSweep::kPieceSize; ++lane) {
      drops[lane] = std::max(
          drops[lane], static_cast<int16_t>(near[from + lane] - far[to + lane] - barred[lane]));
    }
  }
  return std::ranges::max(drops);
}

}  // namespace

GoalDistances::GoalDistances(const Projection& projection) : projection_(&projection) {
  const std::span<const Projection::Dimension> dimensions = projection.dimensions();
  // A block of a small grid is small too, or setting up its pieces would be most of the work.
  for (const Projection::Dimension& dimension : dimensions) {
    if (block_size_ >= kSmallestBlock || block_size_ * block_size_ >= 4 * projection.size()) break;
    if (block_size_ >= kPieceSize && block_size_ * dimension.size > kLargestBlock) break;
    block_size_ *= dimension.size;
    ++block_dimensions_;
  }
}

Coroutine<bool> GoalDistances::ListTransitions(Work& work, Ticks deadline) {
  const size_t dimensions = projection_->dimensions().size();
  ListArcs(projection_->goal(), 0, block_dimensions_, goal_cells_);
  ListArcs(projection_->goal(), block_dimensions_, dimensions, goal_blocks_);
  std::vector<uint8_t> all_goal(projection_->size() / block_size_);
  for (const Arc block : goal_blocks_) all_goal[block.from] = goal_cells_.size() == block_size_;

  std::vector<Arc> arcs;
  ListArcs({}, 0, block_dimensions_, arcs);
  const Slice whole_block = AddPieces(arcs);
  for (const Projection::AbstractOperator& source : projection_->operators()) {
    Transitions& abstract_op =
        operators_.emplace_back(Transitions{.op = source.op, .arcs = {}, .pieces = whole_block});
    if (source.relations.front().dimension < block_dimensions_) {
      ListArcs(source.relations, 0, block_dimensions_, arcs);
      abstract_op.pieces = AddPieces(arcs);
      work.used += 5 * std::ssize(arcs);
    }
    ListArcs(source.relations, block_dimensions_, dimensions, arcs);
    work.used += 300 + 4 * std::ssize(arcs);
    std::erase_if(arcs, [&](Arc arc) { return all_goal[arc.from] != 0; });
    abstract_op.arcs = arcs;
    if (work.used > deadline) co_return false;
    co_await Pause(work);
  }
  co_return true;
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

Coroutine<bool> GoalDistances::Solve(std::span<const uint32_t> costs, Work& work, Ticks deadline) {
  if (work.used + projection_->size() > deadline) co_return false;
  if (pieces_.empty()) {
    const bool listed = co_await ListTransitions(work, deadline);
    if (!listed) co_return false;
  }
  co_await StartAtGoal(work);

  // Time is counted in sweeps. It ends when every operator has had a turn with no change.
  const auto count = static_cast<uint32_t>(operators_.size());
  const size_t arcs_at_once = 4 * kCellsAtOnce / block_size_;
  uint32_t last_change = 1;
  for (uint32_t now = 2; now <= last_change + count; ++now) {
    const Transitions& abstract_op = operators_[now % count];
    work.used += 12;
    for (std::span<const Arc> rest = abstract_op.arcs; !rest.empty();) {
      const DistanceSweep sweep = {.arcs = rest.first(std::min(rest.size(), arcs_at_once)),
                                   .pieces = {pieces_.data() + abstract_op.pieces.begin,
                                              pieces_.data() + abstract_op.pieces.end},
                                   .cost = static_cast<int16_t>(costs[abstract_op.op]),
                                   .cells = cells_.data() + kMargin,
                                   .block_size = block_size_,
                                   .changed_at = changed_at_.data(),
                                   .since = now > count + 1 ? now - count : 1,
                                   .now = now};
      const DistanceSweep::Result result = sweep.Run();
      if (result.changed) last_change = now;
      rest = rest.subspan(sweep.arcs.size());
      work.used += static_cast<Ticks>(sweep.arcs.size() +
                                      result.arcs_followed * (3 + sweep.pieces.size() * 2 / 3));
      if (work.used > deadline) co_return false;
      co_await Pause(work);
    }
  }

  co_await FindLongest(work);
  far_is_dead_ = std::ranges::all_of(operators_, [&](const Transitions& abstract_op) {
    return longest_ + static_cast<int>(costs[abstract_op.op]) < kFar;
  });
  co_return true;
}

Coroutine<> GoalDistances::StartAtGoal(Work& work) {
  const size_t size = projection_->size() + 2 * kMargin;
  cells_.clear();
  cells_.reserve(size);
  while (cells_.size() < size) {
    const size_t more = std::min(size - cells_.size(), kCellsAtOnce);
    cells_.resize(cells_.size() + more, kFar);
    work.used += static_cast<Ticks>(more / 2);
    co_await Pause(work);
  }
  changed_at_.assign(projection_->size() / block_size_, 0);
  for (const Arc block : goal_blocks_) {
    changed_at_[block.from] = 1;
    int16_t* const cells = &cells_[kMargin + block.from * block_size_];
    for (const Arc cell : goal_cells_) cells[cell.from] = 0;
    work.used += std::ssize(goal_cells_) / 2;
    co_await Pause(work);
  }
  co_return {};
}

Coroutine<> GoalDistances::FindLongest(Work& work) {
  longest_ = 0;
  for (std::span<const int16_t> rest = cells_; !rest.empty();) {
    const std::span<const int16_t> part = rest.first(std::min(rest.size(), kCellsAtOnce));
    longest_ = std::max<int>(longest_, LongestOf(part));
    rest = rest.subspan(part.size());
    work.used += std::ssize(part) / 4;
    co_await Pause(work);
  }
  co_return {};
}

Coroutine<> GoalDistances::SubtractSaturatedCosts(std::span<uint32_t> costs, Work& work) const {
  for (const Transitions& abstract_op : operators_) {
    const std::span<const Piece> pieces(pieces_.data() + abstract_op.pieces.begin,
                                        pieces_.data() + abstract_op.pieces.end);
    const int16_t* const cells = cells_.data() + kMargin;
    int drop = 0;
    for (const Arc arc : abstract_op.arcs) {
      if (drop >= static_cast<int>(costs[abstract_op.op])) break;
      drop = std::max<int>(drop, GreatestDrop(pieces, cells + size_t{arc.from} * block_size_,
                                              cells + size_t{arc.to} * block_size_));
      work.used += 4 + 2 * std::ssize(pieces);
      co_await Pause(work);
    }
    costs[abstract_op.op] -= drop;
  }
  co_return {};
}

}  // namespace goap::internal::inline planner
