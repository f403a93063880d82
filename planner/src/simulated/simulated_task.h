#ifndef GOAP_PLANNER_SRC_SIMULATED_SIMULATED_TASK_H_
#define GOAP_PLANNER_SRC_SIMULATED_SIMULATED_TASK_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "goap/domain.h"
#include "planner/src/simulated/roles.h"
#include "planner/src/task/relevance.h"
#include "planner/src/task/rule.h"

namespace goap::internal::inline planner {

// What is worked out once for a goal whose plans are simulated, because time or chance has a part.
struct SimulatedTask {
  // One operand of a conjunction.
  struct Subgoal {
    Expr condition;
    // The actions whose own effects may bring it nearer. Those of a reset do not count.
    std::vector<ActionId> helpers = {};
    // Whether time may.
    bool waits = false;
  };

  SimulatedTask(const Rules& rules, const Goal& goal, const Relevance& relevance);

  std::optional<Expr> maximize;
  Roles roles;
  // By fact, whether timers that the plans foresee change it.
  std::vector<bool> timed;
  std::vector<Subgoal> wants;
  // By action. Empty for those that cannot help.
  std::vector<std::vector<Subgoal>> needs;
  // By fact, the ways in which it may bring a subgoal nearer, directly or through a rate.
  std::vector<Directions> helpful;
  // Whether an effect or a cost depends on how far a fact has flowed, so that any wait may pay.
  bool ripens = false;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_SIMULATED_SIMULATED_TASK_H_
