#include "goap/event.h"

#include "actions/internal/goal_name.h"
#include "base/internal/text.h"

namespace goap {
namespace {

using internal::Cat;
using internal::GoalName;

std::string Mail(const Event& event, const Schema& schema) {
  if (Index(event.channel) >= schema.input_count()) return "nothing";
  return Cat(schema[event.channel].name, " ", ToString(event.payload));
}

std::string Headline(const Event& event, const Domain& domain) {
  const std::string goal = GoalName(domain, event.goal);
  std::string step =
      Index(event.action) < domain.action_count() ? domain.name(event.action) : "nothing";
  if (event.times != 1) step += Cat(" x", event.times);
  switch (event.kind) {
    case EventKind::kGoalChosen:
      return Cat("chose ", goal, " at priority ", event.value);
    case EventKind::kGoalReached:
      return Cat("reached ", goal);
    case EventKind::kGoalDropped:
      return Cat("dropped ", goal);
    case EventKind::kNoPlan:
      return Cat("no plan for ", goal);
    case EventKind::kPlanMade:
      return Cat("planned ", goal, " at cost ", event.value, ", starting with ", step);
    case EventKind::kStepStarted:
      return Cat(step, " started");
    case EventKind::kStepCompleted:
      return Cat(step, " completed");
    case EventKind::kStepFailed:
      return Cat(step, " failed");
    case EventKind::kStepStopped:
      return Cat(step, " stopped");
    case EventKind::kBackedOff:
      return Cat(step,
                 event.reason == Reason::kNone      ? " keeps failing and is"
                 : event.reason == Reason::kBlocked ? " has its target"
                                                    : " is",
                 " set aside for ", event.value, " s");
    case EventKind::kTapped:
      return Cat(step, " was tapped");
    case EventKind::kIdle:
      return "has nothing to do";
    case EventKind::kLoop:
      return Cat(step, " is in a loop that takes no time");
    case EventKind::kMessage:
      return Cat("heard ", Mail(event, domain.schema()));
    case EventKind::kCommand:
      return Cat("commands ", Mail(event, domain.schema()));
    case EventKind::kNoBody:
      return "cannot tell where it is";
  }
  return {};
}

// Such as `"smelt" needs "ore >= 2"`, or nothing.
std::string BrokenText(const Event& event, const Domain& domain) {
  using enum BrokenCondition::List;
  const auto [list, index, action] = event.broken;
  const bool of_action = Index(action) < domain.action_count();
  if (list == kNone || (!of_action && Index(event.goal) >= domain.goal_count())) return {};
  const std::vector<Expr>& conditions =
      of_action
          ? (list == kNeeds ? domain.action(action).needs : domain.action(action).keep_while)
          : (list == kWants ? domain.goal(event.goal).wants : domain.goal(event.goal).keep_while);
  if (index >= conditions.size()) return {};
  const std::string condition = internal::Quoted(conditions[index].ToString(domain.schema()));
  if (list == kWants) return Cat(" (it would end without ", condition, ")");
  if (!of_action || event.reason == Reason::kKeepWhile || event.reason == Reason::kNeedsUnmet) {
    return Cat(" (", condition, ")");
  }
  return Cat(" (", internal::Quoted(domain.name(action)), " needs ", condition, ")");
}

}  // namespace

std::string_view Describe(Reason reason) {
  switch (reason) {
    case Reason::kNone:
      return "";
    case Reason::kSucceeded:
      return "it succeeded";
    case Reason::kFailed:
      return "the game says that it failed";
    case Reason::kInterrupted:
      return "something more urgent came up";
    case Reason::kCanceled:
      return "the game canceled it";
    case Reason::kOffline:
      return "the agent went offline";
    case Reason::kKeepWhile:
      return "its keep_while no longer holds";
    case Reason::kMostUrgent:
      return "it is the most urgent goal that has a plan";
    case Reason::kNewGoal:
      return "the goal is new";
    case Reason::kPlanBroken:
      return "the old plan no longer works";
    case Reason::kStepFailed:
      return "a step failed";
    case Reason::kUnreachable:
      return "no available actions reach it";
    case Reason::kLimitReached:
      return "the search ran out of budget";
    case Reason::kCheckFailed:
      return "its check says that it is not available";
    case Reason::kNeedsUnmet:
      return "its needs no longer hold";
    case Reason::kBadDuration:
      return "its duration is negative or has no value";
    case Reason::kTargetLost:
      return "its target is gone";
    case Reason::kBlocked:
      return "the way to its target is blocked";
    case Reason::kEffectsFailed:
      return "its effects cannot apply";
    case Reason::kRefused:
      return "it was refused what it claimed";
    case Reason::kCheaperPlan:
      return "a change has made this plan cheaper";
    case Reason::kNeedless:
      return "what it would do has been done";
    case Reason::kResumed:
      return "what was more urgent could not start";
    case Reason::kInVain:
      return "what it expects does not come";
    case Reason::kLoop:
      return "it is in a loop that takes no time";
    case Reason::kNoDuration:
      return "it has no duration to take offline";
    case Reason::kNoBehavior:
      return "its behavior is unknown; give the agent type a registry or a library";
    case Reason::kNoBody:
      return "the agent has no body; give it an entity, and its runtime a world";
  }
  return "";
}

std::string Event::ToString(const Domain& domain) const {
  const std::string headline = Headline(*this, domain);
  return reason == Reason::kNone ? headline
                                 : Cat(headline, ": ", Describe(reason), BrokenText(*this, domain));
}

}  // namespace goap
