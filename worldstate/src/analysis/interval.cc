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

using Kind = Scalar::Kind;

bool HasRealEnds(const Interval& x) { return x.low.kind() == Kind::kReal; }

// Of the result of arithmetic on the two. It is at least `least`.
Kind WidestKind(const Interval& a, const Interval& b, Kind least = Kind::kWhole) {
  return std::max({a.low.kind(), b.low.kind(), least});
}

Interval EveryNumber(Kind kind) {
  using Limits = std::numeric_limits<int64_t>;
  if (kind == Kind::kWhole) return {Scalar::Whole(Limits::min()), Scalar::Whole(Limits::max())};
  if (kind == Kind::kReal) return {Scalar::Real(-kLargestReal), Scalar::Real(kLargestReal)};
  return {Scalar::Big(-BigNumber::Largest()), Scalar::Big(BigNumber::Largest())};
}

Scalar AsKind(Scalar x, Kind kind) {
  return kind == Kind::kWhole ? x : Compute(kind == Kind::kBig ? Op::kAsBig : Op::kAsReal, x);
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

// A value that has overflowed counts as the last of its kind.
Interval Hull(std::initializer_list<Scalar> values, Kind kind) {
  Interval hull = {*values.begin(), *values.begin()};
  for (Scalar value : values) {
    if (!value.has_value()) {
      hull.may_overflow = true;
      value =
          value.kind() == Scalar::Kind::kTooLow ? EveryNumber(kind).low : EveryNumber(kind).high;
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
              WidestKind(a, b, op == Op::kDivide || op == Op::kPow ? Kind::kReal : Kind::kWhole));
}

Interval Quotient(const Interval& a, const Interval& b) {
  if (!b.Contains(kZero)) return Corners(Op::kDivide, a, b);
  Interval quotient = Interval::Unknown(WidestKind(a, b));
  if (!IsLess(a.low, kZero) && !IsLess(b.low, kZero))
    quotient.low = AsKind(kZero, quotient.low.kind());
  return quotient;
}

// A remainder lies between 0 and the divisor. Between two multiples of that it rises with `a`.
Interval Remainder(const Interval& a, const Interval& b) {
  const Kind kind = WidestKind(a, b);
  if (b.is_single() && b.low.bits != 0) {
    const Interval ends = {Compute(Op::kModulo, a.low, b.low), Compute(Op::kModulo, a.high, b.low)};
    const Scalar width = Compute(Op::kSubtract, a.high, a.low);
    if (IsLess(width, Compute(Op::kAbs, b.low)) && !IsLess(ends.high, ends.low)) return ends;
  }
  Interval remainder = Hull({AsKind(kZero, kind), AsKind(b.low, kind), AsKind(b.high, kind)}, kind);
  remainder.may_be_undefined = b.Contains(kZero);
  return remainder;
}

// A power is monotonic in each operand unless the base is negative, or is 0 and divides. With one
// whole exponent it is so on either side of 0.
Interval Power(const Interval& base, const Interval& exponent) {
  const Kind kind = WidestKind(base, exponent, Kind::kReal);
  if (base.Contains(kZero) && IsLess(exponent.low, kZero)) return Interval::Unknown(kind);
  if (!IsLess(base.low, kZero)) return Corners(Op::kPow, base, exponent);
  if (!exponent.is_single() || exponent.low.big() != exponent.low.big().Floor()) {
    return Interval::Unknown(kind);
  }
  const Interval ends = Corners(Op::kPow, base, exponent);
  return base.Contains(kZero) ? Join(ends, Corners(Op::kPow, {kZero, kZero}, exponent)) : ends;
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
    case Op::kPow:
      return Power(a, b);
    case Op::kRandom:
      return {Corners(Op::kMin, a, b).low, Corners(Op::kMax, a, b).high};
    default:
      return Corners(op, a, b);
  }
}

Interval WithFailuresOf(const Interval& operand, Interval result) {
  result.may_overflow |= operand.may_overflow;
  result.may_be_undefined |= operand.may_be_undefined;
  return result;
}

// The two halves of an `if`. The failures of a side that is never chosen do not count.
Interval Then(const Interval& test, const Interval& yes) {
  Interval result = WithFailuresOf(test, test.high.is_true() ? yes : Interval{yes.low, yes.high});
  result.may_skip = !test.low.is_true();
  result.may_take = test.high.is_true();
  return result;
}

Interval Else(const Interval& then, const Interval& no) {
  if (!then.may_skip) return then;
  return then.may_take ? Join(then, no) : WithFailuresOf(then, no);
}

// Moves `end` toward `other` until `end op bound` holds, for an order that more of that movement
// keeps true. Returns false if it never does.
bool Tighten(Scalar& end, Scalar other, Op op, Scalar bound) {
  const auto holds = [&](Scalar value) { return Compute(op, value, bound).is_true(); };
  if (holds(end)) return true;
  if (!holds(other)) return false;
  // The bound lies between the ends, so the first value that passes is beside it.
  const bool rises = IsLess(end, other);
  if (end.kind() == Scalar::Kind::kWhole) {
    end = Compute(rises ? Op::kFloor : Op::kCeil,
                  bound.kind() == Kind::kBig ? Scalar::Real(bound.real()) : bound);
    if (!holds(end)) end.bits += rises ? 1 : -1;
  } else if (end.kind() == Kind::kBig) {
    end = AsKind(bound, Kind::kBig);
    if (!holds(end) && end.bits != 0) {
      const double next =
          std::nextafter(end.big().mantissa(), rises ? kLargestReal : -kLargestReal);
      end = Scalar::Big(BigNumber::FromParts(next, end.scale()));
    }
  } else {
    end = Scalar::Real(bound.real());
    if (!holds(end)) end = Scalar::Real(std::nextafter(end.real(), other.real()));
  }
  return true;
}

}  // namespace

