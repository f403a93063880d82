#ifndef GOAP_SURROUNDINGS_H_
#define GOAP_SURROUNDINGS_H_

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "goap/domain.h"
#include "goap/entity.h"
#include "goap/object.h"

namespace goap {

// Where one action is done, and what getting there costs.
struct Site {
  // `kNone` for wherever the agent is. One that the domain lacks is a kind of place without facts.
  KindId kind = KindId::kNone;
  // For each unit of the way, unless the goal minimizes time.
  double travel_cost = 1;
  // How near is near enough. It shortens the first walk. The others go from object to object.
  double range = 0;
};

// The object at which an action was last done, for another that is the `same_as` it.
struct LastVisit {
  ActionId action = ActionId::kNone;
  Entity object = Entity::kNone;

  friend bool operator==(const LastVisit&, const LastVisit&) = default;
};

// An agent's place and the objects around it, as a search asks about them. It asks for the nearest
// first, and for more only while a farther one could make a plan cheaper. Use an `ObjectList`, or
// derive from this. Agents get theirs from `AddTargets`.
class Surroundings {
 public:
  virtual ~Surroundings() = default;

  // Replaces `found` with the `count` objects of the kind that are nearest to the center in a
  // straight line, nearest first. Fewer means that there are no more.
  virtual void Nearest(KindId kind, const Point& center, size_t count,
                       std::vector<Object>& found) const = 0;
  // Nothing if there is no such entity. One of none of the domain's kinds has `KindId::kNone`.
  virtual std::optional<Object> Find(Entity entity) const = 0;

  // The length of the way that ends within `range` of `to`, or nothing if there is none. Less than
  // the straight way counts as that. It is asked only once the straight way makes a step look best.
  virtual std::optional<double> PathLength(const Point& /*from*/, const Point& /*to*/,
                                           double /*range*/) const {
    return 0;
  }
  virtual bool Allows(ActionId /*action*/, Entity /*object*/) const { return true; }
  virtual Site SiteOf(const Domain& domain, ActionId action) const {
    return {domain.action(action).at, domain.travel_cost()};
  }

  Point position = {};
  // Units a second.
  double speed = 1;
  std::vector<LastVisit> visits = {};
};

// Surroundings that are a plain list, on open ground. Each question looks through all of it.
class ObjectList final : public Surroundings {
 public:
  explicit ObjectList(const Point& start = {}) { position = start; }

  void Nearest(KindId kind, const Point& center, size_t count,
               std::vector<Object>& found) const override;
  std::optional<Object> Find(Entity entity) const override;

  // Each needs an entity of its own, and a finite position. Of two that are equally near, the
  // earlier comes first.
  std::vector<Object> objects = {};
};

}  // namespace goap

#endif  // GOAP_SURROUNDINGS_H_
