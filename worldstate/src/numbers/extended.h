#ifndef GOAP_WORLDSTATE_SRC_NUMBERS_EXTENDED_H_
#define GOAP_WORLDSTATE_SRC_NUMBERS_EXTENDED_H_

#include <cstdint>

#include "absl/numeric/int128.h"
#include "goap/big_number.h"

namespace goap::internal::inline worldstate {

// A floating-point number of 128 bits, made of integer arithmetic and so the same on every
// platform. Operations truncate. Powers, logarithms and decimal text are worked out in it and
// rounded once, which is all but always the correct rounding, and keeps exact results exact.
struct Extended {
  static Extended From(BigNumber finite);
  static Extended FromWhole(absl::uint128 size, bool negative = false);

  // Rounds to the nearest, and a half to even.
  BigNumber Rounded() const;
  // The magnitude times 2^bits, without its fraction. That must fit.
  absl::uint128 Fixed(int bits) const;

  // The magnitude is `digits * 2^(exponent - 127)`. The top bit is set unless it is 0.
  absl::uint128 digits = 0;
  int64_t exponent = 0;
  bool negative = false;
};

Extended operator-(Extended a);
Extended operator+(Extended a, Extended b);
Extended operator*(Extended a, Extended b);
Extended Reciprocal(Extended a);

// The result's exponent must fit 62 bits.
Extended WholePower(Extended base, int64_t power);
// For a positive number.
Extended NaturalLog(Extended x);
// For a magnitude below 2^60.
Extended NaturalExp(Extended x);
Extended CommonLog(Extended x);

}  // namespace goap::internal::inline worldstate

#endif  // GOAP_WORLDSTATE_SRC_NUMBERS_EXTENDED_H_
