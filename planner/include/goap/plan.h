#ifndef GOAP_PLAN_H_
#define GOAP_PLAN_H_

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "goap/domain.h"
#include "goap/game_time.h"

namespace goap {

enum class PlanStatus : uint8_t {
  kFound,         // The steps reach the goal. There are none if it holds already.
  kUnreachable,   // It is proven that there is no plan.
  kLimitReached,  // The budget ran out first.
  kSearching,     // The search is paused. Any steps are the best plan so far.
};

// For messages, such as "there is no plan".
std::string_view Describe(PlanStatus status);

// Exactly `times` single applications of one action, or else a wait. Only plans that have to do
// with rates have waits.
struct Step {
  static Step Wait(Time wait) { return {.wait = wait}; }

  bool is_wait() const { return action == ActionId::kNone; }

  ActionId action = ActionId::kNone;
  int64_t times = 1;
  Time wait = {};
  // Whether the wait pays in itself. Any other lasts just until the next step can start, or the
  // goal is met, and an agent that is ahead or behind adjusts it.
  bool deliberate = false;

  friend bool operator==(const Step&, const Step&) = default;
};

// Such as "draw, attack x3, wait 2.5 s".
std::string ToString(std::span<const Step> steps, const Domain& domain);

// The result of a search. Pass the same one again, and its storage is reused.
struct Plan {
  PlanStatus status = PlanStatus::kUnreachable;
  // Neighbors are different actions, unless their sum would overflow `times`.
  std::vector<Step> steps = {};
  // With the request's extra costs, and the seconds of its waits.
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
