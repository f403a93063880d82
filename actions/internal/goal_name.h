#ifndef GOAP_ACTIONS_INTERNAL_GOAL_NAME_H_
#define GOAP_ACTIONS_INTERNAL_GOAL_NAME_H_

#include <string>

#include "base/internal/text.h"
#include "goap/domain.h"

namespace goap::internal::inline actions {

// For logs. Orders have numbers in place of names.
inline std::string GoalName(const Domain& domain, GoalId goal) {
  if (IsOrder(goal)) return Cat("order ", Index(goal) - Index(kFirstOrder) + 1);
  return Index(goal) < domain.goal_count() ? domain.name(goal) : "no goal";
}

inline std::string QuotedGoal(const Domain& domain, GoalId goal) {
  return IsOrder(goal) ? GoalName(domain, goal) : Quoted(GoalName(domain, goal));
}

}  // namespace goap::internal::inline actions

#endif  // GOAP_ACTIONS_INTERNAL_GOAL_NAME_H_
