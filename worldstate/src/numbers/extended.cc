#include "worldstate/src/numbers/extended.h"

#include <array>
#include <bit>
#include <cmath>
#include <cstdlib>
#include <utility>

namespace goap::internal::inline worldstate {
namespace {

using absl::uint128;
using absl::Uint128High64;
using absl::Uint128Low64;

constexpr Extended kOne = {absl::MakeUint128(uint64_t{1} << 63, 0), 0};
constexpr Extended kLogOf2 = {absl::MakeUint128(0xb17217f7d1cf79ab, 0xc9e3b39803f2f6af), -1};
constexpr Extended kLog2OfE = {absl::MakeUint128(0xb8aa3b295c17f0bb, 0xbe87fed0691d3e89), 0};
constexpr Extended kLog10OfE = {absl::MakeUint128(0xde5bd8a937287195, 0x355baaafad33dc32), -2};

// 1 / k as fractions of 128 bits, from k = 2 on.
constexpr auto kReciprocals = [] {
  std::array<uint128, 48> table = {};
  for (uint64_t k = 2; k < table.size(); ++k) {
    std::array<uint64_t, 4> limbs = {};
    uint64_t rest = 1;
    for (uint64_t& limb : limbs) {
      limb = (rest << 32) / k;
      rest = (rest << 32) % k;
    }
    table[k] = absl::MakeUint128(limbs[0] << 32 | limbs[1], limbs[2] << 32 | limbs[3]);
  }
  return table;
}();

// The upper half of the product, less at most 2.
uint128 MultiplyHigh(uint128 a, uint128 b) {
  return uint128(Uint128High64(a)) * Uint128High64(b) +
         Uint128High64(uint128(Uint128High64(a)) * Uint128Low64(b)) +
         Uint128High64(uint128(Uint128Low64(a)) * Uint128High64(b));
}

Extended Aligned(uint128 digits, int64_t exponent, bool negative) {
  if (digits == 0) return {};
  const int zeros = Uint128High64(digits) != 0 ? std::countl_zero(Uint128High64(digits))
                                               : 64 + std::countl_zero(Uint128Low64(digits));
  return {digits << zeros, exponent - zeros, negative};
}

Extended Signed(int64_t whole) { return Extended::FromWhole(std::abs(whole), whole < 0); }

}  // namespace

Extended Extended::From(BigNumber finite) {
  if (finite == 0) return {};
  const auto bits = std::bit_cast<uint64_t>(finite.mantissa());
  const auto exponent = static_cast<int64_t>(bits >> 52 & 0x7ff) - 1023;
  return {absl::MakeUint128(bits << 11 | uint64_t{1} << 63, 0), exponent + 512 * finite.scale(),
          finite.mantissa() < 0};
}

Extended Extended::FromWhole(uint128 size, bool negative) { return Aligned(size, 127, negative); }

BigNumber Extended::Rounded() const {
  const uint64_t high = Uint128High64(digits);
  const bool above_half = (high & 0x3ff) != 0 || Uint128Low64(digits) != 0;
  const bool up = (high & 0x400) != 0 && (above_half || (high & 0x800) != 0);
  const auto size = static_cast<double>((high >> 11) + (up ? 1 : 0));
  const auto power = std::bit_cast<double>(static_cast<uint64_t>(exponent % 512 - 52 + 1023) << 52);
  return BigNumber::FromParts((negative ? -size : size) * power, exponent / 512);
}

uint128 Extended::Fixed(int bits) const {
  const int64_t shift = 127 - exponent - bits;
  return digits == 0 || shift > 127 ? 0 : digits >> static_cast<int>(shift);
}

Extended operator-(Extended a) { return {a.digits, a.exponent, !a.negative}; }

Extended operator+(Extended a, Extended b) {
  if (a.digits == 0 || b.digits == 0) return a.digits == 0 ? b : a;
  if (std::pair(a.exponent, a.digits) < std::pair(b.exponent, b.digits)) std::swap(a, b);
  const int64_t shift = a.exponent - b.exponent + 1;
  const uint128 lesser = shift > 127 ? 0 : b.digits >> static_cast<int>(shift);
  const uint128 greater = a.digits >> 1;
  return Aligned(a.negative == b.negative ? greater + lesser : greater - lesser, a.exponent + 1,
                 a.negative);
}

Extended operator*(Extended a, Extended b) {
  return Aligned(MultiplyHigh(a.digits, b.digits), a.exponent + b.exponent + 1,
                 a.negative != b.negative);
}

// Newton's method doubles a double's 53 bits twice.
Extended Reciprocal(Extended a) {
  const Extended size = {a.digits, 0};
  Extended inverse = Extended::From(1 / size.Rounded().mantissa());
  for (int i = 0; i < 2; ++i) inverse = inverse + inverse * (kOne + -(size * inverse));
  return {inverse.digits, inverse.exponent - a.exponent, a.negative};
}

Extended WholePower(Extended base, int64_t power) {
  Extended result = kOne;
  for (auto rest = static_cast<uint64_t>(std::abs(power)); rest != 0; rest >>= 1) {
    if ((rest & 1) != 0) result = result * base;
    if (rest > 1) base = base * base;
  }
  return power < 0 ? Reciprocal(result) : result;
}

// With x = m * 2^e and m from 3/4 to 3/2, ln m = 2 * z * (1 + z^2 / 3 + z^4 / 5 + ...), where
// z = (m - 1) / (m + 1). Since |z| <= 1/5, each term gains more than four bits.
Extended NaturalLog(Extended x) {
  const int64_t halved = Uint128High64(x.digits) >> 62 == 3 ? 1 : 0;
  const Extended m = {x.digits, -halved};
  const Extended z = (m + -kOne) * Reciprocal(m + kOne);
  const uint128 square = (z * z).Fixed(128);
  uint128 tail = 0;
  for (size_t k = kReciprocals.size() - 1; k > 1; k -= 2) {
    tail = MultiplyHigh(kReciprocals[k] + tail, square);
  }
  return Signed(x.exponent + halved) * kLogOf2 + (z + z) * (kOne + Aligned(tail, -1, false));
}

// With x / ln 2 = k + f and f from 0 to 1, e^x = 2^k * e^(f * ln 2), by Taylor's series.
Extended NaturalExp(Extended x) {
  const Extended doublings = x * kLog2OfE;
  auto whole = static_cast<int64_t>(doublings.Fixed(0));
  if (x.negative) whole = -whole - 1;
  const uint128 rest = ((doublings + Signed(-whole)) * kLogOf2).Fixed(128);
  const uint128 one = uint128(1) << 126;
  uint128 sum = one;
  for (size_t k = 28; k > 1; --k) {
    sum = one + MultiplyHigh(sum, MultiplyHigh(rest, kReciprocals[k]));
  }
  return Aligned(one + MultiplyHigh(sum, rest), whole + 1, false);
}

Extended CommonLog(Extended x) { return NaturalLog(x) * kLog10OfE; }

}  // namespace goap::internal::inline worldstate
