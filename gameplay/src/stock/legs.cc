#include "gameplay/src/stock/legs.h"

#include <optional>

#include "gameplay/src/common/geometry.h"
#include "gameplay/src/stock/kinds.h"

namespace goap::internal::inline gameplay {
namespace {

// How many random points are put to the mover for one stop.
constexpr int kTries = 8;

Progress Waiting(const Leg& leg) {
  return leg.instant ? Progress::Running() : Progress::RunningUntil(leg.until);
}

}  // namespace

void Leg::Fields(Archive& archive) {
  archive.Field("stop", stop);
  archive.Field("waiting", waiting);
  archive.Field("instant", instant);
  archive.Field("until", until);
}

BehaviorKind Legs::WithParameters(BehaviorKind kind) {
  kind.parameters.push_back(Tunable("wait", 1.0, "Seconds at each stop."));
  kind.parameters.push_back(Tunable("activity", std::string(), "What it plays while it waits."));
  kind.parameters.push_back(Arrival());
  return kind;
}

Legs::Legs(const Settings& settings)
    : wait_(settings.Bind<double>("wait")),
      activity_(settings.Bind<std::string>("activity")),
      arrival_(settings.Bind<double>("arrival")) {}

void Legs::SetOff(Actor& actor, Leg& leg, glm::vec3 stop) {
  leg = {.stop = stop};
  actor.Play({});
  actor.SpendTime();
}

Progress Legs::Follow(Actor& actor, Leg& leg) const {
  actor.DrawPoint(leg.stop);
  if (leg.waiting) return actor.time() >= leg.until ? Progress::Success() : Waiting(leg);
  if (actor.has_time()) leg.instant = false;
  const MoveStatus status = actor.Go(leg.stop, actor.Read(arrival_));
  actor.DrawLine(actor.here(), leg.stop);
  if (status == MoveStatus::kArrived) return Wait(actor, leg);
  return status == MoveStatus::kMoving ? Progress::Running() : Progress::Failure();
}

Progress Legs::Try(Actor& actor, Leg& leg) const {
  const Progress progress = Follow(actor, leg);
  return progress.status == Progress::Status::kFailure ? Wait(actor, leg) : progress;
}

Progress Legs::Wait(Actor& actor, Leg& leg) const {
  const Time wait = actor.ReadTime(wait_);
  if (wait > Time::zero()) {
    leg.instant = false;
    actor.Play(activity_.Get(actor.context()));
  }
  leg.waiting = true;
  leg.until = actor.After(leg.instant ? Time(1) : wait);
  return Waiting(leg);
}

glm::vec3 PickStop(const Actor& actor, glm::vec3 center, float radius) {
  Context& context = actor.context();
  for (int i = 0; i < kTries; ++i) {
    const std::optional<glm::vec3> point =
        context.Reachable(RandomPoint(context.random(), center, radius, actor.axes()));
    if (point && IsWithin(*point, center, radius, Ground(actor.axes()))) {
      return *point;
    }
  }
  return actor.here();
}

}  // namespace goap::internal::inline gameplay
