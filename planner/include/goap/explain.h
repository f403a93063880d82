#ifndef GOAP_EXPLAIN_H_
#define GOAP_EXPLAIN_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "goap/domain.h"
#include "goap/plan.h"
#include "goap/request.h"

// Answers to "why?", as data and as text. They search several times and allocate, so they are for
// tools and debug views, not for every frame. Each `ToString` gives whole lines.

namespace goap {

// One link in the chain of reasons why conditions cannot be reached.
struct Cause {
  enum class Kind : uint8_t {
    // About the `conditions`:
    kNothingGives,  // No action works toward it, though the `timer` may.
    kNeverHolds,    // No values within the facts' ranges satisfy them.
    kConflict,      // They cannot be made to hold together.
    kCircular,      // They are needed to reach themselves.
    // About an `action` that works toward the condition:
    kDisabled,    // The request rules it out, as after a failed check.
    kNeeds,       // It needs the `obstacles`, which cannot be reached.
    kUndoes,      // It works against the `obstacles`, which must hold too.
    kAboveMax,    // It would take `fact` past its maximum.
    kBelowMin,    // It would take `fact` below its minimum.
    kNoValue,     // Its effect on `fact` would have no value.
    kBadCost,     // Its cost would be negative, or have no value.
    kFallsShort,  // No plan gets there by it, and no more is known.
    // About one condition, which compares numbers:
    kStopsAt,      // One side does not get far enough. See `limit`.
    kWrongParity,  // It is an equation whose sides skip past each other. See `parity`.
    // About a `fact` whose rate could give the condition:
    kRateNeeds,  // It moves that way only if the `obstacles` hold, which cannot be reached.
    kRateStops,  // It stops short. If it has a cap, that is in `obstacles`.
  };

  // The `number` never goes past `reached`, and would have to be `comparison` the number `needed`.
  struct Limit {
    enum class Comparison : uint8_t { kMoreThan, kAtLeast, kLessThan, kAtMost };

    Expr number = 0;
    Value reached = {};
    Comparison comparison = Comparison::kAtLeast;
    Value needed = {};
  };
  // The left side less the right is always `remainder` plus a multiple of `modulus`.
  struct Parity {
    int64_t remainder = 0;
    int64_t modulus = 0;
  };

  Kind kind = Kind::kNothingGives;
  // Empty where the question was why an action never applies.
  std::vector<Expr> conditions = {};
  std::optional<ActionId> action = {};
  std::vector<Expr> obstacles = {};
  std::optional<FactId> fact = {};
  // Where the action works at first but gives out: steps that lead to where it does.
  std::vector<Step> after = {};
  // What lies behind this. Empty at the root of the trouble, or if it was traced earlier.
  std::vector<Cause> causes = {};
  std::optional<TimerId> timer = {};
  std::optional<Limit> limit = {};
  std::optional<Parity> parity = {};

  // This cause on one line, and those behind it indented below.
  std::string ToString(const Domain& domain) const;
};

struct PlanExplanation {
  Plan plan = {};
  // If the plan's status is `kUnreachable`: why, for the fewest wants that were found to be so. If
  // it is `kLimitReached`: the wall at which the direct way to a quantity ends, which is no proof.
  std::vector<Cause> causes = {};
  // Whether there were too many causes to trace them all.
  bool truncated = false;

  std::string ToString(const Domain& domain, const NameOfObject& name = {}) const;
};

// Plans, and if there is no plan, finds out why. `wants` must be a goal's, or have passed
// `Domain::Check`.
PlanExplanation ExplainPlan(const Domain& domain, const State& start, std::span<const Expr> wants,
                            const Request& request = {});
// The same with what the goal minimizes or maximizes.
PlanExplanation ExplainPlan(const Domain& domain, const State& start, const Goal& goal,
                            const Request& request = {});

// When each of the steps of a plan for the goal begins, if nothing comes between, and after those
// when the last one ends. An outcome counts as its mean. The list ends early at a step that fails.
std::vector<Time> StartTimes(const Domain& domain, const State& start, const Goal& goal,
                             std::span<const Step> steps,
                             const Surroundings* surroundings = nullptr);

struct GoalVerdict {
  enum class Kind : uint8_t {
    kChosen,
    kOutranked,       // The chosen goal comes first, so no plan was sought.
    kWhenFails,       // See `condition`.
    kKeepWhileFails,  // See `condition`.
    kAlreadyMet,
    kNoPriority,  // Its priority has no value.
    kNoPlan,      // `ExplainPlan` says why.
    kLimitReached,
    // Only an agent's goals have these. Nothing is against the goal, and no chosen one comes first.
    kAwaitsStep,     // The running step is committed.
    kWithinMargin,   // It is more urgent than the chosen goal, but not by the margin.
    kNotConsidered,  // The agent is still deciding, or its behavior is not choosing goals.
  };

