#ifndef GOAP_WORLDSTATE_INTERNAL_BOUNDS_H_
#define GOAP_WORLDSTATE_INTERNAL_BOUNDS_H_

#include "worldstate/internal/scalar.h"

namespace goap::internal::inline worldstate {

// The least and the greatest value of an expression over a set of states. Unlike an `Interval` it
// is computed with the evaluator's own arithmetic, so it is exact to the last unit of 64 bits.
struct Bounds {
  static Bounds Exactly(Scalar value) { return {value, value}; }
  // Anything, or no value at all.
  static Bounds Unknown() { return Exactly({0, Scalar::Kind::kUndefined}); }

  // Whether there is a value in every one of the states.
  bool known() const { return low.has_value() && high.has_value(); }
  bool is_single() const { return known() && low.bits == high.bits && low.kind == high.kind; }

  Scalar low;
  Scalar high;
};

Bounds Compute(Op op, const Bounds& operand);
Bounds Compute(Op op, const Bounds& left, const Bounds& right);

}  // namespace goap::internal::inline worldstate

#endif  // GOAP_WORLDSTATE_INTERNAL_BOUNDS_H_
