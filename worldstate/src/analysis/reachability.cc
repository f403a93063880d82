#include "worldstate/internal/reachability.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/internal/stable_sort.h"
#include "worldstate/internal/packing.h"

namespace goap::internal::inline worldstate {
namespace {

// After so many, a bound that still moves goes to the end of the fact's range.
constexpr uint8_t kMostWidenings = 8;

bool Covers(const Interval& outer, const Interval& inner) {
  return outer.Contains(inner.low) && outer.Contains(inner.high);
}

bool Varies(const Interval& values) { return IsLess(values.low, values.high); }

// Adds up whole multiples. An overflow leaves it without a value.
void AddProduct(Scalar& sum, double weight, Scalar value) {
  const Scalar product = Compute(Op::kMultiply, Scalar::Whole(static_cast<int64_t>(weight)), value);
  sum = Compute(Op::kAdd, sum, product);
}

// A divisor of both. Where `b` has no value, all that can be said is 1.
int64_t CommonDivisor(int64_t a, Scalar b) {
  const Scalar size = Compute(Op::kAbs, b);
  return size.has_value() ? std::gcd(a, size.bits) : 1;
}

FactId FactOf(const LinearForm::Term& term) { return static_cast<FactId>(term.code[0].bits); }

}  // namespace

void Reachability::Start(const Schema& schema, const StateBox& start, const StateBox& old) {
  fields_ = Packing::Fields(schema);
  transitions_.clear();
  next_ = unchanged_ = 0;
  used_parity_ = false;
  start_ = box_ = guarded_ = start;
  old_ = old;
  widenings_.assign(fields_.size(), 0);
  written_.assign(fields_.size(), false);
  strides_.clear();
  for (uint32_t i = 0; i < fields_.size(); ++i)
    strides_.push_back(Varies(start[FactId{i}]) ? 1 : 0);
}

int64_t Reachability::Step() {
  const Transition& transition = transitions_[next_];
  next_ = (next_ + 1) % transitions_.size();
  operations_ = 1;
  ++unchanged_;

  if (!transition.earlier_needs.empty() && !MayHold(transition.earlier_needs)) return operations_;
  bool applies = Guard(transition.needs);
  images_.clear();
  for (const Effect& effect : transition.effects) {
    if (!applies) break;
    const Field& field = fields_[Index(effect.fact)];
    const Interval value = Image(effect);
    applies = field.clamp ||
              !(IsLess(value.high, RangeOf(field).low) || IsLess(RangeOf(field).high, value.low));
    images_.push_back(Stored(field, value));
  }
  Unguard(transition.needs);
  if (!applies) return operations_;

  for (size_t i = 0; i < images_.size(); ++i) {
    const Effect& effect = transition.effects[i];
    written_[Index(effect.fact)] = true;
    if (Widen(transition, effect, images_[i])) unchanged_ = 0;
    int64_t& stride = strides_[Index(effect.fact)];
    if (fields_[Index(effect.fact)].type != Type::kWhole || stride == 1) continue;
    const Node fact = {.op = Op::kFact, .type = Type::kWhole, .bits = Index(effect.fact)};
    const LinearForm::Term alone = {1, {&fact, 1}};
    const int64_t finer = std::gcd(stride, StrideOf({&alone, 1}, transition.effects));
    if (std::exchange(stride, finer) != finer) unchanged_ = 0;
  }
  return operations_;
}

// Makes the fact's interval contain the image, and returns whether it had to grow.
//
// Growing by one application at a time would take for ever. So it supposes that the fact could go
// to the end of its range, and then takes only what the effect makes of that within its needs.
// `strength += 1` that needs `strength < 10` thus stops at 10.
bool Reachability::Widen(const Transition& transition, const Effect& effect,
                         const Interval& image) {
  const Interval before = box_[effect.fact];
  if (Covers(before, image)) return false;
  const Field& field = fields_[Index(effect.fact)];
  const Interval range = RangeOf(field);
  Interval wider = {IsLess(image.low, before.low) ? range.low : before.low,
                    IsLess(before.high, image.high) ? range.high : before.high};
  if (widenings_[Index(effect.fact)] < kMostWidenings) {
    ++widenings_[Index(effect.fact)];
    guarded_[effect.fact] = wider;
    Guard(transition.needs);
    wider = Join(Join(before, image), Stored(field, Image(effect)));
    Unguard(transition.needs);
  }
  box_[effect.fact] = guarded_[effect.fact] = {wider.low, wider.high};
  return true;
}

Interval Reachability::Image(const Effect& effect) {
  const Code value = Postfix::Nodes(effect.value);
  operations_ += std::ssize(value);
  if (value.back().op != Op::kCapped) return guarded_.Enclose(value);
  // A fact stays above its cap only as far as it has been, and not as far as `Widen` supposes.
  const Interval ceiling =
      Compute(Op::kMax, guarded_.Enclose(Left(Right(value))), box_[effect.fact]);
  return Compute(Op::kCapped, guarded_.Enclose(Left(value)), ceiling);
}

bool Reachability::MayHold(std::span<const Expr> conditions) {
  const bool may_hold = Guard(conditions);
  Unguard(conditions);
  return may_hold;
}

bool Reachability::Guard(std::span<const Expr> conditions) {
  conjuncts_.clear();
  for (const Expr& condition : conditions) {
    operations_ += 3 * std::ssize(Postfix::Nodes(condition));
    AppendConjuncts({Postfix::Nodes(condition)}, Negations::kPushInward, conjuncts_);
  }
  return std::ranges::all_of(conjuncts_, [&](const Literal& literal) {
    const Interval truth = guarded_.Enclose(literal.code, &old_);
    if (literal.negated ? truth.low.is_true() : truth.never_holds()) return false;
    const std::optional<Order> order = AsOrder(literal);
    if (!order) return true;
    const Interval more = guarded_.Enclose(order->more, &old_);
    const Interval less = guarded_.Enclose(order->less, &old_);
    const bool strict = order->op == Op::kGreater;
    if (order->op == Op::kNotEqual) return true;
    if (!Narrow(order->more, strict ? Op::kGreater : Op::kGreaterEqual, less.low) ||
        !Narrow(order->less, strict ? Op::kLess : Op::kLessEqual, more.high)) {
      return false;
    }
    return order->op != Op::kEqual ||
           (Narrow(order->more, Op::kLessEqual, less.high) &&
            Narrow(order->less, Op::kGreaterEqual, more.low) && !WrongParity(literal.code));
  });
}

// Narrows the fact that a whole sum begins with, or a fact by itself, to where `number op bound`
// may hold.
bool Reachability::Narrow(Code number, Op op, Scalar bound) {
  const bool at_least = op == Op::kGreater || op == Op::kGreaterEqual;
  while (number.back().op == Op::kAdd || number.back().op == Op::kSubtract) {
    const bool adds = number.back().op == Op::kAdd;
    const Interval other = guarded_.Enclose(Right(number), &old_);
    bound =
        Compute(adds ? Op::kSubtract : Op::kAdd, bound, adds == at_least ? other.high : other.low);
    if (number.back().type != Type::kWhole || bound.kind() != Scalar::Kind::kWhole) return true;
    number = Left(number);
  }
  if (number.back().op != Op::kFact) return true;
  Interval& values = guarded_[static_cast<FactId>(number.back().bits)];
  const std::optional<Interval> rest = Restrict(values, op, bound);
  if (rest) values = *rest;
  return rest.has_value();
}

void Reachability::Unguard(std::span<const Expr> conditions) {
  for (const Expr& condition : conditions) {
    for (const Node& node : Postfix::Nodes(condition)) {
      const auto fact = static_cast<FactId>(node.bits);
      if (node.op == Op::kFact) guarded_[fact] = box_[fact];
    }
  }
}

// It looks at the sum as a whole, and so sees that moving units between two facts leaves their
// total alone.
std::optional<Reachability::Parity> Reachability::WrongParity(Code condition) {
  if (condition.back().op != Op::kEqual) return std::nullopt;
  equation_.Clear();
  equation_.Add(1, Left(condition));
  equation_.Add(-1, Right(condition));
  if (!equation_.exact) return std::nullopt;

  Scalar difference = Scalar::Whole(static_cast<int64_t>(equation_.constant));
  int64_t modulus = 0;
  for (const LinearForm::Term& term : equation_.terms) {
    const Interval start = EncloseAtStart(term.code);
    AddProduct(difference, term.weight, start.low);
    if (Varies(start)) modulus = std::gcd(modulus, static_cast<int64_t>(term.weight));
  }
  for (size_t i = 0; i < transitions_.size() && modulus != 1; ++i) {
    modulus = std::gcd(modulus, StrideOf(equation_.terms, transitions_[i].effects));
  }
  if (!difference.has_value()) return std::nullopt;
  if (modulus != 0) difference = Compute(Op::kModulo, difference, Scalar::Whole(modulus));
  if (difference.bits == 0) return std::nullopt;
  used_parity_ = true;
  return Parity{difference.bits, modulus};
}

// The effects change the sum by a multiple of the result.
//
// That change is linear itself: c plus some w * x. Each such x is its start plus a multiple of its
// stride s. So the change is a multiple of whatever divides c + sum(w * start) and every w * s.
int64_t Reachability::StrideOf(std::span<const LinearForm::Term> sum,
                               std::span<const Effect> effects) {
  operations_ += 1 + std::ssize(effects) * std::ssize(sum) / 8;
  change_.Clear();
  for (const LinearForm::Term& term : sum) {
    const auto effect = std::ranges::find(effects, FactOf(term), &Effect::fact);
    if (term.code[0].op == Op::kOld || effect == effects.end()) continue;
    if (fields_[Index(effect->fact)].clamp) return 1;
    change_.Add(term.weight, Postfix::Nodes(effect->value));
    change_.Add(-term.weight, term.code);
  }
  if (!change_.exact) return 1;

  StableSort(change_.terms, FactOf);
  Scalar at_start = Scalar::Whole(static_cast<int64_t>(change_.constant));
  int64_t stride = 0;
  for (size_t i = 0; i < change_.terms.size();) {
    const FactId fact = FactOf(change_.terms[i]);
    double weight = 0;
    for (; i < change_.terms.size() && FactOf(change_.terms[i]) == fact; ++i)
      weight += change_.terms[i].weight;
    AddProduct(at_start, weight, start_[fact].low);
    Scalar step = kZero;
    AddProduct(step, weight, Scalar::Whole(strides_[Index(fact)]));
    stride = CommonDivisor(stride, step);
  }
  return CommonDivisor(stride, at_start);
}

}  // namespace goap::internal::inline worldstate