  GoalId goal = GoalId::kNone;
  Kind kind = Kind::kOutranked;
  std::optional<double> priority = {};
  // The first condition that does not hold.
  std::optional<Expr> condition = {};
};

struct GoalExplanation {
  // The goal that an agent would take up, if any, and the plan for it. Without a goal, the plan's
  // status is `kLimitReached` if that of any search was, and otherwise `kUnreachable`.
  std::optional<GoalId> chosen = {};
  Plan plan = {};
  // Every goal, in the order in which they are tried.
  std::vector<GoalVerdict> goals = {};

  std::string ToString(const Domain& domain) const;
};

// Chooses a goal as an agent does: by priority, skipping those that are met or have no plan. A tie
// goes to `current`, else to the earlier goal. `current` need not pass its `when` again, and the
// request's `old` applies to it alone. The milestones in `reached` count as met.
GoalExplanation ExplainGoals(const Domain& domain, const State& state, const Request& request = {},
                             std::optional<GoalId> current = {},
                             std::span<const GoalId> reached = {});

struct ActionExplanation {
  enum class Kind : uint8_t {
    kUsed,          // The plan has it. See `saving`.
    kCostsMore,     // `with_action` costs `extra_cost` more, which is 0 for a tie.
    kNeverApplies,  // See `cause`.
    kRulesOutGoal,  // The goal has a plan, but none that uses the action.
    kNoPlan,        // The goal has no plan, with or without it.
    kLimitReached,
    kNotYet,  // The goal maximizes, and the stretch that is planned does without it.
  };

  ActionId action = ActionId::kNone;
  Kind kind = Kind::kLimitReached;
  // The plan for the goal, and the best found among those that use the action. `extra_cost` is
  // exact if both are `optimal`; otherwise it may even be negative.
  Plan plan = {};
  Plan with_action = {};
  double extra_cost = 0;
  std::optional<Cause> cause = {};
  // For `kUsed`, unless the goal maximizes: the best plan found that does without the action, and
  // how much more that costs, if there is one. That is in seconds if the goal minimizes time.
  std::optional<Plan> without_action = {};
  std::optional<double> saving = {};

  std::string ToString(const Domain& domain, const NameOfObject& name_of = {}) const;
};

// Finds out why the plan for `wants` uses one of the domain's actions, or does not.
ActionExplanation ExplainAction(const Domain& domain, const State& start,
                                std::span<const Expr> wants, ActionId action,
                                const Request& request = {});
ActionExplanation ExplainAction(const Domain& domain, const State& start, const Goal& goal,
                                ActionId action, const Request& request = {});

struct TargetExplanation {
  ActionId action = ActionId::kNone;
  Entity target = Entity::kNone;
  // The best plan found that does not do the action at that object, and how much more it costs.
  // That is exact if both plans are `optimal`.
  Plan without_target = {};
  std::optional<double> saving = {};
  // The first object at which that plan does the action and the other does not, if there is one.
  Entity instead = Entity::kNone;

  std::string ToString(const Domain& domain, const NameOfObject& name = {}) const;
};

// Finds out why a plan that the request has found does one of its steps at that step's target.
TargetExplanation ExplainTarget(const Domain& domain, const State& start, const Goal& goal,
                                const Plan& plan, const Step& step, const Request& request);

// Something in a domain that is probably a mistake.
struct Warning {
  enum class Kind : uint8_t {
    kNoActionHelps,
    kHelpsNoGoal,
    kNeverHolds,
    kNoDuration,
    kOutOfReach,
    kUndone
  };

  Kind kind = Kind::kNeverHolds;
  std::variant<ActionId, GoalId, TimerId, JobId> subject = {};
  // The field at fault, such as "needs", or empty for the declaration as a whole.
  std::string_view field = {};
  // The entry at fault, where the field is a list.
  size_t entry = 0;
  std::string message = {};
};

// Finds goals and jobs that no action helps, actions that help no goal or lack a duration,
// conditions that can never hold, and milestones that spending undoes. It does not search. Since
// the game can change facts too, it assumes nothing of a fact but its range, except to warn of a
// number that actions and timers take toward a condition, but not far enough.
std::vector<Warning> FindWarnings(const Domain& domain);

}  // namespace goap

#endif  // GOAP_EXPLAIN_H_
