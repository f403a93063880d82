#ifndef GOAP_PLAN_H_
#define GOAP_PLAN_H_

#include <cstdint>
#include <string>
#include <vector>

#include "goap/domain.h"

namespace goap {

enum class PlanStatus : uint8_t {
  kFound,         // The steps reach the goal. There are none if it holds already.
  kUnreachable,   // It is proven that there is no plan.
  kLimitReached,  // The budget ran out first.
  kSearching,     // The search is paused.
};

// Exactly `times` single applications of one action.
struct Step {
  ActionId action = {};
  int64_t times = 1;

  friend bool operator==(const Step&, const Step&) = default;
};

// The result of a search. Pass the same one again, and its storage is reused.
struct Plan {
  PlanStatus status = PlanStatus::kUnreachable;
  // Neighbors are different actions, unless their sum would overflow `times`.
  std::vector<Step> steps = {};
  // With the request's extra costs.
  double cost = 0;
  // Whether it is proven that no plan is cheaper.
  bool optimal = false;
  // The states that the search expanded.
  int64_t expanded = 0;

  // The steps as text, such as "draw, attack x3".
  std::string ToString(const Domain& domain) const;

  friend bool operator==(const Plan&, const Plan&) = default;
};

}  // namespace goap

#endif  // GOAP_PLAN_H_
