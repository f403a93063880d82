#ifndef GOAP_PLANNER_SRC_TASK_VALUE_SET_H_
#define GOAP_PLANNER_SRC_TASK_VALUE_SET_H_

#include <algorithm>
#include <compare>
#include <cstdint>
#include <span>

#include "absl/container/inlined_vector.h"

namespace goap::internal::inline planner {

// Values of one fact, as the bits of its field. Both ends are included.
struct Range {
  uint64_t low = 0;
  uint64_t high = 0;

  bool Contains(uint64_t value) const { return low <= value && value <= high; }
  Range Hull(Range other) const { return {std::min(low, other.low), std::max(high, other.high)}; }
  friend auto operator<=>(const Range&, const Range&) = default;
};

// Any set of values of one fact, as ascending ranges with gaps between them.
class ValueSet {
 public:
  ValueSet() = default;
  explicit ValueSet(Range range) : ranges_({range}) {}

  // The range must lie above all that the set has.
  void Append(Range range) {
    if (!empty() && ranges_.back().high + 1 == range.low) {
      ranges_.back().high = range.high;
    } else {
      ranges_.push_back(range);
    }
  }

  ValueSet Intersection(const ValueSet& other) const {
    ValueSet both;
    for (const Range a : ranges_) {
      for (const Range b : other.ranges_) {
        const Range common = {std::max(a.low, b.low), std::min(a.high, b.high)};
        if (common.low <= common.high) both.Append(common);
      }
    }
    return both;
  }

  bool empty() const { return ranges_.empty(); }
  std::span<const Range> ranges() const { return {ranges_.data(), ranges_.size()}; }

  // Saturates, for the set of all 2^64 values.
  uint64_t count() const {
    uint64_t count = 0;
    for (const Range range : ranges_) count += std::min(range.high - range.low, ~uint64_t{1}) + 1;
    return count;
  }

  bool Contains(uint64_t value) const {
    for (const Range range : ranges_) {
      if (range.Contains(value)) return true;
    }
    return false;
  }

  // The member closest to `value`. The set must not be empty.
  uint64_t Nearest(uint64_t value) const {
    const auto distance = [value](uint64_t x) { return x < value ? value - x : x - value; };
    uint64_t nearest = ranges_.front().low;
    for (const Range range : ranges_) {
      const uint64_t candidate = std::clamp(value, range.low, range.high);
      if (distance(candidate) < distance(nearest)) nearest = candidate;
    }
    return nearest;
  }

  friend bool operator==(const ValueSet&, const ValueSet&) = default;
  friend bool operator<(const ValueSet& a, const ValueSet& b) { return a.ranges_ < b.ranges_; }

 private:
  absl::InlinedVector<Range, 1> ranges_;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_TASK_VALUE_SET_H_
