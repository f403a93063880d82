#include "planner/src/pattern_db/projection.h"

#include <algorithm>
#include <limits>
#include <optional>

#include "base/internal/stable_sort.h"

namespace goap::internal::inline planner {
namespace {

constexpr uint32_t kNoDimension = ~0U;

// Encloses the values that the pre-post pair leads to from those in `from`.
std::optional<Range> Image(const FiniteDomainTask::PrePost& pre_post, Range from) {
  std::optional<Range> image;
  const auto include = [&](uint64_t value) {
    const uint64_t next = pre_post.change.Apply(value);
    image = image.value_or(Range{next, next}).Hull({next, next});
  };
  for (const Range allowed : pre_post.allowed.ranges()) {
    const uint64_t low = std::max(allowed.low, from.low);
    const uint64_t high = std::min(allowed.high, from.high);
    if (low > high) continue;
    include(high);
    if (pre_post.change.kind != Change::Kind::kMap) {
      include(low);  // The other kinds keep values in order.
    } else {
      for (uint64_t value = low; value < high; ++value) include(value);
    }
  }
  return image;
}

// How much work the variable would add as one of the first dimensions; see `GoalDistances`.
std::vector<size_t> SweepCosts(const FiniteDomainTask& fdr, const Pattern& pattern) {
  std::vector<size_t> sweep_costs(pattern.size());
  for (const std::vector<FiniteDomainTask::PrePost>& pre_posts : fdr.operators) {
    for (const FiniteDomainTask::PrePost& pre_post : pre_posts) {
      const Range window = pattern[pre_post.var];
      const bool merges =
          pre_post.change.kind != Change::Kind::kAdd && !pre_post.allowed.empty() &&
          pre_post.allowed.ranges().front().low < pre_post.allowed.ranges().back().high;
      sweep_costs[pre_post.var] +=
          merges ? std::min<uint64_t>(window.high - window.low + 1, 16) : 1;
    }
  }
  // The cells of a goal on one variable need no work at all, as long as they are in blocks of their
  // own.
  if (fdr.goal.size() == 1 && !fdr.variables[fdr.goal[0].var].ordered) {
    sweep_costs[fdr.goal[0].var] = std::numeric_limits<size_t>::max();
  }
  return sweep_costs;
}

}  // namespace

Projection::Projection(const FiniteDomainTask& fdr, const Pattern& pattern) {
  for (uint32_t var = 0; var < pattern.size(); ++var) {
    const auto size = static_cast<uint32_t>(pattern[var].high - pattern[var].low + 1);
    if (size > 1) dimensions_.push_back({var, pattern[var], size, 0});
  }
  const std::vector<size_t> sweep_costs = SweepCosts(fdr, pattern);
  std::ranges::sort(dimensions_, {},
                    [&](const Dimension& d) { return std::pair(sweep_costs[d.var], d.var); });
  std::vector<uint32_t> dimension_of(pattern.size(), kNoDimension);
  for (uint32_t i = 0; i < dimensions_.size(); ++i) {
    dimension_of[dimensions_[i].var] = i;
    dimensions_[i].stride = size_;
    size_ *= dimensions_[i].size;
  }

  std::vector<Relation> relations;
  for (uint32_t op = 0; op < fdr.operators.size(); ++op) {
    if (Relate(fdr, fdr.operators[op], dimension_of, relations)) {
      operators_.push_back({op, relations});
    }
  }
  Relate(fdr, fdr.goal, dimension_of, goal_);
}

bool Projection::Relate(const FiniteDomainTask& fdr,
                        std::span<const FiniteDomainTask::PrePost> pre_posts,
                        std::span<const uint32_t> dimension_of, std::vector<Relation>& relations) {
  relations.clear();
  bool moves = false;
  for (const FiniteDomainTask::PrePost& pre_post : pre_posts) {
    if (dimension_of[pre_post.var] == kNoDimension) continue;
    const Dimension& dimension = dimensions_[dimension_of[pre_post.var]];
    relations.push_back({dimension_of[pre_post.var], static_cast<uint32_t>(targets_.size())});
    for (uint32_t from = 0; from < dimension.size; ++from) {
      const uint64_t value = dimension.window.low + from;
      const uint64_t highest = from + 1 == dimension.size ? fdr.variables[pre_post.var].top : value;
      Targets& targets = targets_.emplace_back();
      if (const std::optional<Range> image = Image(pre_post, {from == 0 ? 0 : value, highest})) {
        targets = {static_cast<uint16_t>(dimension.Coordinate(image->low)),
                   static_cast<uint16_t>(dimension.Coordinate(image->high) + 1)};
        moves = moves || targets.first != from || targets.end != from + 1;
      }
    }
  }
  StableSort(relations, &Relation::dimension);
  return moves;
}

uint32_t Projection::Cell(const FiniteDomainTask::Valuation& values) const {
  uint32_t cell = 0;
  for (const Dimension& dimension : dimensions_) {
    cell += dimension.Coordinate(values[dimension.var]) * dimension.stride;
  }
  return cell;
}

}  // namespace goap::internal::inline planner
