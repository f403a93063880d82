#ifndef GOAP_BIG_NUMBER_H_
#define GOAP_BIG_NUMBER_H_

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace goap {

// A number with a double's 53 bits and a decimal exponent of up to 1.3e15 either way. Wherever a
// double neither overflows nor underflows, arithmetic gives the same bits as with doubles. Past the
// range a result is infinite or 0, and one without a value is NaN, as with doubles.
class BigNumber {
 public:
  constexpr BigNumber() = default;
  // NOLINTNEXTLINE(google-explicit-constructor): it holds every double.
  BigNumber(double value) : BigNumber(FromParts(value, 0)) {}

  // Reads decimal text such as "12", "-0.5" or "1.5e1000". Nothing if it is anything else, or too
  // large.
  static std::optional<BigNumber> Parse(std::string_view text);

  static constexpr BigNumber Largest() { return {0x1.fffffffffffffp255, kMostScale}; }

  // The number is `mantissa() * 2^(512 * scale())`. A mantissa other than 0 has a magnitude from
  // 2^-256 up to 2^256, so most numbers are their own mantissa, and equal numbers have equal parts.
  constexpr double mantissa() const { return mantissa_; }
  constexpr int64_t scale() const { return scale_; }
  // Takes any mantissa.
  static BigNumber FromParts(double mantissa, int64_t scale) {
    const double size = mantissa < 0 ? -mantissa : mantissa;
    if (size >= 0x1p-256 && size < 0x1p256 && scale >= -kMostScale && scale <= kMostScale) {
      return {mantissa, scale};
    }
    return Normalized(mantissa, scale);
  }

  bool IsFinite() const { return mantissa_ - mantissa_ == 0; }
  // The nearest double, which may be infinite or 0.
  double ToDouble() const { return scale_ == 0 ? mantissa_ : Unscaled(); }

  // The shortest text that `Parse` reads as the same number: "1500", "0.25", "1.5e1000".
  std::string ToString() const;
  // For a screen, rounded to that many decimals, from 0 to 14: "1.23e456". Numbers below 1000 are
  // written out, without zeros at the end: "12.5".
  std::string ToScientific(int decimals = 2) const;
  // The same with the short scale's names: "1.23 K", M, B, T, Qa, Qi, Sx, Sp, Oc, No, Dc, UDc and
  // so on. From 1e306 on there are no names, and it is `ToScientific`.
  std::string ToShortScale(int decimals = 2) const;

  friend constexpr BigNumber operator-(BigNumber a) { return {0 - a.mantissa_, a.scale_}; }
  friend BigNumber operator+(BigNumber a, BigNumber b) {
    return a.scale_ == b.scale_ ? FromParts(a.mantissa_ + b.mantissa_, a.scale_) : AddApart(a, b);
  }
  friend BigNumber operator-(BigNumber a, BigNumber b) { return a + -b; }
  friend BigNumber operator*(BigNumber a, BigNumber b) {
    return FromParts(a.mantissa_ * b.mantissa_, a.scale_ + b.scale_);
  }
  friend BigNumber operator/(BigNumber a, BigNumber b) {
    return FromParts(a.mantissa_ / b.mantissa_, a.scale_ - b.scale_);
  }
  BigNumber& operator+=(BigNumber b) { return *this = *this + b; }
  BigNumber& operator-=(BigNumber b) { return *this = *this - b; }
  BigNumber& operator*=(BigNumber b) { return *this = *this * b; }
  BigNumber& operator/=(BigNumber b) { return *this = *this / b; }

  friend constexpr bool operator==(BigNumber, BigNumber) = default;
  friend std::partial_ordering operator<=>(BigNumber a, BigNumber b) {
    return a.scale_ == b.scale_ ? a.mantissa_ <=> b.mantissa_ : AddApart(a, -b).mantissa_ <=> 0.0;
  }

  // As the functions of expressions, with the same bits on every platform. `Round` takes a half
  // away from 0.
  BigNumber Abs() const { return mantissa_ < 0 ? -*this : *this; }
  BigNumber Floor() const;
  BigNumber Ceil() const { return -(-*this).Floor(); }
  BigNumber Round() const;
  BigNumber Sqrt() const;
  BigNumber Pow(BigNumber exponent) const;
  BigNumber Exp() const;
  double Log() const;
  double Log10() const;

 private:
  static constexpr int64_t kMostScale = int64_t{1} << 43;

  constexpr BigNumber(double mantissa, int64_t scale) : mantissa_(mantissa), scale_(scale) {}

  static BigNumber Normalized(double mantissa, int64_t scale);
  static BigNumber AddApart(BigNumber a, BigNumber b);
  double Unscaled() const;

  double mantissa_ = 0;
  int64_t scale_ = 0;  // 0 for a mantissa that is 0 or not finite.
};

}  // namespace goap

#endif  // GOAP_BIG_NUMBER_H_
