#include "goap/combat.h"

#include <algorithm>
#include <limits>
#include <memory>
#include <optional>
#include <utility>
#include <variant>

#include "glm/geometric.hpp"

namespace goap {
namespace {

struct AttackRun {
  bool chasing = false;
  // When the present blow lands, unless it is chasing.
  Time blow = {};
};

class Attack final : public BehaviorWith<AttackRun> {
 public:
  explicit Attack(AttackOptions options) : options_(std::move(options)) {
    options_.swing = std::clamp(options_.swing, Time(1), kEndOfTime);
  }

  Check FindNearest(const Context& context) const {
    Check nearest = {.available = false};
    const std::optional<glm::vec3> here = context.Locate(context.self());
    if (!here || !options_.enemies || !options_.strike) return nearest;
    double least = std::numeric_limits<double>::infinity();
    for (const Entity enemy : options_.enemies(context.self())) {
      const std::optional<glm::vec3> there = context.Locate(enemy);
      if (!there) continue;
      const glm::dvec3 offset = glm::dvec3(*there) - glm::dvec3(*here);
      if (const double squared = glm::dot(offset, offset); squared < least) {
        least = squared;
        nearest = {.target = enemy};
      }
    }
    return nearest;
  }

 private:
  void OnStart(Context& context, AttackRun& run) const override { Swing(context, run); }

  Progress OnUpdate(Context& context, AttackRun& run) const override {
    const auto* enemy = std::get_if<Entity>(&context.target());
    if (enemy == nullptr) return Progress::Failure();
    const MoveStatus status = context.MoveToward(*enemy, options_.range);
    if (status == MoveStatus::kBlocked) return Progress::Failure();
    const bool was_chasing = std::exchange(run.chasing, status == MoveStatus::kMoving);
    if (run.chasing) return Progress::Running();

    if (was_chasing) Swing(context, run);
    if (context.now() >= run.blow) {
      if (options_.strike(context.self(), *enemy)) return Progress::Success();
      Swing(context, run);
    }
    return {.each_frame = true, .wake = run.blow};
  }

  void OnStop(Context& context, AttackRun& run, Reason /*reason*/) const override {
    if (run.chasing) context.Halt();
  }

  void Fields(Archive& archive, AttackRun& run) const override {
    archive.Field("chasing", run.chasing);
    archive.Field("blow", run.blow);
  }

  void Swing(const Context& context, AttackRun& run) const {
    run.blow = std::min(context.now() + options_.swing, kNever);
  }

  AttackOptions options_;
};

}  // namespace

Binding AttackNearestEnemy(AttackOptions options) {
  const float range = options.range;
  const auto attack = std::make_shared<const Attack>(std::move(options));
  return {.check = [attack](const Context& context) { return attack->FindNearest(context); },
          .range = range,
          .behavior = attack};
}

Binding FleeToSafeZone(const FleeOptions& options) {
  const auto check = [zone = options.safe_zone](const Context& context) {
    return Check{.available = context.Locate(zone).has_value(), .target = zone};
  };
  return {.check = check, .range = options.range};
}

}  // namespace goap
