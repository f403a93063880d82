#ifndef GOAP_ACTIONS_INTERNAL_OBJECT_VIEW_H_
#define GOAP_ACTIONS_INTERNAL_OBJECT_VIEW_H_

#include <optional>

#include "goap/domain.h"
#include "goap/object.h"
#include "goap/state.h"

// A state has room for the facts of one object, which is then *in view*. An action at an object is
// applied by bringing that into view, applying it as any other, and reading the object back.
namespace goap::internal::inline actions {

// A kind that the domain lacks stands for a place that has no facts, and leaves the view empty.
void BringIntoView(const Domain& domain, KindId kind, const std::optional<State>& facts,
                   State& state);
inline void BringIntoView(const Domain& domain, const Object& object, State& state) {
  BringIntoView(domain, object.kind, object.facts, state);
}
void ClearView(const Domain& domain, State& state);

// `kNone` if there is no object, as after it was removed.
KindId KindInView(const Domain& domain, const State& state);

// Whether a step of the action may change, turn or remove its object.
bool ChangesObject(const Domain& domain, ActionId action);

}  // namespace goap::internal::inline actions

#endif  // GOAP_ACTIONS_INTERNAL_OBJECT_VIEW_H_
