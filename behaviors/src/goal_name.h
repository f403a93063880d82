#ifndef GOAP_BEHAVIORS_SRC_GOAL_NAME_H_
#define GOAP_BEHAVIORS_SRC_GOAL_NAME_H_

#include <string>

#include "goap/event.h"
#include "worldstate/src/text.h"

namespace goap::internal {

// For logs. Orders have numbers in place of names.
inline std::string GoalName(const Domain& domain, GoalId goal) {
  if (IsOrder(goal)) return Cat("order ", Index(goal) - Index(kFirstOrder) + 1);
  return Index(goal) < domain.goal_count() ? domain.name(goal) : "no goal";
}

}  // namespace goap::internal

#endif  // GOAP_BEHAVIORS_SRC_GOAL_NAME_H_
