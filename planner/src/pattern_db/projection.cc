#include "planner/src/pattern_db/projection.h"

#include <algorithm>
#include <limits>
#include <optional>

namespace goap::internal::inline planner {
namespace {

constexpr uint32_t kNoDimension = ~0U;

// Encloses the values that the motion leads to from those in `from`.
std::optional<Range> Image(const Space::Motion& motion, Range from) {
  std::optional<Range> image;
  const auto include = [&](uint64_t value) {
    const uint64_t next = motion.change.Apply(value);
    image = image.value_or(Range{next, next}).Hull({next, next});
  };
  for (const Range allowed : motion.allowed.ranges()) {
    const uint64_t low = std::max(allowed.low, from.low);
    const uint64_t high = std::min(allowed.high, from.high);
    if (low > high) continue;
    include(high);
    if (motion.change.kind != Change::Kind::kMap) {
      include(low);  // The other kinds keep values in order.
    } else {
      for (uint64_t value = low; value < high; ++value) include(value);
    }
  }
  return image;
}

// How much work the axis would add as one of the first dimensions; see distances.cc.
std::vector<size_t> Burdens(const Space& space, const Pattern& pattern) {
  std::vector<size_t> burdens(pattern.size());
  for (const std::vector<Space::Motion>& motions : space.operators) {
    for (const Space::Motion& motion : motions) {
      const Range window = pattern[motion.axis];
      const bool merges = motion.change.kind != Change::Kind::kAdd && !motion.allowed.empty() &&
                          motion.allowed.ranges().front().low < motion.allowed.ranges().back().high;
      burdens[motion.axis] += merges ? std::min<uint64_t>(window.high - window.low + 1, 16) : 1;
    }
  }
  // The cells of a goal on one axis need no work at all, as long as they are in blocks of their
  // own.
  if (space.goal.size() == 1 && !space.axes[space.goal[0].axis].ordered) {
    burdens[space.goal[0].axis] = std::numeric_limits<size_t>::max();
  }
  return burdens;
}

}  // namespace

Projection::Projection(const Space& space, const Pattern& pattern) {
  for (uint32_t axis = 0; axis < pattern.size(); ++axis) {
    const auto size = static_cast<uint32_t>(pattern[axis].high - pattern[axis].low + 1);
    if (size > 1) dimensions_.push_back({axis, pattern[axis], size, 0});
  }
  const std::vector<size_t> burdens = Burdens(space, pattern);
  std::ranges::sort(dimensions_, {},
                    [&](const Dimension& d) { return std::pair(burdens[d.axis], d.axis); });
  std::vector<uint32_t> dimension_of(pattern.size(), kNoDimension);
  for (uint32_t i = 0; i < dimensions_.size(); ++i) {
    dimension_of[dimensions_[i].axis] = i;
    dimensions_[i].stride = size_;
    size_ *= dimensions_[i].size;
  }

  std::vector<Relation> relations;
  for (uint32_t op = 0; op < space.operators.size(); ++op) {
    if (Relate(space, space.operators[op], dimension_of, relations)) {
      movers_.push_back({op, relations});
    }
  }
  Relate(space, space.goal, dimension_of, goal_);
}

bool Projection::Relate(const Space& space, std::span<const Space::Motion> motions,
                        std::span<const uint32_t> dimension_of, std::vector<Relation>& relations) {
  relations.clear();
  bool moves = false;
  for (const Space::Motion& motion : motions) {
    if (dimension_of[motion.axis] == kNoDimension) continue;
    const Dimension& dimension = dimensions_[dimension_of[motion.axis]];
    relations.push_back({dimension_of[motion.axis], static_cast<uint32_t>(targets_.size())});
    for (uint32_t from = 0; from < dimension.size; ++from) {
      const uint64_t value = dimension.window.low + from;
      const uint64_t highest = from + 1 == dimension.size ? space.axes[motion.axis].top : value;
      Targets& targets = targets_.emplace_back();
      if (const std::optional<Range> image = Image(motion, {from == 0 ? 0 : value, highest})) {
        targets = {static_cast<uint16_t>(dimension.Coordinate(image->low)),
                   static_cast<uint16_t>(dimension.Coordinate(image->high) + 1)};
        moves = moves || targets.first != from || targets.end != from + 1;
      }
    }
  }
  std::ranges::sort(relations, {}, &Relation::dimension);
  return moves;
}

uint32_t Projection::Cell(const Space::Point& point) const {
  uint32_t cell = 0;
  for (const Dimension& dimension : dimensions_) {
    cell += dimension.Coordinate(point[dimension.axis]) * dimension.stride;
  }
  return cell;
}

}  // namespace goap::internal::inline planner
