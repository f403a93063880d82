#ifndef GOAP_EVENT_H_
#define GOAP_EVENT_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "goap/datum.h"
#include "goap/domain.h"
#include "goap/game_time.h"
#include "goap/world.h"

namespace goap {

// An agent in a crowd. It carries a generation, so one that was removed is never taken for another.
enum class AgentId : uint64_t { kNone = 0 };

// Why a behavior stopped, or why an event happened.
enum class Reason : uint8_t {
  kNone,
  kSucceeded,
  kFailed,         // The behavior, or the outcome callback, said so.
  kInterrupted,    // Something more urgent came up.
  kCanceled,       // The game canceled the order, or stopped or reset the agent.
  kOffline,        // The agent went offline.
  kKeepWhile,      // The goal's or the action's `keep_while` no longer holds.
  kMostUrgent,     // No goal with a higher priority has a plan.
  kNewGoal,        // The plan is the goal's first.
  kPlanBroken,     // The rest of the plan no longer reaches the goal.
  kStepFailed,     // The plan replaces one whose step failed.
  kUnreachable,    // It is proven that there is no plan.
  kLimitReached,   // The search ran out of budget.
  kCheckFailed,    // The action's procedural check says that it is not available.
  kNeedsUnmet,     // The action's needs do not hold on the way to its target.
  kBadDuration,    // The action's duration is negative or has no value.
  kTargetLost,     // The target, or the agent's own entity, is gone.
  kBlocked,        // The mover cannot get to the target.
  kEffectsFailed,  // An effect has no value or would leave its fact's range.
  kRefused,        // A shared object refused the step, as when another agent has its target.
  kCheaperPlan,    // A change from outside has made another plan cheaper.
  kNeedless,       // What the step was on its way to do has been done.
  kResumed,        // The goal that displaced this one has failed without taking any time.
  kInVain,         // What the action expects does not come.
  kLoop,           // The action is in a loop that takes no time.
  kNoDuration,     // The action has no duration to take offline, in place of its behavior or walk.
  kNoBehavior,     // The action names a behavior that the agent's type was not given.
  kNoBody,         // The agent has no entity, or its runtime has no world.
};

// For messages, such as "its target is gone". Empty for `kNone`.
std::string_view Describe(Reason reason);

enum class EventKind : uint8_t {
  kGoalChosen,  // `value` is its priority.
  kGoalReached,
  kGoalDropped,
  kNoPlan,       // Once, until the goal has had a plan again.
  kPlanMade,     // `action` and `times` are its first step but for a wait, and `value` is its cost.
  kStepStarted,  // Each repeat starts and ends, but for those that are jumped over.
  kStepCompleted,  // It succeeded `times` times.
  kStepFailed,
  kStepStopped,  // It was cut short through no fault of its own, and no effect landed.
  kBackedOff,    // The action, or for `kBlocked` its target, is set aside for `value` seconds.
  kTapped,       // The game applied the action at once, `times` times.
  kIdle,         // There is no goal to take up.
  kLoop,         // One for each action of a loop that takes no time.
  kMessage,      // The agent was given `payload` on `channel`.
  kCommand,      // A behavior asks the game to do what `channel` and `payload` say.
  kNoBody,       // Something needed to know where the agent is, and it has no entity or world.
};

// Something that an agent did. Fields that do not apply to the kind have their defaults.
// A condition of the domain that no longer holds.
struct BrokenCondition {
  enum class List : uint8_t { kNone, kNeeds, kKeepWhile, kWants };

  List list = List::kNone;
  uint32_t index = 0;
  // Whose list it is. Without one, it is that of the event's goal.
  ActionId action = ActionId::kNone;

  friend bool operator==(const BrokenCondition&, const BrokenCondition&) = default;
};

struct Event {
  EventKind kind = EventKind::kIdle;
  Reason reason = Reason::kNone;
  GoalId goal = GoalId::kNone;
  ActionId action = ActionId::kNone;
  // The agent's place in its group, and its entity.
  uint32_t member = 0;
  Entity entity = Entity::kNone;
  // On the agent's clock.
  Time time = {};
  int64_t times = 1;
  double value = 0;
  InputId channel = InputId::kNone;
  Datum payload = false;
  // If the agent is in a crowd.
  AgentId agent = AgentId::kNone;
  // What has ended a step, a plan or a goal, where that is one condition and no order's.
  BrokenCondition broken = {};

  // A line for a log, such as "attack failed: its target is gone".
  std::string ToString(const Domain& domain) const;

  friend bool operator==(const Event&, const Event&) = default;
};

}  // namespace goap

#endif  // GOAP_EVENT_H_
