#include "goap/object.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>

#include "actions/internal/domain_data.h"
#include "actions/internal/object_view.h"
#include "worldstate/internal/packing.h"

namespace goap {
namespace internal::inline actions {

void ClearView(const Domain& domain, State& state) {
  for (const ObjectKind& kind : DomainData::Of(domain).kinds.items) {
    Store(kind.count, kZero, state);
    for (const FactId fact : kind.facts) Store(fact, ValueOf(domain.start(), fact), state);
  }
}

void BringIntoView(const Domain& domain, KindId kind, const std::optional<State>& facts,
                   State& state) {
  ClearView(domain, state);
  if (Index(kind) >= domain.kind_count()) return;
  Store(domain.kind(kind).count, Scalar::Whole(1), state);
  if (!facts) return;
  for (const FactId fact : domain.kind(kind).facts) Store(fact, ValueOf(*facts, fact), state);
}

KindId KindInView(const Domain& domain, const State& state) {
  for (uint32_t i = 0; i < domain.kind_count(); ++i) {
    if (ValueOf(state, domain.kind(KindId{i}).count) != kZero) return KindId{i};
  }
  return KindId::kNone;
}

bool ChangesObject(const Domain& domain, ActionId action) {
  const auto changes = [&](std::span<const Effect> effects) {
    return std::ranges::any_of(effects, [&](const Effect& effect) {
      return domain.schema()[effect.fact].kind != KindId::kNone;
    });
  };
  return changes(AppliedEffects(domain, action)) ||
         std::ranges::any_of(domain.action(action).outcomes, changes, &Outcome::effects);
}

}  // namespace internal::inline actions

double StraightDistance(const Point& a, const Point& b) {
  const Point way = {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
  return std::sqrt(way[0] * way[0] + way[1] * way[1] + way[2] * way[2]);
}

std::optional<double> ApplyAt(const Domain& domain, ActionId action, State& state, Object& object) {
  if (Index(action) >= domain.action_count() || domain.action(action).at == KindId::kNone) {
    return domain.Apply(action, state);
  }
  State after = state;
  internal::BringIntoView(domain, object, after);
  const std::optional<double> cost = domain.Apply(action, after);
  if (!cost) return std::nullopt;
  if (object.promised) {
    State promised = state;
    internal::BringIntoView(domain, object.kind, object.promised, promised);
    if (!domain.Apply(action, promised)) return std::nullopt;
    object.promised = std::move(promised);
  }
  object.kind = internal::KindInView(domain, after);
  object.facts = after;
  internal::ClearView(domain, after);
  state = std::move(after);
  return cost;
}

}  // namespace goap
