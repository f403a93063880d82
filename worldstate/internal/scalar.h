#ifndef GOAP_WORLDSTATE_INTERNAL_SCALAR_H_
#define GOAP_WORLDSTATE_INTERNAL_SCALAR_H_

#include <bit>
#include <cmath>
#include <cstdint>
#include <optional>

#include "goap/expr.h"
#include "goap/value.h"

namespace goap::internal::inline worldstate {

// The first real above every whole number.
inline constexpr double kTwoTo63 = 9223372036854775808.0;

// A value during evaluation. Flags and options count as whole numbers.
struct Scalar {
  // An overflow has no value as an operand, but a fact that clamps needs to know its sign.
  // `kSkipped` is what `kThen` gives for a test that fails.
  enum class Kind : uint8_t { kWhole, kReal, kBig, kTooLow, kTooHigh, kUndefined, kSkipped };

  Scalar() = default;
  constexpr Scalar(int64_t value_bits, Kind value_kind, int64_t scale = 0)
      : bits(value_bits), tag_(scale * 256 + static_cast<int64_t>(value_kind)) {}

  static Scalar Whole(int64_t whole) { return {whole, Kind::kWhole}; }
  static Scalar Real(double real);
  static Scalar Big(BigNumber big);
  static Scalar From(const Value& value);

  constexpr Kind kind() const { return static_cast<Kind>(tag_ & 255); }
  // Of a big number.
  constexpr int64_t scale() const { return tag_ >> 8; }
  bool has_value() const { return kind() <= Kind::kBig; }
  bool is_true() const { return kind() == Kind::kWhole && bits != 0; }
  // A big number stops at the largest double.
  double real() const {
    if (kind() == Kind::kWhole) return static_cast<double>(bits);
    return scale() == 0 ? std::bit_cast<double>(bits) : Saturated();
  }
  BigNumber big() const {
    return BigNumber::FromParts(
        kind() == Kind::kWhole ? static_cast<double>(bits) : std::bit_cast<double>(bits), scale());
  }
  std::optional<Value> As(Type type) const;

  // Whether they have the same kind and bits.
  friend bool operator==(Scalar, Scalar) = default;

  // A whole number, or the bits of a real or of a big number's mantissa.
  int64_t bits;

 private:
  double Saturated() const;

  // The kind and the scale share a word, so that a scalar travels in two registers.
  int64_t tag_;
};

inline constexpr Scalar kUndefined = {0, Scalar::Kind::kUndefined};
inline constexpr Scalar kZero = {0, Scalar::Kind::kWhole};

// The sign of `left - right`, exact even for a whole number that no double can hold. Both must have
// values.
int Compare(Scalar left, Scalar right);

// False if either has no value.
inline bool IsLess(Scalar left, Scalar right) {
  if (left.kind() == Scalar::Kind::kWhole && right.kind() == left.kind())
    return left.bits < right.bits;
  return left.has_value() && right.has_value() && Compare(left, right) < 0;
}

// `kRandom` gives its lower end here.
Scalar Compute(Op op, Scalar operand);
Scalar Compute(Op op, Scalar left, Scalar right);

// The value as one of that type, if that loses nothing but digits past the 53rd bit. So a whole
// number takes no fraction.
std::optional<Scalar> Coerce(const Value& value, Type type);

}  // namespace goap::internal::inline worldstate

#endif  // GOAP_WORLDSTATE_INTERNAL_SCALAR_H_
