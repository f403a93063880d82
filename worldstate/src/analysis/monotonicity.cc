#include "worldstate/internal/monotonicity.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "worldstate/internal/interval.h"
#include "worldstate/internal/normal_form.h"
#include "worldstate/internal/packing.h"
#include "worldstate/internal/postfix.h"

namespace goap::internal::inline worldstate {
namespace {

// The ways in which a factor moves a product as `wanted`, given the range of the other factor.
Directions ForFactor(Directions wanted, const Interval& other) {
  return static_cast<Directions>((IsLess(kZero, other.high) ? wanted : 0) |
                                 (IsLess(other.low, kZero) ? Reversed(wanted) : 0));
}

Directions ForOperand(Op op, Directions wanted) {
  if (op == Op::kAbs) return kEitherWay;
  return op == Op::kNot || op == Op::kNegate ? Reversed(wanted) : wanted;
}

std::pair<Directions, Directions> ForOperands(Op op, Directions wanted, const Interval& left,
                                              const Interval& right) {
  switch (op) {
    case Op::kSubtract:
    case Op::kRamp:
    case Op::kGreater:
    case Op::kGreaterEqual:
      return {wanted, Reversed(wanted)};
    case Op::kLess:
    case Op::kLessEqual:
      return {Reversed(wanted), wanted};
    case Op::kMultiply:
      return {ForFactor(wanted, right), ForFactor(wanted, left)};
    case Op::kDivide:
      return {ForFactor(wanted, right), kEitherWay};
    case Op::kThen:
      return {kEitherWay, wanted};
    case Op::kPow:
      if (IsLess(left.low, kZero)) return {kEitherWay, kEitherWay};
      return {ForFactor(wanted, right), IsLess(left.low, Scalar::Whole(1)) ? kEitherWay : wanted};
    case Op::kModulo:
    case Op::kEqual:
    case Op::kNotEqual:
      return {kEitherWay, kEitherWay};
    default:
      return {wanted, wanted};
  }
}

// The interval of the part that ends at each node.
std::vector<Interval> EncloseEach(Code code, const Schema& schema) {
  std::vector<Interval> each;
  each.reserve(code.size());
  Fold<Interval>(code, [&](const Node& node, const auto&... operands) {
    if constexpr (sizeof...(operands) > 0) {
      return each.emplace_back(Compute(node.op, operands...));
    } else {
      return each.emplace_back(RangeOf(node, schema));
    }
  });
  return each;
}

}  // namespace

Delta DeltaOf(const Effect& effect, const Schema& schema) {
  const auto unbounded = [](bool rises, bool falls) {
    constexpr double kAny = std::numeric_limits<double>::infinity();
    return Delta{rises ? kAny : 0, falls ? kAny : 0};
  };
  const Field& field = Packing::Fields(schema)[Index(effect.fact)];
  if (field.type == Type::kChoice) return unbounded(true, true);
  if (Postfix::Nodes(effect.value).back().op == Op::kCapped) {
    return DeltaOf({effect.fact, Postfix::From(Uncapped(Postfix::Nodes(effect.value)))}, schema);
  }
  if (const std::optional<Increment> increment = AsIncrement(effect)) {
    const Interval amount = Enclose(increment->amount, schema);
    if (field.type == Type::kBig) {
      const bool adds = increment->op == Op::kAdd;
      return unbounded(adds ? IsLess(kZero, amount.high) : IsLess(amount.low, kZero),
                       adds ? IsLess(amount.low, kZero) : IsLess(kZero, amount.high));
    }
    const Delta sum = {std::max(amount.high.real(), 0.0), std::max(-amount.low.real(), 0.0)};
    return increment->op == Op::kAdd ? sum : Delta{sum.fall, sum.rise};
  }
  const Code code = Postfix::Nodes(effect.value);
  const Interval range = RangeOf(field);
  const Op op = code.back().op;
  if (Arity(op) == 2 && IsFact(Left(code), effect.fact)) {
    const Interval other = Enclose(Right(code), schema);
    const bool is_large = !IsLess(other.low, Scalar::Whole(1));
    const bool is_small = !IsLess(other.low, kZero) && !IsLess(Scalar::Whole(1), other.high);
    const bool may_be_positive = IsLess(kZero, range.high);
    const bool may_be_negative = IsLess(range.low, kZero);
    if (op == Op::kMultiply && is_large) return unbounded(may_be_positive, may_be_negative);
    if ((op == Op::kMultiply && is_small) || (op == Op::kDivide && is_large))
      return unbounded(may_be_negative, may_be_positive);
    if ((op == Op::kMax || op == Op::kMin) && code.back().type == field.type)
      return unbounded(op == Op::kMax, op == Op::kMin);
  }
  const Interval value = Stored(field, Enclose(code, schema));
  return unbounded(IsLess(range.low, value.high), IsLess(value.low, range.high));
}

std::vector<Dependence> DependencesOf(Code code, Directions wanted, const Schema& schema,
                                      Overflow overflow) {
  const std::vector<Interval> each = EncloseEach(code, schema);
  const auto range_of = [&](Code part) -> const Interval& {
    return each[&part.back() - code.data()];
  };
  std::vector<Dependence> dependences;
  for (std::vector<std::pair<Code, Directions>> rest = {{code, wanted}}; !rest.empty();) {
    const auto [part, way] = rest.back();
    rest.pop_back();
    const Op op = part.back().op;
    const Interval& range = range_of(part);
    // Any change may give a part a value, or take it away. A comparison and a `not` only hand on
    // the failure of an operand, which is dealt with there.
    const bool fails =
        (overflow == Overflow::kCounts ? range.may_fail() : range.may_be_undefined) &&
        !IsComparison(op) && op != Op::kNot;
    if (fails) {
      for (const Node& node : part) {
        if (node.op == Op::kFact)
          dependences.push_back({static_cast<FactId>(node.bits), kEitherWay});
      }
    } else if (const std::optional<OptionTest> test = AsOptionTest(part)) {
      dependences.push_back({test->choice, test->equal ? way : Reversed(way), test->option});
    } else if (op == Op::kFact) {
      dependences.push_back({static_cast<FactId>(part.back().bits), way});
    } else if (Arity(op) == 1) {
      rest.emplace_back(Right(part), ForOperand(op, way));
    } else if (Arity(op) == 2) {
      const auto [left, right] = ForOperands(op, way, range_of(Left(part)), range_of(Right(part)));
      rest.insert(rest.end(), {{Left(part), left}, {Right(part), right}});
    }
  }
  return dependences;
}

}  // namespace goap::internal::inline worldstate
