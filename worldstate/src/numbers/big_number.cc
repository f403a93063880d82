#include "goap/big_number.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "worldstate/src/numbers/extended.h"

namespace goap {
namespace {

using internal::Extended;

constexpr double kEndless = std::numeric_limits<double>::infinity();
constexpr double kNotANumber = std::numeric_limits<double>::quiet_NaN();

BigNumber PowerOfE(Extended power) {
  if (power.digits != 0 && power.exponent >= 55) return power.negative ? 0 : kEndless;
  return NaturalExp(power).Rounded();
}

double LogBy(Extended (*log)(Extended), BigNumber x) {
  if (!(x > 0) || !x.IsFinite()) return x == 0 ? -kEndless : x > 0 ? kEndless : kNotANumber;
  return log(Extended::From(x)).Rounded().ToDouble();
}

}  // namespace

BigNumber BigNumber::Normalized(double mantissa, int64_t scale) {
  if (mantissa == 0 || !std::isfinite(mantissa)) return {mantissa + 0.0, 0};
  scale = std::clamp(scale, -2 * kMostScale, 2 * kMostScale);
  for (; std::abs(mantissa) >= 0x1p256; ++scale) mantissa *= 0x1p-512;
  for (; std::abs(mantissa) < 0x1p-256; --scale) mantissa *= 0x1p512;
  if (scale > kMostScale) return {std::copysign(kEndless, mantissa), 0};
  return scale < -kMostScale ? BigNumber() : BigNumber(mantissa, scale);
}

BigNumber BigNumber::AddApart(BigNumber a, BigNumber b) {
  if (!a.IsFinite() || !b.IsFinite()) return a.mantissa_ + b.mantissa_;
  if (a.mantissa_ == 0 || (b.mantissa_ != 0 && a.scale_ < b.scale_)) std::swap(a, b);
  if (b.mantissa_ == 0 || a.scale_ > b.scale_ + 1) return a;
  return FromParts(a.mantissa_ + b.mantissa_ * 0x1p-512, a.scale_);
}

double BigNumber::Unscaled() const {
  return std::ldexp(mantissa_, 512 * static_cast<int>(std::clamp<int64_t>(scale_, -3, 3)));
}

BigNumber BigNumber::Floor() const {
  if (scale_ < 0) return mantissa_ < 0 ? -1 : 0;
  return scale_ > 0 ? *this : std::floor(mantissa_);
}

BigNumber BigNumber::Round() const { return scale_ > 0 ? *this : std::round(ToDouble()); }

BigNumber BigNumber::Sqrt() const {
  const int64_t odd = scale_ & 1;
  return FromParts(std::sqrt(odd != 0 ? mantissa_ * 0x1p512 : mantissa_), (scale_ - odd) / 2);
}

BigNumber BigNumber::Pow(BigNumber exponent) const {
  if (!IsFinite() || !exponent.IsFinite()) return kNotANumber;
  if (mantissa_ == 0) return exponent == 0 ? 1 : exponent > 0 ? 0 : kNotANumber;
  const Extended base = Extended::From(*this);
  const bool whole = exponent == exponent.Floor();
  const double power = exponent.ToDouble();
  if (whole && std::abs(power) * static_cast<double>(std::abs(base.exponent) + 1) < 0x1p60) {
    return WholePower(base, static_cast<int64_t>(power)).Rounded();
  }
  if (base.negative && !whole) return kNotANumber;
  const BigNumber size =
      PowerOfE(Extended::From(exponent) * internal::NaturalLog({base.digits, base.exponent}));
  return base.negative && std::abs(std::fmod(power, 2)) == 1 ? -size : size;
}

BigNumber BigNumber::Exp() const {
  return IsFinite() ? PowerOfE(Extended::From(*this)) : kNotANumber;
}

double BigNumber::Log() const { return LogBy(internal::NaturalLog, *this); }

double BigNumber::Log10() const { return LogBy(internal::CommonLog, *this); }

}  // namespace goap
