#ifndef GOAP_ACTIONS_INTERNAL_COURSE_H_
#define GOAP_ACTIONS_INTERNAL_COURSE_H_

#include "absl/container/inlined_vector.h"
#include "goap/big_number.h"
#include "goap/game_time.h"

namespace goap::internal::inline actions {

// In seconds, from the constant term up. Reals are held as big numbers, which gives the same bits
// and cannot overflow on the way.
using Polynomial = absl::InlinedVector<BigNumber, 2>;

// How one flowing fact moves from one event to the next: along a polynomial, and one way only. Its
// value is always worked out from the start, so it does not depend on when it is asked for.
struct Course {
  // Starts from `value` at `now`, with that rate. It stays within the two bounds.
  void Start(Time now, BigNumber value, const Polynomial& rate, BigNumber floor, BigNumber ceiling);

  // For a time from `since` to `until`.
  BigNumber At(Time time) const;
  // The polynomial with its origin moved there.
  Polynomial From(Time time) const;

  bool moves() const { return terms.size() > 1; }
  bool rises() const { return bound > terms[0]; }
  // The first time after `since`, and up to `last`, at which it has got to `level`, or past that if
  // `strictly`. Otherwise `kNever`.
  Time Reaches(BigNumber level, bool strictly, Time last) const;

  Time since = {};
  // When it comes to its bound or its rate changes sign. It must then start anew.
  Time until = kNever;
  Polynomial terms = {0};
  // Where it would stop.
  BigNumber bound;
};

}  // namespace goap::internal::inline actions

#endif  // GOAP_ACTIONS_INTERNAL_COURSE_H_
