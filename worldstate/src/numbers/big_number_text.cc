// Big numbers from and to decimal text. Nothing here depends on the locale.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

#include "absl/strings/charconv.h"
#include "absl/strings/str_format.h"
#include "base/internal/number_text.h"
#include "base/internal/text.h"
#include "goap/big_number.h"
#include "worldstate/src/numbers/extended.h"

namespace goap {
namespace {

using internal::Cat;
using internal::Extended;

// More than any big number has.
constexpr int64_t kMostDecimalExponent = 4'000'000'000'000'000;

Extended PowerOfTen(int64_t exponent) { return WholePower(Extended::FromWhole(10), exponent); }

// A magnitude as d.ddd times 10 to the `exponent`.
struct Decimal {
  std::string digits;
  int64_t exponent;
};

// Rounds to that many digits, at most 18. The number must be finite and not 0.
Decimal ToDecimal(BigNumber number, int count) {
  const Extended size = Extended::From(number.Abs());
  // The logarithm may be one too high or too low, which the count of digits then shows.
  for (auto exponent = static_cast<int64_t>(std::floor(number.Abs().Log10())) + 1;; --exponent) {
    const absl::uint128 fine = (size * PowerOfTen(count - 1 - exponent)).Fixed(32) + 1;
    if ((fine >> 32) < PowerOfTen(count - 1).Fixed(0)) continue;
    const std::string digits = Cat(static_cast<uint64_t>((fine + (uint64_t{1} << 31)) >> 32));
    return {digits.substr(0, count), exponent + std::ssize(digits) - count};
  }
}

std::string WithPoint(std::string digits, size_t before_point) {
  if (digits.size() > before_point) digits.insert(before_point, ".");
  return digits;
}

std::string Scientific(BigNumber number, const Decimal& decimal) {
  return Cat(number < 0 ? "-" : "", WithPoint(decimal.digits, 1), "e", decimal.exponent);
}

// Empty unless it rounds to less than 1000.
std::string Plain(BigNumber number, int decimals) {
  if (!(number.Abs() < 1000)) return number.IsFinite() ? "" : number.ToString();
  std::string text = absl::StrFormat("%.*f", decimals, number.ToDouble());
  if (decimals > 0) text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return text == "1000" || text == "-1000" ? "" : text == "-0" ? "0" : text;
}

// The name of 1000 to that power, from 1 to 101.
std::string ShortScaleName(size_t thousands) {
  constexpr auto kFirst = std::to_array<std::string_view>({"K", "M", "B"});
  constexpr auto kUnits =
      std::to_array<std::string_view>({"", "U", "D", "T", "Qa", "Qi", "Sx", "Sp", "Oc", "No"});
  constexpr auto kTens = std::to_array<std::string_view>(
      {"", "Dc", "Vg", "Tg", "Qag", "Qig", "Sxg", "Spg", "Ocg", "Nog", "Ce"});
  if (thousands <= kFirst.size()) return std::string(kFirst[thousands - 1]);
  return Cat(kUnits[(thousands - 1) % 10], kTens[(thousands - 1) / 10]);
}

bool TakeSign(std::string_view& text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  return negative;
}

std::string_view TakeDigits(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits;
}

BigNumber FromDecimal(std::string digits, int64_t exponent) {
  const std::string text = Cat(digits, "e", exponent);
  double real = 0;
  if (absl::from_chars(text.data(), text.data() + text.size(), real).ec == std::errc() &&
      std::isnormal(real)) {
    return real;
  }
  constexpr size_t kMostDigits = 38;
  digits.erase(0, digits.find_first_not_of('0'));
  absl::uint128 whole = 0;
  for (const char digit : digits.substr(0, kMostDigits)) whole = 10 * whole + (digit - '0');
  exponent += static_cast<int64_t>(std::max(digits.size(), kMostDigits) - kMostDigits);
  return (Extended::FromWhole(whole) * PowerOfTen(exponent)).Rounded();
}

}  // namespace

std::optional<BigNumber> BigNumber::Parse(std::string_view text) {
  const bool negative = TakeSign(text);
  std::string digits(TakeDigits(text));
  int64_t exponent = std::ssize(digits);
  if (text.starts_with('.')) digits += TakeDigits(text = text.substr(1));
  exponent -= std::ssize(digits);
  if (text.starts_with('e') || text.starts_with('E')) {
    const bool downward = TakeSign(text = text.substr(1));
    const std::string_view figures = TakeDigits(text);
    if (figures.empty()) return std::nullopt;
    int64_t power = 0;
    for (const char c : figures) power = std::min(10 * power + (c - '0'), kMostDecimalExponent);
    exponent += downward ? -power : power;
  }
  if (digits.empty() || !text.empty()) return std::nullopt;
  const BigNumber size = FromDecimal(std::move(digits), exponent);
  if (!size.IsFinite()) return std::nullopt;
  return negative ? -size : size;
}

std::string BigNumber::ToString() const {
  if (!IsFinite()) return *this > 0 ? "inf" : *this < 0 ? "-inf" : "nan";
  if (*this == 0 || (Abs() >= 1e-6 && Abs() < 1e15)) return internal::ShortestPlain(mantissa_);
  // Text of up to 15 digits survives being read, so no shorter text differs but by zeros.
  for (int count = 15;; ++count) {
    Decimal decimal = ToDecimal(*this, count);
    decimal.digits.erase(decimal.digits.find_last_not_of('0') + 1);
    std::string text = Scientific(*this, decimal);
    if (count == 17 || Parse(text) == *this) return text;
  }
}

std::string BigNumber::ToScientific(int decimals) const {
  decimals = std::clamp(decimals, 0, 14);
  const std::string plain = Plain(*this, decimals);
  return plain.empty() ? Scientific(*this, ToDecimal(*this, decimals + 1)) : plain;
}

std::string BigNumber::ToShortScale(int decimals) const {
  decimals = std::clamp(decimals, 0, 14);
  if (std::string plain = Plain(*this, decimals); !plain.empty()) return plain;
  const auto whole_digits = [](const Decimal& x) { return static_cast<int>(x.exponent % 3) + 1; };
  Decimal decimal = ToDecimal(*this, decimals + whole_digits(ToDecimal(*this, 17)));
  if (decimal.exponent >= 306) return ToScientific(decimals);
  // Rounding up may have made it one digit longer.
  decimal.digits.resize(decimals + whole_digits(decimal), '0');
  return Cat(*this < 0 ? "-" : "", WithPoint(decimal.digits, whole_digits(decimal)), " ",
             ShortScaleName(static_cast<size_t>(decimal.exponent / 3)));
}

}  // namespace goap
