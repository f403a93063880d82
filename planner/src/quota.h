#ifndef GOAP_PLANNER_SRC_QUOTA_H_
#define GOAP_PLANNER_SRC_QUOTA_H_

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "planner/src/task.h"

namespace goap::internal {

// A heuristic for a goal that wants a whole number raised or lowered to a threshold, however far
// away: the shortfall, at the best rate that any operator offers. Tables cannot hold such
// distances, nor a threshold such as `old(gold) + 100` that differs between requests.
class Quota {
 public:
  // The quotas among a task's wants.
  static std::vector<Quota> FindAll(const Task& task, std::span<const Expr> wants);

  FactId fact() const { return fact_; }

  // This quota with the threshold that it has in one request.
  std::optional<Quota> For(const Task& task, const uint64_t* start, const uint64_t* old) const;

  // Only for the result of `For`.
  double Estimate(const uint64_t* words) const {
    const auto value = static_cast<int64_t>(Decode(field_, field_.Read(words)).bits);
    if (rising_ ? value >= threshold_ : value <= threshold_) return 0;
    const uint64_t difference = static_cast<uint64_t>(threshold_) - static_cast<uint64_t>(value);
    const uint64_t shortfall = rising_ ? difference : -difference;
    const uint64_t steps = (shortfall - 1) / greatest_gain_ + 1;
    return std::max(static_cast<double>(steps) * least_cost_,
                    static_cast<double>(shortfall) * least_cost_per_unit_);
  }

 private:
  static std::optional<Quota> Create(const Task& task, const Comparison& want, bool rising);

  FactId fact_ = {};
  Field field_;
  bool rising_ = true;
  bool strict_ = false;
  Code threshold_code_;
  int64_t threshold_ = 0;
  uint64_t greatest_gain_ = 0;
  double least_cost_ = 0;
  double least_cost_per_unit_ = 0;
};

}  // namespace goap::internal

#endif  // GOAP_PLANNER_SRC_QUOTA_H_
