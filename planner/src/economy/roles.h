#ifndef GOAP_PLANNER_SRC_ECONOMY_ROLES_H_
#define GOAP_PLANNER_SRC_ECONOMY_ROLES_H_

#include <cstdint>
#include <map>
#include <vector>

#include "goap/domain.h"
#include "planner/internal/role.h"
#include "planner/src/task/relevance.h"
#include "planner/src/task/rule.h"

namespace goap::internal::inline planner {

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
  // Whether the first adds to something that the second takes from, and they do not cancel.
  bool Frees(ActionId donor, ActionId taker) const;

  std::vector<Role> by_action;
  std::vector<Milestones> milestones;  // By action.
  // By action, what it adds to each fact, modulo 2^64. Empty for work, or if it does anything else.
  std::vector<std::map<FactId, uint64_t>> shifts;
  // By fact, the ways in which actions move it, but for prestige.
  std::vector<Directions> ways;
  std::vector<bool> is_level;  // By fact, whether it sets any terms.
  // The investments that an adjustment can take back, as one can go back a stage.
  std::vector<ActionId> reversible;
  // Whether an investment makes itself dearer.
  bool has_rising_price = false;
  // What a prestige changes and does not just reset.
  std::vector<FactId> bonuses;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_ECONOMY_ROLES_H_
