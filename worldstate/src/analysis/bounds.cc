#include "worldstate/internal/bounds.h"

#include <initializer_list>

namespace goap::internal::inline worldstate {
namespace {

bool Less(Scalar a, Scalar b) { return Compute(Op::kLess, a, b).is_true(); }

Bounds Either() { return {Scalar::Whole(0), Scalar::Whole(1)}; }

bool HasZero(const Bounds& bounds) {
  return !Less(Scalar::Whole(0), bounds.low) && !Less(bounds.high, Scalar::Whole(0));
}

Bounds Hull(std::initializer_list<Scalar> values) {
  Bounds hull = Bounds::Exactly(*values.begin());
  for (const Scalar value : values) {
    // Whole numbers and reals are rounded differently, so a mix of them is not monotonic.
    if (!value.has_value() || value.kind != hull.low.kind) return Bounds::Unknown();
    if (Less(value, hull.low)) hull.low = value;
    if (Less(hull.high, value)) hull.high = value;
  }
  return hull;
}

// For an operation that is monotonic in each operand. Rounding keeps it so.
Bounds Corners(Op op, const Bounds& a, const Bounds& b) {
  return Hull({Compute(op, a.low, b.low), Compute(op, a.low, b.high), Compute(op, a.high, b.low),
               Compute(op, a.high, b.high)});
}

Bounds Remainder(const Bounds& a, const Bounds& b) {
  if (!b.is_single() || HasZero(b)) return Bounds::Unknown();
  if (a.low.kind != Scalar::Kind::kWhole || b.low.kind != Scalar::Kind::kWhole) {
    return Bounds::Unknown();
  }
  const Bounds ends = {Compute(Op::kModulo, a.low, b.low), Compute(Op::kModulo, a.high, b.low)};
  const bool wraps = !Compute(Op::kEqual, Compute(Op::kSubtract, a.high, a.low),
                              Compute(Op::kSubtract, ends.high, ends.low))
                          .is_true();
  return wraps ? Hull({Scalar::Whole(0), b.low}) : ends;
}

}  // namespace

Bounds Compute(Op op, const Bounds& operand) {
  if (!operand.known()) return Bounds::Unknown();
  Bounds result = Hull({Compute(op, operand.low), Compute(op, operand.high)});
  if (op == Op::kAbs && HasZero(operand)) result.low.bits = 0;
  return result;
}

Bounds Compute(Op op, const Bounds& left, const Bounds& right) {
  if (op == Op::kAnd || op == Op::kOr) {
    if (left.is_single() && left.low.is_true() == (op == Op::kOr)) return left;
  }
  if (!left.known() || !right.known()) return Bounds::Unknown();
  if (left.is_single() && right.is_single()) {
    return Bounds::Exactly(Compute(op, left.low, right.low));
  }
  switch (op) {
    case Op::kEqual:
    case Op::kNotEqual:
      if (!Less(left.high, right.low) && !Less(right.high, left.low)) return Either();
      return Bounds::Exactly(Scalar::Whole(op == Op::kNotEqual ? 1 : 0));
    case Op::kAnd:
      return Corners(Op::kMin, left, right);
    case Op::kOr:
      return Corners(Op::kMax, left, right);
    case Op::kModulo:
      return Remainder(left, right);
    case Op::kDivide:
      return HasZero(right) ? Bounds::Unknown() : Corners(op, left, right);
    default:
      return Corners(op, left, right);
  }
}

}  // namespace goap::internal::inline worldstate
