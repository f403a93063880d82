#ifndef GOAP_COMBAT_H_
#define GOAP_COMBAT_H_

#include <chrono>
#include <functional>

#include "goap/agent_type.h"
#include "goap/game_time.h"
#include "goap/space.h"
#include "goap/stock_behaviors.h"
#include "goap/world.h"

// Stock bindings for a fighter. They need the runtime to have a world, and the agent an entity.
// Distances are in world units.

namespace goap {

struct AttackOptions {
  // Enemies are those in the space that have one of these tags. It must outlive the binding.
  const Space* space = nullptr;
  Tags enemies = 0;
  // Deals one blow, and returns whether it was the last.
  std::function<bool(const Blow&)> strike = {};
  float range = 1.2F;
  // The time that a blow takes, at least a microsecond. It starts over if the enemy gets away.
  Time swing = std::chrono::seconds(1);
};

// Goes to the nearest enemy and strikes until it is defeated, following it if it moves. It does so
// offline too, unless the action `refills`. Not available while there is no enemy, or without a
// space or a way to strike.
Binding AttackNearestEnemy(AttackOptions options);

struct FleeOptions {
  // A point, or an entity that marks the zone.
  Target safe_zone = {};
  float range = 0.5F;
};

// Goes to the safe zone, and then takes the action's duration. Not available while there is none.
Binding FleeToSafeZone(const FleeOptions& options);

}  // namespace goap

#endif  // GOAP_COMBAT_H_
