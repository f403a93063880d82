#ifndef GOAP_PLANNER_SRC_ECONOMY_ECONOMY_TASK_H_
#define GOAP_PLANNER_SRC_ECONOMY_ECONOMY_TASK_H_

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "goap/domain.h"
#include "planner/src/economy/roles.h"
#include "planner/src/task/relevance.h"
#include "planner/src/task/rule.h"
#include "worldstate/internal/normal_form.h"

namespace goap::internal::inline planner {

// One operand of a conjunction.
struct Subgoal {
  Code code() const { return Postfix::Nodes(condition); }
  // Set if it can be more or less far from holding.
  std::optional<Order> order() const {
    return is_quantity ? AsOrder({negated ? Right(code()) : code(), negated}) : std::nullopt;
  }

  Expr condition;
  bool negated = false;
  bool is_quantity = false;
  // The actions whose own effects may bring it nearer. Those of a reset do not count.
  std::vector<ActionId> helpers = {};
  // Whether plain work is among them, and whether time may bring it nearer.
  bool has_work = false;
  bool waits = false;
  // Whether nothing but a prestige takes it further away.
  bool lasts = false;
  // Whether a helper yields more of it the more there is, as interest does.
  bool compounds = false;
  // For a need: whether a load of applications takes as many times as much of it, and if so,
  // whether that is room for what the action brings.
  bool scales = false;
  bool is_room = false;
  // The facts that it reads.
  std::vector<FactId> reads = {};
  // If it is an `or`, the subgoals of each side.
  std::vector<std::vector<Subgoal>> alternatives = {};
  // Set for the need, which no file states, that an action has something of a stock that it turns
  // into something else, as `gold += 5 * ore` along with `ore = 0` does.
  FactId drained = FactId::kNone;
};

using Subgoals = std::span<const Subgoal>;

// What is worked out once for a goal whose plans are found by playing them.
struct EconomyTask {
  // Whether long runs could matter to a goal, given the actions that can help it.
  static bool HasRuns(const Domain& domain, std::span<const ActionId> actions,
                      std::span<const Expr> wants);

  EconomyTask(const Rules& rules, const Goal& goal, const Relevance& relevance);
  EconomyTask(const EconomyTask&) = delete;
  EconomyTask& operator=(const EconomyTask&) = delete;

  // Whether time has a part in its plans.
  bool has_clock;
  std::optional<Expr> maximize;
  Roles roles;
  // By fact, the ways in which timers that the plans foresee change it.
  std::vector<Directions> timed;
  // These are in the order in which to meet them: what lasts, stocks, what is easily undone, and
  // what comes by itself meanwhile. Actions that cannot help have none.
  std::vector<Subgoal> wants;
  std::vector<std::vector<Subgoal>> needs;
  // By action, whether it changes what its own needs read.
  std::vector<bool> limits_itself;
  // By action, whether a need of its is for a stock that it drains.
  std::vector<bool> drains;
  // By action, whether it has an effect that may stop at a bound.
  std::vector<bool> has_ceiling;
  // By action, the facts whose gain from it is computed from others that it changes.
  std::vector<std::vector<FactId>> fed;
  // With the investments that they can take back.
  std::vector<ActionId> adjustments;
  // The needs of work that last, on which it depends what work there is to choose from.
  std::vector<const Subgoal*> locks;
  // The stock that most investments are paid in, or else one that the goal wants. It may be null.
  const Subgoal* currency = nullptr;
  // Whether it has a currency and an investment whose price rises, as nearly only economies do.
  bool has_prices = false;
  // False if it has workers, prestige, milestones or a cascade.
  bool may_be_shop = true;
  // By fact, the ways in which it may bring a subgoal nearer, directly or through a rate.
  std::vector<Directions> helpful;
  // Whether an effect or a cost depends on how far a fact has flowed, so that any wait may pay.
  bool ripens = false;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_ECONOMY_ECONOMY_TASK_H_
