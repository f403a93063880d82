#include "base/internal/number_text.h"

#include <gtest/gtest.h>

#include <bit>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <iterator>
#include <limits>
#include <random>
#include <string>

namespace goap {
namespace {

template <typename... Arguments>
std::string ToChars(Arguments... arguments) {
  char text[1100];
  return {text, std::to_chars(text, std::end(text), arguments...).ptr};
}

void ExpectTextOfToChars(double number) {
  if (!std::isfinite(number)) return;
  EXPECT_EQ(internal::Shortest(number), ToChars(number));
  EXPECT_EQ(internal::ShortestPlain(number), ToChars(number, std::chars_format::fixed));
  for (const int digits : {1, 6, 15}) {
    EXPECT_EQ(internal::Significant(number, digits),
              ToChars(number, std::chars_format::general, digits));
  }
}

TEST(NumberText, IsThatOfToChars) {
  using Limits = std::numeric_limits<double>;
  for (const double number : {0.0, -0.0, 0.1, -2.5, 100.0, 1e5, 999999.5, 1e-4, 1e-5, 1e22, 1e23,
                              0x1p63, Limits::max(), Limits::min(), Limits::denorm_min()}) {
    ExpectTextOfToChars(number);
  }
  std::mt19937_64 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  for (int trial = 0; trial < 2000; ++trial) {
    const uint64_t bits = random();
    ExpectTextOfToChars(std::bit_cast<double>(bits));
    ExpectTextOfToChars(static_cast<double>(bits >> trial % 64) / 1000);
    const auto single = std::bit_cast<float>(static_cast<uint32_t>(bits));
    if (!std::isfinite(single)) continue;
    EXPECT_EQ(internal::Shortest(single), ToChars(single));
  }
}

TEST(NumberText, HasOneSpellingOfNaN) {
  const double nan = std::numeric_limits<double>::quiet_NaN();
  EXPECT_EQ(internal::Shortest(nan) + internal::Significant(-nan, 3), "nannan");
  EXPECT_EQ(internal::ShortestPlain(-std::numeric_limits<double>::infinity()), "-inf");
}

}  // namespace
}  // namespace goap
