#include "agents/src/data/tally_uses.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <set>
#include <tuple>

#include "actions/internal/domain_data.h"
#include "worldstate/internal/normal_form.h"
#include "worldstate/internal/packing.h"
#include "worldstate/internal/state_box.h"

namespace goap::internal::inline agents {

TallyUses::TallyUses(const Schema& schema)
    : floors_(schema.fact_count(), std::numeric_limits<int64_t>::min()) {
  for (const Field& field : Packing::Fields(schema)) tallies_.push_back(field.type == Type::kWhole);
}

void TallyUses::StrikeReads(Code code) {
  for (const Node& node : code) {
    if (node.op == Op::kFact || node.op == Op::kOld) Strike(static_cast<FactId>(node.bits));
  }
}

void TallyUses::StrikeReads(std::span<const Expr> conditions) {
  for (const Expr& condition : conditions) StrikeReads(Postfix::Nodes(condition));
}

void TallyUses::ReadConditions(std::span<const Expr> conditions) {
  for (const Code condition : Conjuncts(conditions)) {
    const std::optional<Comparison> test = AsComparison(condition);
    const Scalar bound = test && IsConstant(test->other) && !Has(test->other, Op::kInput)
                             ? EvaluateConstant(test->other)
                             : kUndefined;
    if (!bound.has_value() || !(std::abs(bound.real()) < static_cast<double>(kMostRebased))) {
      StrikeReads(condition);
      continue;
    }
    int64_t& floor = floors_[Index(test->fact)];
    floor = std::max(floor, static_cast<int64_t>(bound.real()) + 1);
  }
}

// Accepts `base` and `base + amount`, where the base is the fact as `read` reads it.
bool TallyUses::ReadGain(Code code, Op read, FactId fact) {
  if (code.back().op == read && code.back().bits == Index(fact)) return true;
  const std::optional<Increment> gain = AsIncrement(code, fact, read);
  if (!gain || gain->op != Op::kAdd || code.back().type != Type::kWhole) return false;
  StrikeReads(gain->amount);
  gains_.emplace_back(fact, gain->amount);
  return true;
}

void TallyUses::ReadEffects(std::span<const Effect> effects) {
  for (const Effect& effect : effects) {
    if (ReadGain(Postfix::Nodes(effect.value), Op::kFact, effect.fact)) continue;
    Strike(effect.fact);
    StrikeReads(Postfix::Nodes(effect.value));
  }
}

void TallyUses::ReadWants(std::span<const Expr> wants) {
  for (const Expr& want : wants) {
    const std::optional<Comparison> least = AsComparison(Postfix::Nodes(want));
    if (!least || (least->op != Op::kGreater && least->op != Op::kGreaterEqual) ||
        !ReadGain(least->other, Op::kOld, least->fact)) {
      StrikeReads(Postfix::Nodes(want));
    }
  }
}

std::vector<RebasedFact> FindRebasedFacts(const PreparedGoal& goal, Foresight foresight) {
  if (goal.actions().size() <= 1) return {};
  const Domain& domain = goal.domain();
  TallyUses uses(domain.schema());
  uses.ReadWants(goal.wants());
  for (const ActionId action : goal.actions()) {
    uses.ReadConditions(PlannedNeeds(domain, action));
    if (foresight == Foresight::kTimers)
      uses.StrikeReads(Postfix::Nodes(domain.action(action).duration));
    uses.StrikeReads(Postfix::Nodes(domain.action(action).cost));
    uses.ReadEffects(PlannedEffects(domain, action));
  }
  for (uint32_t i = 0; foresight == Foresight::kTimers && i < domain.timer_count(); ++i) {
    const Timer& timer = domain.timer(TimerId{i});
    uses.ReadConditions(timer.when);
    uses.StrikeReads(Postfix::Nodes(timer.every));
    uses.ReadEffects(timer.effects);
  }
  std::set<FactId> facts(goal.facts().begin(), goal.facts().end());
  for (const auto& [fact, amount] : uses.gains()) {
    facts.insert(fact);
    // Whether a loss fits depends on how much there is.
    const Interval bounds = Enclose(amount, domain.schema());
    if (IsLess(bounds.low, kZero)) uses.Strike(fact);
  }
  std::erase_if(facts, [&](FactId fact) {
    const Field& field = Packing::Fields(domain.schema())[Index(fact)];
    return !uses.is_tally(fact) || field.min != 0 ||
           field.max != std::numeric_limits<int64_t>::max();
  });
  std::vector<RebasedFact> rebased;
  rebased.reserve(facts.size());
  for (const FactId fact : facts) rebased.push_back({fact, std::max<int64_t>(uses.floor(fact), 0)});
  return rebased;
}

void Rebase(std::span<const RebasedFact> facts, State& start, State& old) {
  for (const auto& [fact, floor] : facts) {
    const int64_t now = ValueOf(start, fact).bits;
    const int64_t then = ValueOf(old, fact).bits;
    const int64_t excess = std::min(now, then) - floor;
    if (std::max(now, then) > kMostRebased || excess <= 0) continue;
    std::ignore = start.Set(fact, now - excess);
    std::ignore = old.Set(fact, then - excess);
  }
}

}  // namespace goap::internal::inline agents
