#include "goap/combat.h"

#include <algorithm>
#include <limits>
#include <optional>
#include <utility>

#include "gameplay/src/attack.h"
#include "gameplay/src/geometry.h"

namespace goap {
namespace {

Check FindNearest(const Context& context, std::span<const Entity> enemies) {
  Check nearest = {.available = false};
  const std::optional<glm::vec3> here = internal::Find(context, context.self());
  if (!here) return nearest;
  double least = std::numeric_limits<double>::infinity();
  for (const Entity enemy : enemies) {
    const std::optional<glm::vec3> there = internal::Find(context, enemy);
    if (!there) continue;
    const double distance = internal::Distance(*here, *there, context.world()->axes());
    if (distance < least) {
      least = distance;
      nearest = {.target = enemy};
    }
  }
  return nearest;
}

}  // namespace

Binding AttackNearestEnemy(AttackOptions options) {
  const bool complete = options.enemies && options.strike;
  const auto check = [complete, enemies = std::move(options.enemies)](const Context& context) {
    return complete ? FindNearest(context, enemies(context.self())) : Check{.available = false};
  };
  const auto strike = [deal = std::move(options.strike)](const Blow& blow) {
    return deal(blow.attacker, blow.target);
  };
  return {.check = check,
          .range = options.range,
          .behavior = internal::MakeAttack({.strike = strike,
                                            .range = options.range,
                                            .swing = ToSeconds(std::max(options.swing, Time(1))),
                                            .follow = true})};
}

Binding FleeToSafeZone(const FleeOptions& options) {
  const auto check = [zone = options.safe_zone](const Context& context) {
    return Check{.available = internal::Find(context, zone).has_value(), .target = zone};
  };
  return {.check = check, .range = options.range};
}

}  // namespace goap
