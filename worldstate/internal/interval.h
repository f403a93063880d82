#ifndef GOAP_WORLDSTATE_INTERNAL_INTERVAL_H_
#define GOAP_WORLDSTATE_INTERNAL_INTERVAL_H_

#include <optional>

#include "absl/functional/function_ref.h"
#include "goap/schema.h"
#include "worldstate/internal/postfix.h"
#include "worldstate/internal/scalar.h"

namespace goap::internal::inline worldstate {

// Encloses the values of an expression over a set of states: interval arithmetic (Moore, 1966) with
// the evaluator's own operations. Whole numbers are therefore exact to 64 bits. Rounding to nearest
// keeps reals in order, so the rounded ends enclose every rounded result.
//
// A condition lies within [0, 1], and a choice within the hashes of options.
struct Interval {
  static Interval Exactly(Scalar value) {
    return value.has_value() ? Interval{value, value} : Unknown();
  }
  // Any number, or no value at all.
  static Interval Unknown(Scalar::Kind kind = Scalar::Kind::kReal);

  // Whether there may be a state in which the expression has no value.
  bool may_fail() const { return may_overflow || may_be_undefined; }
  // Whether it has one and the same value in every state.
  bool is_single() const { return !may_fail() && low == high && !may_skip; }
  bool Contains(Scalar value) const { return !IsLess(value, low) && !IsLess(high, value); }

  // For a condition. One without a value does not hold.
  bool always_holds() const { return !may_fail() && low.is_true(); }
  bool never_holds() const { return !high.is_true(); }

  // They have values of the same kind, and say nothing of the states in which evaluation fails.
  Scalar low;
  Scalar high;
  // A number may outgrow its type, or the range of the fact that it is stored in.
  bool may_overflow = false;
  // There may be an operation without a value, such as a division by zero.
  bool may_be_undefined = false;
  // For the first half of an `if`: whether its test may fail, and whether it may not.
  bool may_skip = false;
  bool may_take = true;
};

Interval Compute(Op op, const Interval& operand);
Interval Compute(Op op, const Interval& left, const Interval& right);

// The least interval that contains both. It is unknown if their ends differ in kind.
Interval Join(const Interval& a, const Interval& b);

// The part of `range` in which `value op bound` holds, or nothing if there is none. It is exact,
// except that `!=` removes nothing.
std::optional<Interval> Restrict(Interval range, Op op, Scalar bound);

// Every value that a fact can have, and the same for a leaf of an expression.
Interval RangeOf(const Field& field);
Interval RangeOf(const Node& leaf, const Schema& schema);

// What a fact holds after one of these values was stored in it. It may fail if the fact may refuse.
Interval Stored(const Field& field, const Interval& value);

// Encloses `code`, given the interval of each leaf that is not a constant. It does not allocate.
Interval Enclose(Code code, absl::FunctionRef<Interval(const Node&)> range_of);
// The same over all the states of a schema.
Interval Enclose(Code code, const Schema& schema);

}  // namespace goap::internal::inline worldstate

#endif  // GOAP_WORLDSTATE_INTERNAL_INTERVAL_H_
