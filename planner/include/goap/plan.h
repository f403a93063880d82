#ifndef GOAP_PLAN_H_
#define GOAP_PLAN_H_

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "goap/domain.h"

namespace goap {

enum class PlanStatus : uint8_t {
  kFound,         // The steps reach the goal. There are none if it holds already.
  kUnreachable,   // It is proven that there is no plan.
  kLimitReached,  // The budget ran out first.
  kSearching,     // The search is paused. Any steps are the best plan so far.
};

// For messages, such as "there is no plan".
std::string_view Describe(PlanStatus status);

// Exactly `times` single applications of one action.
struct Step {
  ActionId action = ActionId::kNone;
  int64_t times = 1;

  friend bool operator==(const Step&, const Step&) = default;
};

// Such as "draw, attack x3".
std::string ToString(std::span<const Step> steps, const Domain& domain);

// The result of a search. Pass the same one again, and its storage is reused.
struct Plan {
  PlanStatus status = PlanStatus::kUnreachable;
  // Neighbors are different actions, unless their sum would overflow `times`.
  std::vector<Step> steps = {};
  // With the request's extra costs.
  double cost = 0;
  // Whether it is proven that no plan is cheaper.
  bool optimal = false;
  // The work that the search has done, in the unit of `Budget::expansions`.
  int64_t expanded = 0;
  // It is proven that no plan costs less. That is `cost` if the plan is optimal, and infinite if
  // there is none.
  double lower_bound = 0;

  std::string ToString(const Domain& domain) const { return goap::ToString(steps, domain); }

  friend bool operator==(const Plan&, const Plan&) = default;
};

}  // namespace goap

#endif  // GOAP_PLAN_H_
