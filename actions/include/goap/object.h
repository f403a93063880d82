#ifndef GOAP_OBJECT_H_
#define GOAP_OBJECT_H_

#include <array>
#include <optional>

#include "goap/domain.h"
#include "goap/entity.h"
#include "goap/state.h"

namespace goap {

// A place, with 0 for a coordinate that does not count.
using Point = std::array<double, 3>;

double StraightDistance(const Point& a, const Point& b);

// A thing in the world, at which actions are done.
struct Object {
  Entity entity = Entity::kNone;
  // `kNone` once it has been removed.
  KindId kind = KindId::kNone;
  Point position = {};
  // A state of the domain, of which only the kind's facts count. Without one they are at their
  // starts.
  std::optional<State> facts = {};
  // The same once others have done what they plan to. A step must be possible both ways.
  std::optional<State> promised = {};
};

// As `Domain::Apply`, for an action at that object, which it may change too. The cost is without
// the walk.
std::optional<double> ApplyAt(const Domain& domain, ActionId action, State& state, Object& object);

}  // namespace goap

#endif  // GOAP_OBJECT_H_
