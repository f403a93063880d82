#ifndef GOAP_PLANNER_SRC_TASK_COSTS_H_
#define GOAP_PLANNER_SRC_TASK_COSTS_H_

#include <algorithm>
#include <limits>

namespace goap::internal::inline planner {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

// Sums of costs that differ by no more than this fraction count as equal.
inline constexpr double kRounding = 1e-14;

// An extra cost as the request's contract takes it.
inline double Sanitized(double extra_cost) {
  return extra_cost < kInfinity ? std::max(extra_cost, 0.0) : kInfinity;
}

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_TASK_COSTS_H_