Interval Interval::Unknown(Kind kind) {
  Interval unknown = EveryNumber(std::max(kind, Kind::kReal));
  unknown.may_overflow = unknown.may_be_undefined = true;
  return unknown;
}

Interval Compute(Op op, const Interval& operand) {
  Interval x = operand;
  if (op == Op::kSqrt && IsLess(x.low, kZero)) {
    x.may_be_undefined = true;
    x.low = AsKind(kZero, x.low.kind());
    if (IsLess(x.high, kZero)) x.high = x.low;
  }
  if ((op == Op::kLog || op == Op::kLog10) && !IsLess(kZero, x.low)) {
    Interval result = WithFailuresOf(x, EveryNumber(WidestKind(x, x, Kind::kReal)));
    if (IsLess(kZero, x.high)) result.high = Compute(op, x.high);
    result.may_be_undefined = true;
    return result;
  }
  const Kind kind = WidestKind(x, x, op == Op::kExp ? Kind::kReal : Kind::kWhole);
  Interval result = WithFailuresOf(x, Hull({Compute(op, x.low), Compute(op, x.high)}, kind));
  if (op == Op::kAbs && x.Contains(kZero)) result.low = AsKind(kZero, result.low.kind());
  if (op == Op::kFloor || op == Op::kCeil || op == Op::kRound) {
    if (result.low.kind() != result.high.kind() ||
        (HasRealEnds(result) && result.Contains(kZero))) {
      result.may_overflow = true;
      return RoundedOutward(result);
    }
  }
  return result;
}

Interval Compute(Op op, const Interval& left, const Interval& right) {
  if (op == Op::kThen) return Then(left, right);
  if (op == Op::kElse) return Else(left, right);
  if (left.is_single() && op != Op::kRandom) {
    if (op == (left.low.is_true() ? Op::kOr : Op::kAnd)) return left;
    if (right.is_single()) {
      const Scalar value = Compute(op, left.low, right.low);
      if (value.has_value()) return {value, value};
    }
  }
  const bool mixes = !IsComparison(op) && WidestKind(left, right) != Kind::kBig &&
                     (MayMixKinds(left) || MayMixKinds(right));
  const Interval result =
      mixes ? RoundedOutward(Combine(op, RoundedOutward(left), RoundedOutward(right)))
            : Combine(op, left, right);
  return WithFailuresOf(left, WithFailuresOf(right, result));
}

Interval Join(const Interval& a, const Interval& b) {
  if (a.low.kind() != b.low.kind()) return Interval::Unknown(WidestKind(a, b));
  const Interval hull = Hull({a.low, a.high, b.low, b.high}, a.low.kind());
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
  if (field.type == Type::kChoice) return EveryNumber(Kind::kWhole);
  return {Bound(field, /*upper=*/false), Bound(field, /*upper=*/true)};
}

Interval RangeOf(const Node& leaf, const Schema& schema) {
  if (leaf.op == Op::kConstant) return Interval::Exactly(ConstantOf(leaf));
  if (leaf.op == Op::kFact || leaf.op == Op::kOld)
    return RangeOf(Packing::Fields(schema)[leaf.bits]);
  if (leaf.type == Type::kFlag) return {kZero, Scalar::Whole(1)};
  return EveryNumber(leaf.type == Type::kReal ? Kind::kReal : Kind::kWhole);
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
  const auto store = [&](Scalar end) { return *Fit(clamping, end); };
  if (value.may_overflow && field.type == Type::kBig && value.low.kind() != Kind::kBig)
    return stored;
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
