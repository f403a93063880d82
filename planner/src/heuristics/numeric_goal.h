#ifndef GOAP_PLANNER_SRC_HEURISTICS_NUMERIC_GOAL_H_
#define GOAP_PLANNER_SRC_HEURISTICS_NUMERIC_GOAL_H_

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "planner/src/task/costs.h"
#include "planner/src/task/task.h"
#include "worldstate/internal/normal_form.h"
#include "worldstate/internal/postfix.h"

namespace goap::internal::inline planner {

// A want that a whole number be raised or lowered to a threshold, which may differ between
// requests, as `old(gold) + 100` does. It is a heuristic for distances too long for PDBs: the
// shortfall, at the best rate that any operator offers. It also lets PDBs measure the number from
// the threshold.
class NumericGoal {
 public:
  // The numeric goals among a task's wants.
  static std::vector<NumericGoal> FindAll(const Task& task, std::span<const Expr> wants);

  // What `Offset` gives at the threshold. It is never more than twice this.
  static constexpr uint64_t kOrigin = uint64_t{1} << 60;

  FactId fact() const { return fact_; }
  bool rising() const { return rising_; }
  // Whether the threshold is a literal number, which makes the want a plain test as well.
  bool is_fixed() const { return IsConstant(threshold_code_); }

  // This numeric goal with the threshold that it has in one request.
  NumericGoal Bind(const Task& task, const uint64_t* start, const uint64_t* old) const;

  // These two are only for the result of `Bind`.
  uint64_t Offset(const uint64_t* words) const {
    const int64_t value = ValueIn(words);
    const uint64_t above = static_cast<uint64_t>(value) - static_cast<uint64_t>(threshold_);
    return value >= threshold_ ? kOrigin + std::min(above, kOrigin)
                               : kOrigin - std::min(-above, kOrigin);
  }
  double Estimate(const uint64_t* words) const {
    const int64_t value = ValueIn(words);
    if (rising_ ? value >= threshold_ : value <= threshold_) return 0;
    if (greatest_gain_ == 0) return kInfinity;
    const uint64_t difference = static_cast<uint64_t>(threshold_) - static_cast<uint64_t>(value);
    const uint64_t shortfall = rising_ ? difference : -difference;
    const uint64_t steps = (shortfall - 1) / greatest_gain_ + 1;
    return std::max(static_cast<double>(steps) * least_cost_,
                    static_cast<double>(shortfall) * least_cost_per_unit_);
  }

 private:
  static std::optional<NumericGoal> Create(const Task& task, const Comparison& want, bool rising);

  int64_t ValueIn(const uint64_t* words) const {
    return static_cast<int64_t>(field_.Read(words) + static_cast<uint64_t>(field_.min));
  }

  FactId fact_ = FactId::kNone;
  Field field_;
  bool rising_ = true;
  Op op_ = Op::kGreaterEqual;
  Code threshold_code_;
  int64_t threshold_ = 0;
  uint64_t greatest_gain_ = 0;
  double least_cost_ = 0;
  double least_cost_per_unit_ = 0;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_HEURISTICS_NUMERIC_GOAL_H_
