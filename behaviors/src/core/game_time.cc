#include "goap/game_time.h"

#include <cmath>

namespace goap {

Time Seconds(double seconds) {
  constexpr auto kLimit = static_cast<double>(kEndOfTime.count());
  const double microseconds = seconds * 1e6;
  if (!(microseconds >= -kLimit)) return -kNever;
  if (microseconds > kLimit) return kNever;
  // Rounding is exact, so unlike most of libm it is the same everywhere.
  return Time(std::llround(microseconds));
}

}  // namespace goap
