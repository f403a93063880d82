#include "gameplay/src/stock/attack.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>
#include <variant>

#include "gameplay/src/stock/kinds.h"
#include "goap/value.h"

namespace goap::internal::inline gameplay {
namespace {

constexpr Color kAttackColor{0xc8322b};

struct AttackRun {
  void Fields(Archive& archive) {
    archive.Field("target", target);
    archive.Field("lands", lands);
    archive.Field("blows", blows);
  }

  // Whom the swing under way is meant for, if there is one, and when it lands.
  Entity target = Entity::kNone;
  Time lands = {};
  uint64_t blows = 0;
};

class Attack final : public Acting<AttackRun> {
 public:
  explicit Attack(AttackTuning tuning)
      : Acting(tuning.locomotion, kAttackColor),
        tuning_(std::move(tuning)),
        weapon_(Option("attack with " + tuning_.weapon).id()) {}

 private:
  Progress Act(Actor& actor, AttackRun& run) const override {
    const Target target = actor.Aim(tuning_.target);
    const auto* enemy = std::get_if<Entity>(&target);
    const std::optional<glm::vec3> there = actor.context().Locate(target);
    if (enemy == nullptr || !there) return Progress::Failure();

    const float range = actor.Read(tuning_.range);
    const MoveStatus status = Close(actor, *there, range);
    actor.DrawRange(actor.here(), range, actor.axes());
    actor.DrawLine(actor.here(), *there);
    actor.DrawPoint(*there);
    if (status == MoveStatus::kBlocked) return Progress::Failure();
    if (status == MoveStatus::kMoving || run.target != *enemy) run.target = Entity::kNone;
    if (status == MoveStatus::kMoving) return Progress::Running();

    // A swing that has started lands even if the target sidesteps.
    const bool faces = actor.Face(*there, actor.Read(tuning_.turn_rate));
    if (!faces && run.target == Entity::kNone) return Progress::Running();
    return Fight(actor, run, *enemy);
  }

  // Is blocked if the target is out of range and not to be followed.
  MoveStatus Close(Actor& actor, glm::vec3 there, float range) const {
    if (tuning_.follow) return actor.Go(there, range);
    return actor.IsWithin(there, range) ? MoveStatus::kArrived : MoveStatus::kBlocked;
  }

  Progress Fight(Actor& actor, AttackRun& run, Entity enemy) const {
    Context& context = actor.context();
    const Time swing = actor.ReadTime(tuning_.swing);
    const Time cooldown = actor.ReadTime(tuning_.cooldown);
    // An attack that takes no time at all strikes once a frame.
    const bool timed = swing + cooldown > Time::zero();
    const auto until = [](Time wake) { return Progress{.each_frame = true, .wake = wake}; };

    if (run.target == Entity::kNone) {
      const Time ready = context.CooldownEnd(weapon_);
      if (ready > actor.time()) return until(timed ? ready : kNever);
      run.target = enemy;
      run.lands = actor.After(swing);
    }
    if (run.lands > actor.time()) return until(run.lands);

    run.target = Entity::kNone;
    if (const Time rest = timed ? cooldown : Time(1); rest > Time::zero()) {
      context.StartCooldown(weapon_, actor.After(rest));
    }
    const int64_t most = tuning_.blows.Get(context);
    const bool last = tuning_.strike(
        {context.entity(), enemy, std::max(0.0, tuning_.damage.Get(context)), &context});
    ++run.blows;
    if (last || (most > 0 && std::cmp_greater_equal(run.blows, most))) return Progress::Success();
    // The blow may have moved the target, so the next one starts with a fresh look.
    return until(actor.time());
  }

  AttackTuning tuning_;
  // The key of its cooldown.
  uint64_t weapon_;
};

}  // namespace

BehaviorPtr MakeAttack(AttackTuning tuning) { return std::make_shared<Attack>(std::move(tuning)); }

BehaviorKind AttackKind(const StockOptions& options) {
  BehaviorKind kind = ActingKind(
      {.parameters = {Place("target", "The entity to strike. By default the step's target."),
                      Tunable("range", 1.5, "How far it reaches."),
                      Tunable("cooldown", 1.0, "Seconds from a blow to the start of the next."),
                      Tunable("swing", 0.0, "Seconds from the start of a blow until it lands."),
                      Tunable("turn_rate", 360.0, "Degrees a second, or 0 to turn at once."),
                      Tunable("damage", 1.0, "Is passed on to the game."),
                      Tunable("blows", int64_t{0}, "Succeeds after so many, unless it is 0."),
                      {"follow", false, "Goes after a target that is out of range."},
                      {"weapon", std::string(), "Attacks with the same weapon share a cooldown."}},
       .note = "Faces a target and strikes until it is defeated. Fails if it is out of range.",
       .sentence = "Attack {target}",
       .category = "Combat"},
      [strike = options.strike](const Settings& settings, Locomotion locomotion) {
        return MakeAttack({.strike = strike,
                           .target = settings.Bind<Target>("target"),
                           .range = settings.Bind<double>("range"),
                           .cooldown = settings.Bind<double>("cooldown"),
                           .swing = settings.Bind<double>("swing"),
                           .turn_rate = settings.Bind<double>("turn_rate"),
                           .damage = settings.Bind<double>("damage"),
                           .blows = settings.Bind<int64_t>("blows"),
                           .follow = settings.Get<bool>("follow"),
                           .weapon = settings.Get<std::string>("weapon"),
                           .locomotion = std::move(locomotion)});
      });
  if (!options.strike) kind.create = nullptr;
  return kind;
}

}  // namespace goap::internal::inline gameplay
