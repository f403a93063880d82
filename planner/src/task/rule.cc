#include "planner/src/task/rule.h"

#include <optional>
#include <utility>

#include "actions/internal/domain_data.h"
#include "worldstate/internal/interval.h"
#include "worldstate/internal/normal_form.h"
#include "worldstate/internal/packing.h"
#include "worldstate/internal/postfix.h"

namespace goap::internal::inline planner {
namespace {

// An expression of one fact is tabulated if the fact has no more values than this.
constexpr uint64_t kMostEnumerated = 1024;

// The fact, if the code reads exactly one, and only its present value.
std::optional<FactId> SoleFact(Code code) {
  std::optional<FactId> sole;
  for (const Node& node : code) {
    if (node.op == Op::kOld) return std::nullopt;
    if (node.op != Op::kFact) continue;
    if (sole && Index(*sole) != node.bits) return std::nullopt;
    sole = static_cast<FactId>(node.bits);
  }
  return sole;
}

bool CanEnumerate(const Field& field) {
  return field.type < Type::kReal && Top(field) < kMostEnumerated;
}

// Calls `visit(bits, result)` for each value of the only fact that `code` reads.
template <typename Visit>
void Enumerate(Code code, Field field, Visit visit) {
  field.word = 0;
  field.shift = 0;
  absl::InlinedVector<Node, 8> local(code.begin(), code.end());
  for (Node& node : local) {
    if (node.op == Op::kFact) node.bits = 0;
  }
  for (uint64_t bits = 0; bits <= Top(field); ++bits) {
    visit(bits, Evaluate({local.data(), local.size()}, &field, &bits, nullptr));
  }
}

// The values of a whole fact for which `fact op constant` holds.
ValueSet Solve(const Field& field, Op op, Scalar constant) {
  ValueSet allowed;
  const auto allow = [&](Op comparison) {
    if (const std::optional<Interval> part = Restrict(RangeOf(field), comparison, constant)) {
      allowed.Append({*Encode(field, part->low), *Encode(field, part->high)});
    }
  };
  if (op == Op::kNotEqual) allow(Op::kLess);
  allow(op == Op::kNotEqual ? Op::kGreater : op);
  return allowed;
}

// Unlike enumeration, it takes no longer for a choice of many options.
ValueSet OptionsAllowed(const OptionTest& test, const Field& field) {
  const uint64_t bits = *Encode(field, test.option);
  if (test.equal) return ValueSet({bits, bits});
  ValueSet others;
  if (bits > 0) others.Append({0, bits - 1});
  if (bits < Top(field)) others.Append({bits + 1, Top(field)});
  return others;
}

// Fills in a change that adds a constant to a whole fact. Returns whether it can ever apply.
bool MakeAddition(const Field& field, int64_t amount, bool negated, Change& change) {
  const bool down = (amount < 0) != negated;
  const uint64_t size = amount < 0 ? -static_cast<uint64_t>(amount) : amount;
  if (size > Top(field)) {
    change.kind = Change::Kind::kSet;
    change.bits = down ? 0 : Top(field);
    return field.clamp;
  }
  change.kind = field.clamp ? Change::Kind::kClamped : Change::Kind::kAdd;
  change.bits = down ? -size : size;
  change.domain = down ? Range{size, Top(field)} : Range{0, Top(field) - size};
  return true;
}

}  // namespace

const Test* Rule::FindTest(FactId fact) const {
  const auto found = std::ranges::find(tests, fact, &Test::fact);
  return found == tests.end() ? nullptr : &*found;
}

const Change* Rule::FindChange(FactId fact) const {
  const auto found = std::ranges::find(changes, fact, &Change::fact);
  return found == changes.end() ? nullptr : &*found;
}

void Rule::Require(FactId fact, const ValueSet& allowed) {
  auto test = std::ranges::find(tests, fact, &Test::fact);
  if (test == tests.end()) {
    test = tests.insert(test, {fact, allowed});
  } else {
    test->allowed = test->allowed.Intersection(allowed);
  }
  impossible = impossible || test->allowed.empty();
}

Rules::Rules(Domain domain)
    : domain_(std::move(domain)),
      rules_(domain_.action_count()),
      writers_(domain_.schema().fact_count()) {
  for (uint32_t i = 0; i < rules_.size(); ++i) {
    const ActionId id{i};
    Rule& rule = rules_[i];
    for (const Code need : Conjuncts(PlannedNeeds(domain_, id))) AddCondition(need, rule);
    for (const Effect& effect : PlannedEffects(domain_, id)) AddEffect(effect, rule);
    const Code cost = Postfix::Nodes(domain_.action(id).cost);
    if (IsConstant(cost)) {
      rule.cost = EvaluateConstant(cost).real();
    } else {
      rule.cost = std::max(Enclose(cost, domain_.schema()).low.real(), 0.0);
      rule.variable_cost = cost;
    }
  }
  FindCounters();
  for (uint32_t i = 0; i < rules_.size(); ++i) {
    if (rules_[i].impossible) continue;
    for (const Outcome& outcome : domain_.action(ActionId{i}).outcomes)
      AddOutcome(outcome, rules_[i]);
    for (const Change& change : rules_[i].changes) {
      writers_[Index(change.fact)].push_back(ActionId{i});
    }
  }
}

Rule Rules::CompileGoal(const Goal& goal) const {
  Rule rule;
  rule.foresight = ForesightOf(goal);
  for (const Code want : Conjuncts(goal.wants)) AddCondition(want, rule);
  return rule;
}

void Rules::AddCondition(Code condition, Rule& rule) const {
  if (IsConstant(condition)) {
    rule.impossible = rule.impossible || !EvaluateConstant(condition).is_true();
    return;
  }
  if (const std::optional<FactId> fact = SoleFact(condition)) {
    const Field& field = Packing::Fields(domain_.schema())[Index(*fact)];
    const std::optional<Comparison> comparison = AsComparison(condition);
    if (field.type == Type::kWhole && comparison && IsConstant(comparison->other)) {
      rule.Require(*fact, Solve(field, comparison->op, EvaluateConstant(comparison->other)));
      return;
    }
    if (const std::optional<OptionTest> test = AsOptionTest(condition)) {
      rule.Require(*fact, OptionsAllowed(*test, field));
      return;
    }
    if (CanEnumerate(field)) {
      ValueSet allowed;
      Enumerate(condition, field, [&](uint64_t bits, Scalar result) {
        if (result.is_true()) allowed.Append({bits, bits});
      });
      rule.Require(*fact, allowed);
      return;
    }
  }
  rule.impossible = rule.impossible || Enclose(condition, domain_.schema()).never_holds();
  rule.formulas.push_back(
      {condition, DependencesOf(condition, kUp, domain_.schema(), Overflow::kCounts)});
}

void Rules::AddEffect(const Effect& effect, Rule& rule) const {
  const Field& field = Packing::Fields(domain_.schema())[Index(effect.fact)];
  const Code code = Postfix::Nodes(effect.value);
  const std::optional<Increment> increment = AsIncrement(effect);
  Change& change = rule.changes.emplace_back(
      Change{.fact = effect.fact, .code = code, .delta = DeltaOf(effect, domain_.schema())});
  if (IsConstant(code) && field.type != Type::kBig) {
    const std::optional<uint64_t> bits = Encode(field, EvaluateConstant(code));
    change.kind = Change::Kind::kSet;
    change.bits = bits.value_or(0);
    rule.impossible = rule.impossible || !bits;
  } else if (field.type == Type::kWhole && increment && IsConstant(increment->amount) &&
             EvaluateConstant(increment->amount).kind() == Scalar::Kind::kWhole) {
    const int64_t amount = EvaluateConstant(increment->amount).bits;
    if (!MakeAddition(field, amount, increment->op == Op::kSubtract, change))
      rule.impossible = true;
  } else if (CanEnumerate(field) && SoleFact(code) == effect.fact) {
    ValueSet allowed;
    change.kind = Change::Kind::kMap;
    Enumerate(code, field, [&](uint64_t bits, Scalar result) {
      const std::optional<uint64_t> next = Encode(field, result);
      change.map.push_back(next.value_or(0));
      if (next) allowed.Append({bits, bits});
    });
    rule.Require(effect.fact, allowed);
  } else {
    change.may_fail = Stored(field, Enclose(code, domain_.schema())).may_fail();
  }
}

void Rules::AddOutcome(const Outcome& outcome, Rule& rule) const {
  for (const Effect& effect : outcome.effects) {
    auto change = std::ranges::find(rule.changes, effect.fact, &Change::fact);
    if (change == rule.changes.end()) {
      change =
          rule.changes.insert(change, {.fact = effect.fact, .code = Postfix::Nodes(effect.value)});
    }
    const Delta delta = DeltaOf(effect, domain_.schema());
    change->kind = Change::Kind::kGeneral;
    change->delta = {change->delta.rise + delta.rise, change->delta.fall + delta.fall};
    change->draws.insert(change->draws.end(),
                         {Postfix::Nodes(outcome.chance), Postfix::Nodes(effect.value)});
  }
}

void Rules::FindCounters() {
  constexpr double kModestGain = 0.5 * static_cast<double>(kCounterHeadroom) / kMostExpansions;
  for (const Field& field : Packing::Fields(domain_.schema())) {
    counters_.push_back(field.type == Type::kWhole && Top(field) >= 2 * kCounterHeadroom);
  }
  for (const Rule& rule : rules_) {
    for (const Change& change : rule.changes) {
      const bool modest = change.kind == Change::Kind::kSet ? change.bits < kCounterHeadroom
                                                            : change.delta.rise <= kModestGain;
      if (!modest) counters_[Index(change.fact)] = false;
    }
  }
  // Only now is it known which of the tests that keep additions in range can be set apart.
  for (Rule& rule : rules_) {
    for (const Change& change : rule.changes) {
      if (change.kind != Change::Kind::kAdd) continue;
      if (is_counter(change.fact) && change.domain.low == 0) {
        rule.overflow_tests.push_back({change.fact, ValueSet(change.domain)});
      } else {
        rule.Require(change.fact, ValueSet(change.domain));
      }
    }
  }
}

}  // namespace goap::internal::inline planner
