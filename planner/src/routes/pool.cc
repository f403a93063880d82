#include "planner/src/routes/pool.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "actions/internal/domain_data.h"
#include "actions/internal/object_view.h"
#include "worldstate/internal/reachability.h"

namespace goap::internal::inline planner {
namespace {

// Whether steps only ever take from the fact.
bool IsStock(const Domain& domain, FactId fact) {
  Directions directions = 0;
  for (uint32_t i = 0; i < domain.action_count(); ++i) {
    for (const Effect& effect : domain.action(ActionId{i}).effects) {
      if (effect.fact == fact) directions |= DeltaOf(effect, domain.schema()).directions();
    }
  }
  return directions == kDown && IsNumber(domain.schema()[fact].type());
}

}  // namespace

void PoolObjects(const Domain& domain, const Surroundings& surroundings, size_t most_pooled,
                 State& state, Work& work) {
  ClearView(domain, state);
  std::vector<Object> found;
  for (uint32_t i = 0; i < domain.kind_count(); ++i) {
    const ObjectKind& kind = domain.kind(KindId{i});
    surroundings.Nearest(KindId{i}, surroundings.position, most_pooled, found);
    work.used += 500 + 150 * std::ssize(found);
    if (found.empty()) continue;
    const auto most = [&](FactId fact) { return Bound(FieldOf(state, fact), /*upper=*/true); };
    const bool has_more = found.size() == most_pooled;
    Store(kind.count, has_more ? most(kind.count) : Scalar::Whole(std::ssize(found)), state);
    for (const FactId fact : kind.facts) {
      const auto value_of = [&](const Object& object) {
        return ValueOf(object.facts ? *object.facts : domain.start(), fact);
      };
      Scalar value = value_of(found.front());
      if (IsStock(domain, fact)) {
        for (const Object& object : std::span(found).subspan(1)) {
          value = Compute(Op::kAdd, value, value_of(object));
        }
      }
      Store(fact, Fit(FieldOf(state, fact), value).value_or(most(fact)), state);
    }
  }
  for (const auto& [action, flag] : DomainData::Of(domain).done_flags) {
    const auto visit = std::ranges::find(surroundings.visits, action, &LastVisit::action);
    const bool is_known = visit != surroundings.visits.end() &&
                          surroundings.Find(visit->object).value_or(Object()).kind != KindId::kNone;
    Store(flag, Scalar::Whole(is_known ? 1 : 0), state);
  }
}

bool IsOutOfReach(const RouteTask& task, const State& start, const State& old, const Goal& goal,
                  Work& work) {
  constexpr int64_t kMostSteps = 20'000;
  const Domain& domain = task.domain();
  const Surroundings& surroundings = task.surroundings();
  StateBox box(start);
  std::vector<Object> found;
  for (uint32_t i = 0; i < domain.kind_count(); ++i) {
    const ObjectKind& kind = domain.kind(KindId{i});
    surroundings.Nearest(KindId{i}, surroundings.position, 1, found);
    box[kind.count] = {kZero, Scalar::Whole(found.empty() ? 0 : 1)};
    for (const FactId fact : kind.facts) box[fact] = RangeOf(FieldOf(start, fact));
  }
  Reachability reach;
  reach.Start(domain.schema(), box, StateBox(old));
  for (const RouteOperator& op : task.operators()) {
    AddTransitions(domain, task.action(op), ForesightOf(goal), reach);
  }
  AddTimeTransitions(domain, ForesightOf(goal), reach);
  work.used += 2000 + 300 * std::ssize(task.operators());
  return reach.Finish(kMostSteps) && !reach.MayHold(goal.wants);
}

}  // namespace goap::internal::inline planner
