#include "worldstate/internal/interval.h"

#include <cmath>
#include <initializer_list>
#include <limits>

#include "absl/container/inlined_vector.h"
#include "worldstate/internal/packing.h"
#include "worldstate/internal/postfix.h"

namespace goap::internal::inline worldstate {
namespace {

constexpr double kLargestReal = std::numeric_limits<double>::max();

bool HasRealEnds(const Interval& x) { return x.low.kind == Scalar::Kind::kReal; }

Interval EveryNumber(bool real) {
  using Limits = std::numeric_limits<int64_t>;
  return real ? Interval{Scalar::Real(-kLargestReal), Scalar::Real(kLargestReal)}
              : Interval{Scalar::Whole(Limits::min()), Scalar::Whole(Limits::max())};
}

// `floor` and `ceil` leave a real beyond 64 bits a real. Arithmetic on their result is then exact
// in some states and rounded in others. Such an interval has real ends, and is said to overflow.
bool MayMixKinds(const Interval& x) { return x.may_overflow && HasRealEnds(x); }

// Makes the ends reals that enclose the exact whole numbers as well as the rounded ones. Below 2^53
// those are the same, and above it they are less than one double apart.
Interval RoundedOutward(Interval x) {
  const auto outward = [](Scalar end, double toward) {
    const double real = end.real();
    return Scalar::Real(std::abs(real) < 0x1p53 ? real : std::nextafter(real, toward));
  };
  x.low = outward(x.low, -kLargestReal);
  x.high = outward(x.high, kLargestReal);
  return x;
}

// A value that has overflowed counts as the last whole number, or the last real.
Interval Hull(std::initializer_list<Scalar> values, bool real) {
  Interval hull = {*values.begin(), *values.begin()};
  for (Scalar value : values) {
    if (!value.has_value()) {
      hull.may_overflow = true;
      value = value.kind == Scalar::Kind::kTooLow ? EveryNumber(real).low : EveryNumber(real).high;
    }
    if (!hull.low.has_value() || IsLess(value, hull.low)) hull.low = value;
    if (!hull.high.has_value() || IsLess(hull.high, value)) hull.high = value;
  }
  return hull;
}

// For an operation that is monotonic in each operand while the other stays as it is.
Interval Corners(Op op, const Interval& a, const Interval& b) {
  return Hull({Compute(op, a.low, b.low), Compute(op, a.low, b.high), Compute(op, a.high, b.low),
               Compute(op, a.high, b.high)},
              op == Op::kDivide || HasRealEnds(a) || HasRealEnds(b));
}

Interval Quotient(const Interval& a, const Interval& b) {
  if (!b.Contains(kZero)) return Corners(Op::kDivide, a, b);
  Interval quotient = Interval::Unknown();
  if (!IsLess(a.low, kZero) && !IsLess(b.low, kZero)) quotient.low = Scalar::Real(0);
  return quotient;
}

// A remainder lies between 0 and the divisor. Between two multiples of that it rises with `a`.
Interval Remainder(const Interval& a, const Interval& b) {
  const bool real = HasRealEnds(a) || HasRealEnds(b);
  if (!real && b.is_single() && b.low.bits != 0) {
    const Interval ends = {Compute(Op::kModulo, a.low, b.low), Compute(Op::kModulo, a.high, b.low)};
    const auto width = [](const Interval& x) { return Compute(Op::kSubtract, x.high, x.low); };
    if (Compute(Op::kEqual, width(a), width(ends)).is_true()) return ends;
  }
  const auto end = [real](Scalar x) { return real ? Scalar::Real(x.real()) : x; };
  Interval remainder = Hull({end(kZero), end(b.low), end(b.high)}, real);
  remainder.may_be_undefined = b.Contains(kZero);
  return remainder;
}

// The result in the states in which both operands have values.
Interval Combine(Op op, const Interval& a, const Interval& b) {
  switch (op) {
    case Op::kEqual:
    case Op::kNotEqual:
      if (!IsLess(a.high, b.low) && !IsLess(b.high, a.low)) return {kZero, Scalar::Whole(1)};
      return Interval::Exactly(Scalar::Whole(op == Op::kNotEqual ? 1 : 0));
    case Op::kAnd:
      return Corners(Op::kMin, a, b);
    case Op::kOr:
      return Corners(Op::kMax, a, b);
    case Op::kDivide:
      return Quotient(a, b);
    case Op::kModulo:
      return Remainder(a, b);
    default:
      return Corners(op, a, b);
  }
}

Interval WithFailuresOf(const Interval& operand, Interval result) {
  result.may_overflow |= operand.may_overflow;
  result.may_be_undefined |= operand.may_be_undefined;
  return result;
}

// Moves `end` toward `other` until `end op bound` holds, for an order that more of that movement
// keeps true. Returns false if it never does.
bool Tighten(Scalar& end, Scalar other, Op op, Scalar bound) {
  const auto holds = [&](Scalar value) { return Compute(op, value, bound).is_true(); };
  if (holds(end)) return true;
  if (!holds(other)) return false;
  // The bound lies between the ends, so the first value that passes is beside it.
  const bool rises = IsLess(end, other);
  if (end.kind == Scalar::Kind::kWhole) {
    end = Compute(rises ? Op::kFloor : Op::kCeil, bound);
    if (!holds(end)) end.bits += rises ? 1 : -1;
  } else {
    end = Scalar::Real(bound.real());
    if (!holds(end)) end = Scalar::Real(std::nextafter(end.real(), other.real()));
  }
  return true;
}

}  // namespace

Interval Interval::Unknown() {
  Interval unknown = EveryNumber(/*real=*/true);
  unknown.may_overflow = unknown.may_be_undefined = true;
  return unknown;
}

Interval Compute(Op op, const Interval& operand) {
  Interval x = operand;
  if (op == Op::kSqrt && IsLess(x.low, kZero)) {
    x.may_be_undefined = true;
    x.low = kZero;
    if (IsLess(x.high, kZero)) x.high = kZero;
  }
  Interval result =
      WithFailuresOf(x, Hull({Compute(op, x.low), Compute(op, x.high)}, HasRealEnds(x)));
  if (op == Op::kAbs && x.Contains(kZero)) result.low.bits = 0;
  if (op == Op::kFloor || op == Op::kCeil) {
    if (result.low.kind != result.high.kind || (HasRealEnds(result) && result.Contains(kZero))) {
      result.may_overflow = true;
      return RoundedOutward(result);
    }
  }
  return result;
}

Interval Compute(Op op, const Interval& left, const Interval& right) {
  if (left.is_single()) {
    if (op == (left.low.is_true() ? Op::kOr : Op::kAnd)) return left;
    if (right.is_single()) {
      const Scalar value = Compute(op, left.low, right.low);
      if (value.has_value()) return {value, value};
    }
  }
  const bool mixes = !IsComparison(op) && (MayMixKinds(left) || MayMixKinds(right));
  const Interval result =
      mixes ? RoundedOutward(Combine(op, RoundedOutward(left), RoundedOutward(right)))
            : Combine(op, left, right);
  return WithFailuresOf(left, WithFailuresOf(right, result));
}

Interval Join(const Interval& a, const Interval& b) {
  if (a.low.kind != b.low.kind) return Interval::Unknown();
  const Interval hull = Hull({a.low, a.high, b.low, b.high}, HasRealEnds(a));
  return WithFailuresOf(a, WithFailuresOf(b, hull));
}

std::optional<Interval> Restrict(Interval range, Op op, Scalar bound) {
  if (!bound.has_value()) return std::nullopt;
  const bool equal = op == Op::kEqual;
  if (equal || op == Op::kGreater || op == Op::kGreaterEqual) {
    if (!Tighten(range.low, range.high, equal ? Op::kGreaterEqual : op, bound)) return std::nullopt;
  }
  if (equal || op == Op::kLess || op == Op::kLessEqual) {
    if (!Tighten(range.high, range.low, equal ? Op::kLessEqual : op, bound)) return std::nullopt;
  }
  return range;
}

Interval RangeOf(const Field& field) {
  if (field.type == Type::kChoice) return EveryNumber(/*real=*/false);
  const auto kind = field.type == Type::kReal ? Scalar::Kind::kReal : Scalar::Kind::kWhole;
  return {{field.min, kind}, {field.max, kind}};
}

Interval RangeOf(const Node& leaf, const Schema& schema) {
  if (leaf.op == Op::kConstant) return Interval::Exactly(ConstantOf(leaf));
  if (leaf.op == Op::kFact || leaf.op == Op::kOld)
    return RangeOf(Packing::Fields(schema)[leaf.bits]);
  if (leaf.type == Type::kFlag) return {kZero, Scalar::Whole(1)};
  return EveryNumber(leaf.type == Type::kReal);
}

Interval Stored(const Field& field, const Interval& value) {
  Interval stored = WithFailuresOf(value, RangeOf(field));
  if (field.type == Type::kChoice) {
    if (value.is_single() && Encode(field, value.low)) return value;
    stored.may_overflow = true;
    return stored;
  }
  stored.may_overflow |=
      !field.clamp && !(stored.Contains(value.low) && stored.Contains(value.high));
  Field clamping = field;
  clamping.clamp = true;
  const auto store = [&](Scalar end) { return Decode(field, *Encode(clamping, end)); };
  // An overflow takes a fact that clamps to the end of its range, even one that is beyond 64 bits.
  if (!value.may_overflow || value.low.real() > -kTwoTo63) stored.low = store(value.low);
  if (!value.may_overflow || value.high.real() < kTwoTo63) stored.high = store(value.high);
  return stored;
}

Interval Enclose(Code code, absl::FunctionRef<Interval(const Node&)> range_of) {
  using Stack = absl::InlinedVector<Interval, kMaxStackDepth>;
  return Fold<Interval, Stack>(code, [&](const Node& node, const auto&... operands) {
    if constexpr (sizeof...(operands) > 0) {
      return Compute(node.op, operands...);
    } else {
      return node.op == Op::kConstant ? Interval::Exactly(ConstantOf(node)) : range_of(node);
    }
  });
}

Interval Enclose(Code code, const Schema& schema) {
  return Enclose(code, [&](const Node& leaf) { return RangeOf(leaf, schema); });
}

}  // namespace goap::internal::inline worldstate
