#include "actions/src/completion.h"

#include <algorithm>
#include <iterator>
#include <limits>
#include <optional>
#include <utility>

#include "actions/internal/turns.h"
#include "worldstate/internal/monotonicity.h"
#include "worldstate/internal/normal_form.h"

namespace goap::internal::inline actions {
namespace {

// Both lists in one, or nothing if there is no more to add.
template <typename T>
std::vector<T> Joined(const std::vector<T>& list, const std::vector<T>& more) {
  if (more.empty()) return {};
  std::vector<T> both = list;
  both.insert(both.end(), more.begin(), more.end());
  return both;
}

// An effect that cannot raise its fact needs no cap, and keeps its closed forms.
void ApplyCaps(const Schema& schema, std::vector<Effect>& effects) {
  for (Effect& effect : effects) {
    const Fact& fact = schema[effect.fact];
    if (fact.type() == Type::kBig) effect.value = AsBig(std::move(effect.value));
    if (fact.cap && DeltaOf(effect, schema).rise > 0) effect = AsStored(std::move(effect), schema);
  }
}

// The library itself keeps the mood and the flag for time away.
std::vector<Effect> WithReset(const DomainData& domain, const Action& action) {
  std::vector<bool> stays(domain.schema.fact_count());
  for (const FactId fact : action.reset->keep) stays[Index(fact)] = true;
  for (const auto* list : {&action.effects, &action.expects}) {
    for (const Effect& effect : *list) stays[Index(effect.fact)] = true;
  }
  std::vector<Effect> effects = action.effects;
  for (uint32_t i = 0; i < stays.size(); ++i) {
    const Fact& fact = domain.schema[FactId{i}];
    const bool is_mood = !domain.moods.items.empty() && fact.name == kMoodFact;
    const bool is_own = fact.kind == KindId::kNone;
    if (stays[i] || is_mood || !is_own || FactId{i} == domain.away.flag.id()) continue;
    effects.push_back({FactId{i}, fact.start});
  }
  return effects;
}

// What is paid from a stock reads as `gold >= price`, in which the planner knows a currency.
Expr IsAboveMin(const Effect& effect, const Fact& fact) {
  const std::optional<Increment> increment = AsIncrement(effect);
  if (!increment || increment->op != Op::kSubtract || Scalar::From(fact.min).big() != 0) {
    return effect.value >= fact.min;
  }
  return Expr::Fact(effect.fact, fact.type()) >= Postfix::From(increment->amount);
}

// That its effects take no number out of its range.
std::vector<Expr> RangeConditions(const DomainData& domain, const Action& action) {
  std::vector<Expr> conditions;
  for (const Effect& effect : action.effects) {
    const Fact& fact = domain.schema[effect.fact];
    if (!IsNumber(fact.type()) || fact.clamp) continue;
    const Delta delta = DeltaOf(effect, domain.schema);
    if (delta.fall > 0) conditions.push_back(IsAboveMin(effect, fact));
    const bool has_max =
        Scalar::From(fact.max).real() <
        (fact.type() == Type::kWhole ? 0x1p63 : std::numeric_limits<double>::max());
    if (delta.rise > 0 && has_max) conditions.push_back(effect.value <= fact.max);
  }
  return conditions;
}

Whole CountOf(const DomainData& domain, KindId kind) {
  return Whole(domain.kinds.items[Index(kind)].count);
}

// What an action at an object needs besides its `needs`.
std::vector<Expr> ObjectNeeds(const DomainData& domain, const Action& action) {
  std::vector<Expr> needs = {CountOf(domain, action.at) >= 1};
  if (action.same_as != ActionId::kNone) {
    needs.emplace_back(Flag(domain.done_flags.at(action.same_as)));
  }
  // Its effects on an object that starts anew do not land, but have to be possible.
  if (action.becomes == action.at) {
    std::ranges::copy(RangeConditions(domain, action), std::back_inserter(needs));
  }
  return needs;
}

void AddObjectEffects(const DomainData& domain, ActionId id, std::vector<Effect>& effects) {
  const Action& action = domain.actions.items[Index(id)];
  const auto set = [&](FactId fact, const Value& value) {
    std::erase_if(effects, [&](const Effect& effect) { return effect.fact == fact; });
    effects.push_back({fact, value});
  };
  if (const auto done = domain.done_flags.find(id); done != domain.done_flags.end()) {
    set(done->second, true);
  }
  const bool turns = action.becomes != KindId::kNone;
  if (action.removes || (turns && action.becomes != action.at)) {
    effects.push_back(CountOf(domain, action.at).Subtract(1));
  }
  if (!turns) return;
  if (action.becomes != action.at) effects.push_back(CountOf(domain, action.becomes).Add(1));
  for (const FactId fact : domain.kinds.items[Index(action.becomes)].facts) {
    set(fact, domain.schema[fact].start);
  }
}

Period PeriodOf(const DomainData& domain, const Timer& timer) {
  Period period = {.every = &timer.every};
  if (timer.every.Reads().empty()) period.fixed = period.In(domain.start);
  if (domain.rates.ReadsFlow(timer.every)) period.is_over = IsOver(timer.every);
  return period;
}

}  // namespace

void Complete(DomainData& domain) {
  domain.start = State(domain.schema);
  for (Goal& goal : domain.goals.items) goal = Completed(std::move(goal));
  for (Action& action : domain.actions.items) {
    ApplyCaps(domain.schema, action.effects);
    ApplyCaps(domain.schema, action.expects);
    for (Outcome& outcome : action.outcomes) ApplyCaps(domain.schema, outcome.effects);
    const auto id = static_cast<ActionId>(domain.applied_effects.size());
    std::vector<Effect>& applied = domain.applied_effects.emplace_back();
    std::vector<Expr>& needs =
        domain.combined_needs.emplace_back(Joined(action.needs, action.keep_while));
    if (action.reset) applied = WithReset(domain, action);
    if (action.at != KindId::kNone) {
      if (!action.reset) applied = action.effects;
      AddObjectEffects(domain, id, applied);
      needs = Joined(needs.empty() ? action.needs : needs, ObjectNeeds(domain, action));
    }
    domain.combined_effects.push_back(
        Joined(HasImplicitEffects(action) ? applied : action.effects, action.expects));
    domain.readiness.push_back(
        Joined(needs.empty() ? action.needs : needs, RangeConditions(domain, action)));
  }
  for (Timer& timer : domain.timers.items) {
    ApplyCaps(domain.schema, timer.effects);
    domain.periods.push_back(PeriodOf(domain, timer));
  }
}

}  // namespace goap::internal::inline actions
