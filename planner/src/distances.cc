#include "planner/src/distances.h"

#include <algorithm>

#include "planner/src/lanes.h"

namespace goap::internal {
namespace {

constexpr uint32_t kSmallestBlock = 96;
constexpr uint32_t kLargestBlock = 1024;

}  // namespace

Distances::Distances(const Projection& projection, Ticks& ticks) : projection_(&projection) {
  const std::span<const Projection::Dimension> dimensions = projection.dimensions();
  // A block of a small grid is small too, or setting up its pieces would be most of the work.
  for (const Projection::Dimension& dimension : dimensions) {
    if (block_size_ >= kSmallestBlock || block_size_ * block_size_ >= 4 * projection.size()) break;
    if (block_size_ >= kPieceSize && block_size_ * dimension.size > kLargestBlock) break;
    block_size_ *= dimension.size;
    ++block_dimensions_;
  }

  std::vector<Arc> arcs;
  ListArcs({}, 0, block_dimensions_, arcs);
  const Slice whole_block = AddPieces(arcs);
  for (const auto& [op, relations] : projection.movers()) {
    Sweep sweep = {.op = op, .arcs = {}, .pieces = whole_block};
    if (relations.front().dimension < block_dimensions_) {
      ListArcs(relations, 0, block_dimensions_, arcs);
      sweep.pieces = AddPieces(arcs);
      ticks -= 5 * std::ssize(arcs);
    }
    ListArcs(relations, block_dimensions_, dimensions.size(), arcs);
    sweep.arcs.begin = static_cast<uint32_t>(arcs_.size());
    arcs_.insert(arcs_.end(), arcs.begin(), arcs.end());
    sweep.arcs.end = static_cast<uint32_t>(arcs_.size());
    sweeps_.push_back(sweep);
    ticks -= 300 + 4 * std::ssize(arcs);
    if (ticks < 0) return;
  }
  ListArcs(projection.goal(), 0, block_dimensions_, goal_cells_);
  ListArcs(projection.goal(), block_dimensions_, dimensions.size(), goal_blocks_);
}

// Lists the transitions within the dimensions from `first` up to `end`, numbered as a grid of
// their own.
void Distances::ListArcs(std::span<const Projection::Relation> relations, size_t first, size_t end,
                         std::vector<Arc>& arcs) {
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

Distances::Slice Distances::AddPieces(std::span<const Arc> arcs) {
  // Arcs come nearly in order, so a piece that can take one is among the last few.
  constexpr size_t kLookBack = 24;
  const size_t begin = pieces_.size();
  for (const Arc arc : arcs) {
    const auto lane = static_cast<int32_t>(arc.from % kPieceSize);
    const int32_t from = static_cast<int32_t>(arc.from) - lane;
    const int32_t to = static_cast<int32_t>(arc.to) - lane;
    const auto last = pieces_.rbegin() + std::min(pieces_.size() - begin, kLookBack);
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

bool Distances::Solve(std::span<const uint32_t> costs, Ticks& ticks) {
  ticks -= projection_->size();
  if (ticks < 0) return false;
  cells_.assign(projection_->size() + 2 * kMargin, kFar);
  changed_at_.assign(projection_->size() / block_size_, 0);
  for (const Arc block : goal_blocks_) {
    changed_at_[block.from] = 1;
    for (const Arc cell : goal_cells_) cells_[kMargin + block.from * block_size_ + cell.from] = 0;
  }

  // Time is counted in sweeps. It ends when every operator has had a turn with no change.
  const auto count = static_cast<uint32_t>(sweeps_.size());
  uint32_t last_change = 1;
  for (uint32_t now = 2; now <= last_change + count; ++now) {
    const Sweep& sweep = sweeps_[now % count];
    const uint32_t since = now > count + 1 ? now - count : 1;
    if (Run(sweep, static_cast<int>(costs[sweep.op]), since, now, ticks)) last_change = now;
    if (ticks < 0) return false;
  }

  int16_t longest = 0;
  for (const int16_t distance : cells_)
    longest = std::max(longest, distance < kFar ? distance : int16_t{0});
  longest_ = longest;
  far_is_dead_ = std::ranges::all_of(sweeps_, [&](const Sweep& sweep) {
    return longest_ + static_cast<int>(costs[sweep.op]) < kFar;
  });
  return true;
}

bool Distances::Run(const Sweep& sweep, int cost, uint32_t since, uint32_t now, Ticks& ticks) {
  const std::span<const Piece> pieces(pieces_.data() + sweep.pieces.begin,
                                      pieces_.data() + sweep.pieces.end);
  const std::span<const Arc> arcs(arcs_.data() + sweep.arcs.begin, arcs_.data() + sweep.arcs.end);
  const Lanes costs(static_cast<int16_t>(cost));
  int16_t* const cells = cells_.data() + kMargin;
  uint32_t* const changed_at = changed_at_.data();
  const size_t block_size = block_size_;
  Ticks followed = 0;
  bool changed = false;
  for (const Arc arc : arcs) {
    if (changed_at[arc.to] < since) continue;
    ++followed;
    int16_t* const near_block = cells + arc.from * block_size;
    const int16_t* const far_block = cells + arc.to * block_size;
    Lanes difference;
    for (const Piece& piece : pieces) {
      int16_t* const near = near_block + piece.from;
      const int16_t* const far = far_block + piece.to;
      for (int lane = 0; lane < kPieceSize; lane += Lanes::kCount) {
        const Lanes step = Greatest(costs, Lanes::Load(&piece.barred[lane]));
        const Lanes before = Lanes::Load(near + lane);
        const Lanes after = Least(before, Lanes::Load(far + lane) + step);
        after.Store(near + lane);
        difference = difference | (before ^ after);
      }
    }
    const bool any = difference.any();
    changed_at[arc.from] = any ? now : changed_at[arc.from];
    changed |= any;
  }
  ticks -= 10 + std::ssize(arcs) + followed * (3 + std::ssize(pieces));
  return changed;
}

void Distances::TakeCosts(std::span<uint32_t> costs, Ticks& ticks) const {
  const int16_t* const cells = cells_.data() + kMargin;
  for (const Sweep& sweep : sweeps_) {
    const auto cost = static_cast<int>(costs[sweep.op]);
    int needed = 0;
    for (uint32_t a = sweep.arcs.begin; a < sweep.arcs.end && needed < cost; ++a) {
      for (uint32_t p = sweep.pieces.begin; p < sweep.pieces.end; ++p) {
        const Piece& piece = pieces_[p];
        const int16_t* const near = cells + size_t{arcs_[a].from} * block_size_ + piece.from;
        const int16_t* const far = cells + size_t{arcs_[a].to} * block_size_ + piece.to;
        for (int lane = 0; lane < kPieceSize; ++lane) {
          needed = std::max(needed, near[lane] - far[lane] - piece.barred[lane]);
        }
      }
      ticks -= 3 * Ticks{sweep.pieces.end - sweep.pieces.begin};
    }
    costs[sweep.op] -= needed;
  }
}

}  // namespace goap::internal
