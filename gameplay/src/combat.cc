#include "goap/combat.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "gameplay/src/attack.h"

namespace goap {

Binding AttackNearestEnemy(AttackOptions options) {
  const Space* space = options.strike ? options.space : nullptr;
  const auto check = [space, enemies = options.enemies](const Context& context) {
    const std::optional<glm::vec3> here = context.Locate(context.entity());
    if (space == nullptr || !here) return Check{.available = false};
    const std::optional<Neighbor> enemy =
        space->Nearest({.center = *here, .tags = enemies, .except = context.entity()});
    return enemy ? Check{.target = enemy->entity} : Check{.available = false};
  };
  return {.check = check,
          .range = options.range,
          .behavior = internal::MakeAttack({.strike = std::move(options.strike),

                                            .range = options.range,
                                            .swing = ToSeconds(std::max(options.swing, Time(1))),
                                            .damage = 1.0,
                                            .follow = true})};
}

Binding FleeToSafeZone(const FleeOptions& options) {
  const auto check = [zone = options.safe_zone](const Context& context) {
    return Check{.available = context.Locate(zone).has_value(), .target = zone};
  };
  return {.check = check, .range = options.range};
}

}  // namespace goap
