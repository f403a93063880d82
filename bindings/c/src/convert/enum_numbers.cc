// Enumerations cross between C and C++ by a cast, so both must number them alike.

#include <cstdint>
#include <initializer_list>

#include "goap/agent.h"
#include "goap/event.h"
#include "goap/goap.h"
#include "goap/plan.h"
#include "goap/request.h"
#include "goap/squads.h"
#include "goap/value.h"
#include "goap/world.h"

namespace goap::c {
namespace {

template <typename Enum>
constexpr bool AreNumberedFrom(uint32_t first, std::initializer_list<Enum> enumerators,
                               uint32_t last) {
  for (const Enum enumerator : enumerators) {
    if (static_cast<uint32_t>(enumerator) != first++) return false;
  }
  return first == last + 1;
}

static_assert(GOAP_NEVER == kNever.count());
static_assert(GOAP_ALL_AFFORDABLE == kAllAffordable);
static_assert(AreNumberedFrom(GOAP_XYZ, {Axes::kXYZ, Axes::kXZ, Axes::kXY}, GOAP_XY));
static_assert(AreNumberedFrom(GOAP_MODE_BEST, {Mode::kBest, Mode::kOptimal, Mode::kFast},
                              GOAP_MODE_FAST));
static_assert(AreNumberedFrom(GOAP_MOVING,
                              {MoveStatus::kMoving, MoveStatus::kArrived, MoveStatus::kBlocked},
                              GOAP_BLOCKED));
static_assert([] {
  using enum PlanStatus;
  return AreNumberedFrom(GOAP_PLAN_FOUND, {kFound, kUnreachable, kLimitReached, kSearching},
                         GOAP_PLAN_SEARCHING);
}());
static_assert([] {
  using enum SquadOrderKind;
  return AreNumberedFrom(GOAP_SQUAD_ORDER_NONE,
                         {kNone, kAttack, kFlank, kSupport, kHold, kRetreat, kFormUp},
                         GOAP_SQUAD_ORDER_FORM_UP);
}());
static_assert([] {
  using enum SquadAnswer;
  return AreNumberedFrom(GOAP_SQUAD_ANSWER_NONE, {kNone, kPending, kDone, kFailed},
                         GOAP_SQUAD_ANSWER_FAILED);
}());
static_assert([] {
  using enum Reason;
  return AreNumberedFrom(
      GOAP_REASON_NONE,
      {kNone,          kSucceeded,   kFailed,      kInterrupted, kCanceled,   kOffline,
       kKeepWhile,     kMostUrgent,  kNewGoal,     kPlanBroken,  kStepFailed, kUnreachable,
       kLimitReached,  kCheckFailed, kNeedsUnmet,  kBadDuration, kTargetLost, kBlocked,
       kEffectsFailed, kRefused,     kCheaperPlan, kNeedless,    kResumed,    kInVain,
       kLoop,          kNoDuration,  kNoBehavior,  kNoBody},
      GOAP_REASON_NO_BODY);
}());
static_assert([] {
  using enum EventKind;
  return AreNumberedFrom(
      GOAP_EVENT_GOAL_CHOSEN,
      {kGoalChosen, kGoalReached, kGoalDropped, kNoPlan, kPlanMade, kStepStarted, kStepCompleted,
       kStepFailed, kStepStopped, kBackedOff, kTapped, kIdle, kLoop, kMessage, kCommand, kNoBody},
      GOAP_EVENT_NO_BODY);
}());

}  // namespace
}  // namespace goap::c
