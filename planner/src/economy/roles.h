#ifndef GOAP_PLANNER_SRC_ECONOMY_ROLES_H_
#define GOAP_PLANNER_SRC_ECONOMY_ROLES_H_

#include <cstdint>
#include <map>
#include <vector>

#include "goap/domain.h"
#include "planner/src/task/relevance.h"
#include "planner/src/task/rule.h"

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
