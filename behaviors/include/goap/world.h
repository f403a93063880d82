#ifndef GOAP_WORLD_H_
#define GOAP_WORLD_H_

#include <cstdint>
#include <optional>
#include <string_view>
#include <variant>

#include "glm/vec3.hpp"
#include "goap/entity.h"
#include "goap/game_time.h"

namespace goap {

// What a step acts on: nothing, an entity wherever it goes, or a fixed point.
using Target = std::variant<std::monostate, Entity, glm::vec3>;

// The coordinates that count in a distance, and that travel changes.
enum class Axes : uint8_t {
  kXYZ,
  kXZ,  // On the ground, whatever the height.
  kXY,  // For 2D games, whatever the layer.
};

// The way from one point to another, with 0 for the coordinate that does not count. It is in double
// precision, so that its length cannot overflow.
glm::dvec3 Offset(glm::vec3 from, glm::vec3 to, Axes axes);

// Forgives the rounding of coordinates, so that whoever has moved to the edge of a range is in it.
bool IsWithin(glm::vec3 from, glm::vec3 to, double range, Axes axes);

// Where the game's entities are. Only positions are required.
class World {
 public:
  virtual ~World() = default;

  // Nothing if the entity no longer exists.
  virtual std::optional<glm::vec3> Position(Entity entity) const = 0;
  // Called by the default mover.
  virtual void SetPosition(Entity entity, glm::vec3 position) = 0;

  virtual Axes axes() const { return Axes::kXYZ; }
  // Where the entity belongs: what it wanders around, is leashed to and returns to.
  virtual std::optional<glm::vec3> SpawnPoint(Entity /*entity*/) const { return std::nullopt; }
  // The direction in which it looks, of any length. An entity without one turns in no time.
  virtual std::optional<glm::vec3> Facing(Entity /*entity*/) const { return std::nullopt; }
  // Called by the default mover and by attacks, with a direction of length 1.
  virtual void SetFacing(Entity /*entity*/, glm::vec3 /*direction*/) {}
  // Starts a named activity, such as an animation. An empty name ends it.
  virtual void Play(Entity /*entity*/, std::string_view /*activity*/) {}
};

// How an agent travels, until a behavior says otherwise.
struct Gait {
  bool running = false;
  // World units a second. 0 stands for the speed of the agent's type, doubled when running.
  float speed = 0;

  friend bool operator==(const Gait&, const Gait&) = default;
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
  Axes axes = Axes::kXYZ;
  // The gait, for the game's animations.
  bool running = false;
};

enum class MoveStatus : uint8_t { kMoving, kArrived, kBlocked };

// Moves in a straight line, facing forward, and stops at the edge of the range. Is blocked if the
// entity is gone or a position is not finite.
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
  // That point or one near it, if the entity can get there. Random destinations go through it.
  virtual std::optional<glm::vec3> Reachable(World& /*world*/, Entity /*entity*/, glm::vec3 point) {
    return point;
  }
};

}  // namespace goap

#endif  // GOAP_WORLD_H_
