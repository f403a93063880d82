#ifndef GOAP_AGENTS_SRC_DATA_PURSUIT_DATA_H_
#define GOAP_AGENTS_SRC_DATA_PURSUIT_DATA_H_

#include <algorithm>
#include <cstdint>
#include <memory>
#include <variant>
#include <vector>

#include "agents/src/data/alarm.h"
#include "agents/src/data/packed_plan.h"
#include "agents/src/data/type_data.h"
#include "goap/behavior.h"
#include "goap/goal_behaviors.h"
#include "goap/request.h"

// A *pursuit* is one run of `ChooseGoal` or `ReachGoal`: a goal, its plan and the running step.

namespace goap::internal::inline agents {

// What a pursuit is doing. From `kMoving` on, a step is running.
enum class Phase : uint8_t {
  kBetween,     // It has to decide.
  kIdle,        // There is no goal to take up.
  kWaiting,     // The plan begins with a wait, which has begun.
  kMoving,      // On the way to the step's target.
  kTimed,       // The step takes its duration.
  kPerforming,  // The step's behavior runs.
};

// `ChooseGoal` or `ReachGoal`.
class PursuitOwner : public Behavior {
 public:
  // Null unless it chooses among goals.
  virtual const ChooseGoalOptions* choice() const { return nullptr; }
};

inline bool IsTarget(const Target& target) {
  return !std::holds_alternative<std::monostate>(target);
}

// Counts how often something other than the plan has changed one fact in a way that might make
// another plan cheaper.
struct OutsideChanges {
  FactId fact = FactId::kNone;
  // Every `period` changes call for a search, and `left` have yet to come before the next.
  int64_t period = 1;
  int64_t left = 1;
  // The size of the largest change so far.
  double largest = 0;

  friend bool operator==(const OutsideChanges&, const OutsideChanges&) = default;
};

// The evidence that a plan which still works may no longer be the cheapest.
struct PlanReview {
  std::vector<OutsideChanges> outside_changes;
  // The facts as they were before the running step. Only kept while there are outside changes.
  State basis;
  // What checks and back-offs added to the costs in the last search. Infinity left the action out.
  std::vector<ExtraCost> surcharges;
  // Whether there is to be a search before the next step.
  bool due = false;
};

// The latest step that has `expects`.
struct Wait {
  ActionId action = ActionId::kNone;
  // When it started.
  State facts;
  // Whether it has ended, and has yet to be compared with what it expected.
  bool completed = false;
  // Whether the plan was known to hold when it started. This is not saved.
  bool plan_held = false;
  // The time that steps of this action have taken since any of what they expect last came about.
  Time in_vain = {};
};

// The goal that a more urgent one has interrupted at this instant. It is resumed if that one fails
// before any time has passed.
struct Displaced {
  GoalId goal = GoalId::kNone;
  State old;
  PackedPlan plan;
  bool running = false;
  Time duration = {};
  Time spent = {};
};

// The parts that many pursuits never need, allocated on first use.
struct PursuitExtras {
  PlanReview review;
  Wait wait;
  Displaced displaced;
};

// How far a step's effects have got that land on an object, which in a crowd takes a wait.
enum class LandingState : uint8_t { kNone, kAsked, kLanded, kLost, kFailed };

// The first step of a plan as it is being carried out, or the idle behavior in its place.
struct StepState {
  Time Remaining() const { return std::max(duration - spent, Time::zero()); }

  // The idle behavior or the step's.
  const Behavior* behavior = nullptr;
  Runner runner;
  Target target;
  // The step has worked for `spent` before `began`, when the present stretch of work started.
  Time duration = {};
  Time spent = {};
  Time began = {};
  Phase phase = Phase::kBetween;
  // Whether the last step failed, and no plan has been made since.
  bool failed = false;
  // Whether a shared object has refused the step, which has yet to fail.
  bool refused = false;
  // Whether its behavior has removed its target, or may have had the game do so.
  bool consumes_target = false;
  // Whether it is from a save of other content, and has yet to get its check and target.
  bool unchecked = false;
  // Whether something changed during a decision that waits for a search, before that began.
  bool decides_again = false;
  // How often the check has changed its target on the way.
  uint8_t retargets = 0;
  // Whether a check has looked at all of a long plan. Like the dirty bits, it is not saved.
  bool has_looked_far : 1 = false;
  // Whether others have yet to be told what the plan is going to do to objects.
  bool is_unpromised : 1 = false;
  LandingState landing : 3 = LandingState::kNone;
};

// Dirty bits, which spare evaluations whose result is known. `kAllFacts` is always safe, and forces
// a full evaluation, so they are not saved.
struct ChangeMasks {
  // Only a goal that reads one of these can have come to outrank the current one.
  FactMask since_goal_choice = kAllFacts;
  // What has changed, other than as planned, since the plan was last known to hold.
  FactMask since_plan_check = kAllFacts;
};

struct Pursuit {
  bool running() const { return step.phase >= Phase::kMoving; }
  ActionId action() const { return plan.front().action; }
  PursuitExtras& MakeExtras() {
    return extras ? *extras : *(extras = std::make_unique<PursuitExtras>());
  }
  // So that the next check of the plan assumes nothing.
  void ForgetChecks() {
    changed.since_plan_check = kAllFacts;
    step.has_looked_far = false;
    if (extras) extras->wait.plan_held = false;
  }

  // First, because a crowd's frame reads nothing else of a pursuit.
  StepState step;

  // Null while the pursuit is not in use.
  const PursuitOwner* owner = nullptr;
  const GoalInfo* goal = nullptr;
  // The facts when the goal was adopted. Allocated when a goal first reads them.
  std::unique_ptr<State> old;
  // The running step included.
  PackedPlan plan;
  // What the plan's effects and the goal's wants read and change.
  FactMask plan_computes = kAllFacts;
  ChangeMasks changed;

  std::unique_ptr<PursuitExtras> extras;
  // Further pursuits, for behaviors that plan inside or beside a plan.
  std::unique_ptr<Pursuit> next;
};

// The wait that is running or has yet to be judged, or null.
inline const Wait* OpenWait(const Pursuit& pursuit) {
  if (!pursuit.extras) return nullptr;
  const Wait& wait = pursuit.extras->wait;
  return wait.completed || (pursuit.running() && pursuit.action() == wait.action) ? &wait : nullptr;
}

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_DATA_PURSUIT_DATA_H_
