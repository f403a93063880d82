#ifndef GOAP_PLANNER_SRC_SIMULATED_ROLES_H_
#define GOAP_PLANNER_SRC_SIMULATED_ROLES_H_

#include <cstdint>
#include <map>
#include <vector>

#include "goap/domain.h"
#include "planner/src/task/relevance.h"
#include "planner/src/task/rule.h"

namespace goap::internal::inline planner {

// What part an action has in an economy. A *level* is a fact that sets a rate, a cap, a period, a
// yield, a price or a duration, or one that only moves one way and unlocks an action.
enum class Role : uint8_t {
  kWork,        // It changes no level. It is done when something else calls for it.
  kInvestment,  // It changes a level for good.
  kAdjustment,  // It takes back what another action did to one, as moving a worker does.
  kPrestige,    // It resets.
};

struct Roles {
  // A level that an action counts up, and the values at which something steps up with it.
  struct Milestones {
    FactId level = FactId::kNone;
    std::vector<int64_t> values = {};  // Sorted.
  };

  Roles(const Rules& rules, const Relevance& relevance, Foresight foresight);

  Role operator[](ActionId action) const { return by_action[Index(action)]; }
  // Whether the two only add constants, and those cancel.
  bool Cancel(ActionId a, ActionId b) const;

  std::vector<Role> by_action;
  std::vector<Milestones> milestones;  // By action.
  // By action, what an adjustment adds to each fact, modulo 2^64. Empty if it does anything else.
  std::vector<std::map<FactId, uint64_t>> shifts;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_SIMULATED_ROLES_H_
