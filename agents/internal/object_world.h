#ifndef GOAP_AGENTS_INTERNAL_OBJECT_WORLD_H_
#define GOAP_AGENTS_INTERNAL_OBJECT_WORLD_H_

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "goap/object.h"
#include "goap/surroundings.h"
#include "goap/world.h"
#include "worldstate/internal/scalar.h"

namespace goap::internal::inline agents {

// What a plan is going to do to an object, which others then count on.
struct Promise {
  Entity object = Entity::kNone;
  // `kNone` if it takes one of the object's places. The count of a kind, if it turns or removes it.
  FactId fact = FactId::kNone;
  // What it adds to a number, or else the value that it sets.
  Scalar change = kZero;

  friend bool operator==(const Promise&, const Promise&) = default;
};

// The objects of a game as the agents of one type get at them, in terms of that type's domain.
// `AddTargets` makes one. Any thread may ask it while nothing changes, and the calls that change
// something are made as writes to a shared object are applied.
class ObjectWorld {
 public:
  // Its own promises and reservations are not held against it.
  struct Asker {
    Entity entity = Entity::kNone;
    const World* world = nullptr;
    glm::vec3 position = {0, 0, 0};
  };
  enum class Promises : bool { kIgnored, kCounted };

  virtual ~ObjectWorld() = default;

  // An action that has a rule but no `at` gets a kind of its own, after the domain's.
  virtual Site SiteOf(ActionId action) const = 0;
  // Whether it finds the targets. Otherwise the action's check gives the only one.
  virtual bool Finds(ActionId action) const = 0;
  virtual bool Reserves(ActionId action) const = 0;
  // Whether any plan can have something to promise.
  virtual bool takes_promises() const = 0;

  // As those of `Surroundings`. An object that another is going to turn or remove is left out of
  // the nearest, and is found without a kind.
  virtual void Nearest(const Asker& asker, KindId kind, glm::vec3 center, size_t count,
                       std::vector<Object>& found) const = 0;
  virtual std::optional<Object> Find(const Asker& asker, Entity entity,
                                     Promises promises) const = 0;
  virtual std::optional<double> PathLength(const Asker& asker, glm::vec3 from, glm::vec3 to,
                                           float range) const = 0;
  // An asker without a world may be anywhere.
  virtual bool Allows(const Asker& asker, ActionId action, Entity entity) const = 0;

  // Makes the object what the state has in view.
  virtual void Store(const Object& object, const State& view) const = 0;
  // The owner only tells one list of promises from another.
  virtual void Publish(const void* owner, Entity holder,
                       std::span<const Promise> promises) const = 0;
  virtual void Withdraw(const void* owner, std::span<const Promise> promises) const = 0;
  // Ends the holder's reservations that have outlasted their steps, or all of them.
  enum class Reserved : bool { kKept, kAll };
  virtual void Release(Entity holder, Reserved which) const = 0;
};

// Only the coordinates that count.
Point ToPoint(glm::vec3 position, Axes axes);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_INTERNAL_OBJECT_WORLD_H_
