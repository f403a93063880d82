#include "goap/combat.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>
#include <variant>

#include "gameplay/src/stock/attack.h"
#include "gameplay/src/world/current_target.h"

namespace goap {

namespace {

struct SwingRun {
  Time lands = {};
};

// The attack where there are no frames, and so no turning or following.
class OfflineAttack final : public BehaviorWith<SwingRun> {
 public:
  OfflineAttack(std::function<bool(const Blow&)> strike, Time swing)
      : strike_(std::move(strike)), swing_(swing) {}

 private:
  void OnStart(Context& context, SwingRun& run) const override { Swing(context, run); }

  Progress OnUpdate(Context& context, SwingRun& run) const override {
    const auto* enemy = std::get_if<Entity>(&context.target());
    if (enemy == nullptr || !context.Locate(*enemy)) return Progress::Failure();
    if (context.time() >= run.lands) {
      if (strike_({.attacker = context.entity(), .target = *enemy, .context = &context})) {
        return Progress::Success();
      }
      Swing(context, run);
    }
    return Progress::RunningUntil(run.lands);
  }

  void OnPersist(Archive& archive, SwingRun& run) const override {
    archive.Field("lands", run.lands);
  }

  void Swing(const Context& context, SwingRun& run) const {
    run.lands = std::min(context.time() + swing_, kNever);
  }

  std::function<bool(const Blow&)> strike_;
  Time swing_;
};

}  // namespace

Binding AttackNearestEnemy(AttackOptions options) {
  const Space* space = options.strike ? options.space : nullptr;
  const auto check = [space, enemies = options.enemies](const Context& context) {
    const std::optional<glm::vec3> here = context.Locate(context.entity());
    if (space == nullptr || !here) return Check{.available = false};
    if (internal::IsStillAmong(*space, enemies, context)) return Check{.target = context.target()};
    const std::optional<Neighbor> enemy = space->Nearest(
        {.center = *here, .tags = enemies, .except = context.entity()},
        [&](const Neighbor& candidate) { return !context.Avoids(candidate.entity); });
    return enemy ? Check{.target = enemy->entity} : Check{.available = false};
  };
  const Time swing = std::clamp(options.swing, Time(1), kNever);
  return {.check = check,
          .range = options.range,
          .behavior = internal::MakeAttack({.strike = options.strike,
                                            .range = options.range,
                                            .swing = ToSeconds(swing),
                                            .damage = 1.0,
                                            .follow = true}),
          .offline_behavior = std::make_shared<OfflineAttack>(std::move(options.strike), swing)};
}

Binding FleeToSafeZone(const FleeOptions& options) {
  const auto check = [zone = options.safe_zone](const Context& context) {
    return Check{.available = context.Locate(zone).has_value(), .target = zone};
  };
  return {.check = check, .range = options.range};
}

}  // namespace goap
