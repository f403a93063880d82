#ifndef GOAP_PLANNER_INTERNAL_ROLE_H_
#define GOAP_PLANNER_INTERNAL_ROLE_H_

#include <cstdint>
#include <vector>

#include "goap/domain.h"

namespace goap::internal::inline planner {

// What part an action has in an economy. A *level* is a fact that sets a rate, a cap, a period, a
// yield, a price or a duration, or one that only moves one way and unlocks an action. Other numbers
// are *stocks*. This reading only guides a search, so where it is wrong no plan becomes invalid.
enum class Role : uint8_t {
  kWork,  // It changes no level, or does so on the side. It is done when something calls for it.
  kInvestment,  // It changes a level for good.
  kAdjustment,  // It takes back what another action did to one, as moving a worker does.
  kPrestige,    // It resets levels, for the sake of a bonus.
};

// By action, as if every fact mattered to the goal.
std::vector<Role> RolesOf(const Domain& domain);

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_INTERNAL_ROLE_H_
