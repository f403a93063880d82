#ifndef GOAP_STOCK_BEHAVIORS_H_
#define GOAP_STOCK_BEHAVIORS_H_

#include <functional>

#include "absl/status/status.h"
#include "goap/registry.h"
#include "goap/space.h"
#include "goap/terrain.h"
#include "goap/world.h"

namespace goap {

class Squads;

// One strike of an attack.
struct Blow {
  Entity attacker = Entity::kNone;
  Entity target = Entity::kNone;
  // The attack's parameter of that name, in the game's own unit.
  double damage = 1;
  // The attacker's. In a crowd, deal the damage by its `Write` or `Command`.
  Context* context = nullptr;
};

// What these point to must outlive the behaviors.
struct StockOptions {
  // Deals the blow, and returns whether it was the last. Without it, a tree that has an `attack`
  // can be checked but not compiled.
  std::function<bool(const Blow&)> strike = {};
  // The same holds for `find_nearest`, `flock` and `take_cover` without this. Agents that
  // share it, of whatever type, take cover and flank at different places.
  const Space* space = nullptr;
  // If null, the ground is open and every spot of cover hides.
  const Terrain* terrain = nullptr;
  // Needed by `give_order` and `answer_order`.
  Squads* squads = nullptr;
};

// Adds `move_to`, `return_to_spawn`, `chase`, `attack`, `stay`, `wander`, `patrol`, `seek`,
// `find_nearest`, `flock`, `take_cover`, `flank`, `give_order`, `answer_order`, `walk` and `run`.
// Their kinds describe their parameters. If a name is taken, it fails and adds none.
//
// All but `walk` and `run` fail unless the agent's entity has a finite position in the runtime's
// world, and rest while the agent is offline.
absl::Status AddStockBehaviors(Registry& registry, const StockOptions& options = {});

}  // namespace goap

#endif  // GOAP_STOCK_BEHAVIORS_H_
