#ifndef GOAP_WORLD_H_
#define GOAP_WORLD_H_

#include <cstdint>
#include <optional>
#include <variant>

#include "glm/vec3.hpp"
#include "goap/game_time.h"

namespace goap {

// The game's own handle to something in its world. A game that reuses slots should put a generation
// in it, so that a dead entity is never taken for a new one.
enum class Entity : uint64_t { kNone = 0 };

// What a step acts on: nothing, an entity wherever it goes, or a fixed point.
using Target = std::variant<std::monostate, Entity, glm::vec3>;

// Where the game's entities are.
class World {
 public:
  virtual ~World() = default;

  // Nothing if the entity no longer exists.
  virtual std::optional<glm::vec3> Position(Entity entity) const = 0;
  // Called by the default mover.
  virtual void SetPosition(Entity entity, glm::vec3 position) = 0;
};

// One frame's worth of travel.
struct Move {
  Entity entity = Entity::kNone;
  glm::vec3 destination = {0, 0, 0};
  // How near is near enough, in world units.
  float range = 0;
  // World units a second.
  float speed = 1;
  // 0 when the journey starts, which asks only whether the entity is there already.
  Time elapsed = {};
};

enum class MoveStatus : uint8_t { kMoving, kArrived, kBlocked };

// Moves in a straight line, and stops at the edge of the range. Is blocked if the entity is gone or
// a position is not finite.
MoveStatus MoveStraight(World& world, const Move& move);

// How agents get to their targets. Override it to use the game's own navigation.
//
// Like every class that games derive from, it defines its virtual functions inline. Otherwise its
// type information would have to come from the library, which is built without any.
class Mover {
 public:
  virtual ~Mover() = default;

  // Called every frame of a journey, with the destination as it is now.
  virtual MoveStatus Step(World& world, const Move& move) { return MoveStraight(world, move); }
  // Called when a journey is given up before it arrived.
  virtual void Halt(World& /*world*/, Entity /*entity*/) {}
};

}  // namespace goap

#endif  // GOAP_WORLD_H_
