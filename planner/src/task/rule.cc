#include "planner/src/task/rule.h"

#include <limits>
#include <utility>

#include "actions/internal/domain_data.h"
#include "worldstate/internal/packing.h"
#include "worldstate/internal/postfix.h"

namespace goap::internal::inline planner {
namespace {

// An expression of one fact is tabulated if the fact has no more values than this.
constexpr uint64_t kMostEnumerated = 1024;

constexpr double kLargest = std::numeric_limits<double>::max();

Scalar EvaluateConstant(Code code) { return Evaluate(code, nullptr, nullptr, nullptr); }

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
  return field.type != Type::kReal && Top(field) < kMostEnumerated;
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
  const auto holds = [&](Op test, uint64_t bits) {
    return Compute(test, Decode(field, bits), constant).is_true();
  };
  // The comparison is the same throughout each of three stretches: below, at and above.
  ValueSet allowed;
  uint64_t low = 0;
  for (const Op stretch : {Op::kLess, Op::kEqual, Op::kGreater}) {
    if (!holds(stretch, low)) continue;
    uint64_t last = low;
    for (uint64_t high = Top(field); last < high;) {
      const uint64_t middle = high - (high - last) / 2;
      if (holds(stretch, middle)) {
        last = middle;
      } else {
        high = middle - 1;
      }
    }
    if (holds(op, low)) allowed.Append({low, last});
    if (last == Top(field)) break;
    low = last + 1;
  }
  return allowed;
}

// For `choice == option` or `choice != option`, however many options there are.
std::optional<ValueSet> OptionsAllowed(Code condition, const Field& field) {
  if (field.type != Type::kChoice || condition.size() != 3) return std::nullopt;
  const Node& option = condition[condition[0].op == Op::kConstant ? 0 : 1];
  if (option.op != Op::kConstant) return std::nullopt;
  const uint64_t bits = *Encode(field, ConstantOf(option));
  if (condition.back().op == Op::kEqual) return ValueSet({bits, bits});
  ValueSet others;
  if (bits > 0) others.Append({0, bits - 1});
  if (bits < Top(field)) others.Append({bits + 1, Top(field)});
  return others;
}

// The amount, if the effect is `fact += amount` or `fact -= amount`.
struct Increment {
  Code amount;
  bool negated;
};
std::optional<Increment> AsIncrement(const Effect& effect) {
  const Code code = Postfix::Nodes(effect.value);
  const Op op = code.back().op;
  if (op != Op::kAdd && op != Op::kSubtract) return std::nullopt;
  if (IsFact(Left(code), effect.fact)) return Increment{Right(code), op == Op::kSubtract};
  if (op == Op::kAdd && IsFact(Right(code), effect.fact)) return Increment{Left(code), false};
  return std::nullopt;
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

std::optional<Comparison> AsComparison(Code condition) {
  Op op = condition.back().op;
  if (!IsComparison(op)) return std::nullopt;
  Code fact = Left(condition);
  Code other = Right(condition);
  if (fact.back().op != Op::kFact) {
    std::swap(fact, other);
    op = op == Op::kLess           ? Op::kGreater
         : op == Op::kLessEqual    ? Op::kGreaterEqual
         : op == Op::kGreater      ? Op::kLess
         : op == Op::kGreaterEqual ? Op::kLessEqual
                                   : op;
  }
  if (fact.back().op != Op::kFact || !IsNumber(fact.back().type)) return std::nullopt;
  return Comparison{static_cast<FactId>(fact.back().bits), op, other};
}

std::vector<Code> Conjuncts(std::span<const Expr> conditions) {
  std::vector<Code> conjuncts;
  conjuncts.reserve(conditions.size());
  for (const Expr& condition : conditions) conjuncts.push_back(Postfix::Nodes(condition));
  for (size_t i = 0; i < conjuncts.size(); ++i) {
    while (conjuncts[i].back().op == Op::kAnd) {
      conjuncts.push_back(Right(conjuncts[i]));
      conjuncts[i] = Left(conjuncts[i]);
    }
  }
  return conjuncts;
}

Rules::Rules(Domain domain)
    : domain_(std::move(domain)),
      ranges_(DeclaredRanges(domain_.schema())),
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
      rule.cost = std::max(Enclose(cost, ranges_).low, 0.0);
      rule.variable_cost = cost;
    }
  }
  FindCounters();
  for (uint32_t i = 0; i < rules_.size(); ++i) {
    if (rules_[i].impossible) continue;
    for (const Change& change : rules_[i].changes) {
      writers_[Index(change.fact)].push_back(ActionId{i});
    }
  }
}

Rule Rules::CompileGoal(std::span<const Expr> wants) const {
  Rule rule;
  for (const Code want : Conjuncts(wants)) AddCondition(want, rule);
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
    if (const std::optional<ValueSet> options = OptionsAllowed(condition, field)) {
      rule.Require(*fact, *options);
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
  rule.impossible = rule.impossible || Enclose(condition, ranges_).high == 0;
  rule.checks.push_back(condition);
}

void Rules::AddEffect(const Effect& effect, Rule& rule) const {
  const Field& field = Packing::Fields(domain_.schema())[Index(effect.fact)];
  const Interval range = ranges_[Index(effect.fact)];
  const Code code = Postfix::Nodes(effect.value);
  const Interval value = Enclose(code, ranges_);
  const std::optional<Increment> increment = AsIncrement(effect);

  Change& change = rule.changes.emplace_back(Change{.fact = effect.fact, .code = code});
  change.gain = {value.low >= range.high ? 0 : -kLargest, value.high <= range.low ? 0 : kLargest};
  if (field.type == Type::kChoice) change.gain = {-kLargest, kLargest};
  if (increment) {
    const Interval amount = Enclose(increment->amount, ranges_);
    change.gain = increment->negated ? Interval{-amount.high, -amount.low} : amount;
  }

  if (IsConstant(code)) {
    const std::optional<uint64_t> bits = Encode(field, EvaluateConstant(code));
    change.kind = Change::Kind::kSet;
    change.bits = bits.value_or(0);
    rule.impossible = rule.impossible || !bits;
  } else if (field.type == Type::kWhole && increment && IsConstant(increment->amount) &&
             EvaluateConstant(increment->amount).kind == Scalar::Kind::kWhole) {
    const int64_t amount = EvaluateConstant(increment->amount).bits;
    if (!MakeAddition(field, amount, increment->negated, change)) rule.impossible = true;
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
    // Beyond 2^53 the range of a whole fact is itself only an enclosure.
    const bool exact = field.type == Type::kReal || std::max(-value.low, value.high) < 0x1p53;
    const bool inside = exact && range.low <= value.low && value.high <= range.high;
    change.may_fail = value.may_fail || !(field.clamp || inside);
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
                                                            : change.gain.high <= kModestGain;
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
