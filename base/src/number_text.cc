#include "base/internal/number_text.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <iterator>
#include <limits>

#include "absl/strings/ascii.h"
#include "absl/strings/charconv.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"

namespace goap::internal {
namespace {

// A finite number. The first digit is worth 10 to the `exponent`.
struct Digits {
  std::string Plain() const {
    const int before_point = std::max(exponent + 1, 1);
    std::string text = std::string(std::max(-exponent, 0), '0') + digits;
    if (std::ssize(text) > before_point) return sign + text.insert(before_point, ".");
    text.resize(before_point, '0');
    return sign + text;
  }

  std::string Scientific() const {
    return absl::StrCat(sign, digits.substr(0, 1), digits.size() > 1 ? "." : "", digits.substr(1),
                        exponent < 0 ? "e-" : "e+", absl::Dec(std::abs(exponent), absl::kZeroPad2));
  }

  std::string sign;
  std::string digits;
  int exponent;
};

// Without zeros at the end. Only digits are taken from Abseil's text, because for an extreme number
// that has the locale's decimal point.
Digits Rounded(double number, int count) {
  const std::string text = absl::StrFormat("%.*e", count - 1, number);
  const size_t e = text.rfind('e');
  Digits rounded = {std::signbit(number) ? "-" : "", "",
                    static_cast<int>(std::strtol(&text[e + 1], nullptr, 10))};
  std::ranges::copy_if(text.substr(0, e), std::back_inserter(rounded.digits), absl::ascii_isdigit);
  while (rounded.digits.size() > 1 && rounded.digits.back() == '0') rounded.digits.pop_back();
  return rounded;
}

template <typename Real>
Digits Fewest(Real number) {
  using Limits = std::numeric_limits<Real>;
  // Text of up to `digits10` digits survives being read, so no shorter text differs but by zeros.
  for (int count = std::isnormal(number) ? Limits::digits10 : 1;; ++count) {
    Digits rounded = Rounded(number, count);
    const std::string text = rounded.Scientific();
    Real read = 0;
    const auto error = absl::from_chars(text.data(), text.data() + text.size(), read).ec;
    if ((error == std::errc() && read == number) || count == Limits::max_digits10) return rounded;
  }
}

// The sign of NaN differs between processors.
std::string NotFinite(double number) { return number > 0 ? "inf" : number < 0 ? "-inf" : "nan"; }

// A whole number has its exact digits, which take no more room than zeros.
std::string PlainOf(double number, const Digits& fewest) {
  return std::trunc(number) == number ? absl::StrFormat("%.0f", number) : fewest.Plain();
}

template <typename Real>
std::string ShortestOf(Real number) {
  if (!std::isfinite(number)) return NotFinite(number);
  const Digits fewest = Fewest(number);
  const std::string scientific = fewest.Scientific();
  return scientific.size() < fewest.Plain().size() ? scientific : PlainOf(number, fewest);
}

}  // namespace

std::string Shortest(double number) { return ShortestOf(number); }
std::string Shortest(float number) { return ShortestOf(number); }

std::string ShortestPlain(double number) {
  return std::isfinite(number) ? PlainOf(number, Fewest(number)) : NotFinite(number);
}

std::string Significant(double number, int digits) {
  if (!std::isfinite(number)) return NotFinite(number);
  const Digits rounded = Rounded(number, digits);
  return rounded.exponent < -4 || rounded.exponent >= digits ? rounded.Scientific()
                                                             : rounded.Plain();
}

}  // namespace goap::internal
