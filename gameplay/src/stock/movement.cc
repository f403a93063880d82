// The behaviors that go to one place, and the gaits.

#include <optional>
#include <tuple>
#include <utility>

#include "gameplay/src/stock/actor.h"
#include "gameplay/src/stock/kinds.h"

namespace goap::internal::inline gameplay {
namespace {

constexpr Color kMoveColor{0x2f6db5};
constexpr Color kChaseColor{0xd9821e};

class MoveTo final : public Acting<> {
 public:
  MoveTo(const Settings& settings, Locomotion locomotion)
      : Acting(std::move(locomotion), kMoveColor),
        target_(settings.Bind<Target>("target")),
        arrival_(settings.Bind<double>("arrival")) {}

 private:
  Progress Act(Actor& actor, NoRun& /*run*/) const override {
    return Approach(actor, actor.context().Locate(actor.Aim(target_)), actor.Read(arrival_), {});
  }

  Setting<Target> target_;
  Amount arrival_;
};

class ReturnToSpawn final : public Acting<> {
 public:
  ReturnToSpawn(const Settings& settings, Locomotion locomotion)
      : Acting(std::move(locomotion), kMoveColor),
        home_(settings.Bind<Target>("home")),
        arrival_(settings.Bind<double>("arrival")) {}

 private:
  Progress Act(Actor& actor, NoRun& /*run*/) const override {
    return Approach(actor, actor.Home(home_), actor.Read(arrival_), "home");
  }

  Setting<Target> home_;
  Amount arrival_;
};

struct ChaseRun {
  void Fields(Archive& archive) { archive.Field("start", start); }

  glm::vec3 start = {0, 0, 0};
};

class Chase final : public Acting<ChaseRun> {
 public:
  Chase(const Settings& settings, Locomotion locomotion)
      : Acting(std::move(locomotion), kChaseColor),
        target_(settings.Bind<Target>("target")),
        home_(settings.Bind<Target>("home")),
        range_(settings.Bind<double>("range")),
        leash_(settings.Bind<double>("leash")),
        sight_(settings.Bind<double>("sight")) {}

 private:
  bool Begin(Actor& actor, ChaseRun& run) const override {
    run.start = actor.here();
    return true;
  }

  Progress Act(Actor& actor, ChaseRun& run) const override {
    const std::optional<glm::vec3> quarry = actor.context().Locate(actor.Aim(target_));
    const glm::vec3 home = actor.Home(home_).value_or(run.start);
    const float leash = actor.Read(leash_);
    const float sight = actor.Read(sight_);
    const auto beyond = [&](glm::vec3 point, float limit) {
      return limit > 0 && !actor.IsWithin(point, limit);
    };
    actor.DrawRange(home, leash, actor.axes());
    actor.DrawRange(actor.here(), sight, actor.axes());
    if (!quarry || beyond(home, leash) || beyond(*quarry, sight)) return Progress::Failure();
    const Progress progress = Approach(actor, quarry, actor.Read(range_), {});
    return beyond(home, leash) ? Progress::Failure() : progress;
  }

  Setting<Target> target_;
  Setting<Target> home_;
  Amount range_;
  Amount leash_;
  Amount sight_;
};

}  // namespace

BehaviorKind MoveToKind() {
  return ActingKind<MoveTo>(
      {.parameters = {Place("target", "Where to go. By default the step's target."), Arrival()},
       .note = "Goes to a point or an entity. Fails if it is gone or the way is blocked.",
       .sentence = "Move to {target}",
       .category = "Movement"});
}

BehaviorKind ReturnToSpawnKind() {
  return ActingKind<ReturnToSpawn>(
      {.parameters = {Place("home", "By default the spawn point."), Arrival()},
       .note = "Goes home. Fails if there is none or the way is blocked.",
       .sentence = "Return to the spawn point",
       .category = "Movement"});
}

BehaviorKind ChaseKind() {
  return ActingKind<Chase>(
      {.parameters = {Place("target", "What to catch. By default the step's target."),
                      Tunable("range", 1.0, "How near catches it."),
                      Tunable("leash", 0.0, "Gives up this far from home, or never if 0."),
                      Tunable("sight", 0.0, "Gives up this far from the target, or never if 0."),
                      Place("home", "By default the spawn point, or else where the chase began.")},
       .note = "Follows a target until it is in range, and fails on giving up.",
       .sentence = "Chase {target}",
       .category = "Combat"});
}

BehaviorKind GaitKind(bool running) {
  BehaviorKind kind = {
      .parameters = {Tunable("speed", 0.0,
                             running ? "World units a second, or 0 for twice the agent type's."
                                     : "World units a second, or 0 for the agent type's.")},
      .note = "Sets the gait for all later travel, and succeeds at once.",
      .sentence = running ? "Run" : "Walk",
      .category = "Movement"};
  kind.create = [running](const Settings& settings) {
    return MakeBehavior([running, speed = settings.Bind<double>("speed")](Context& context) {
      std::ignore = context.SetGait({.running = running, .speed = Read(context, speed)});
      return Progress::Success();
    });
  };
  return CheckedKind(std::move(kind));
}

}  // namespace goap::internal::inline gameplay
