#include "goap/game_time.h"

#include <cmath>
#include <cstdlib>

#include "base/internal/text.h"

namespace goap {

Time Seconds(double seconds) {
  constexpr auto kLimit = static_cast<double>(kEndOfTime.count());
  const double microseconds = seconds * 1e6;
  if (!(microseconds >= -kLimit)) return -kNever;
  if (microseconds > kLimit) return kNever;
  // Rounding is exact, so unlike most of libm it is the same everywhere.
  return Time(std::llround(microseconds));
}

std::string SecondsText(Time time) {
  const int64_t size = std::abs(time.count());
  std::string text = internal::Cat(time < Time::zero() ? "-" : "", size / 1'000'000, ".",
                                   absl::Dec(size % 1'000'000, absl::kZeroPad6));
  text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return text;
}

}  // namespace goap
