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
  enum class Kind : uint8_t { kWhole, kReal, kTooLow, kTooHigh, kUndefined };

  static Scalar Whole(int64_t whole) { return {whole, Kind::kWhole}; }
  static Scalar Real(double real);
  static Scalar From(const Value& value);

  bool has_value() const { return kind <= Kind::kReal; }
  bool is_true() const { return kind == Kind::kWhole && bits != 0; }
  double real() const {
    return kind == Kind::kReal ? std::bit_cast<double>(bits) : static_cast<double>(bits);
  }
  std::optional<Value> As(Type type) const;

  int64_t bits;
  Kind kind;
};

inline constexpr Scalar kZero = {0, Scalar::Kind::kWhole};

// The sign of `left - right`, exact even for a whole number that no double can hold. Both must have
// values.
int Compare(Scalar left, Scalar right);

// False if either has no value.
inline bool IsLess(Scalar left, Scalar right) {
  if (left.kind == Scalar::Kind::kWhole && right.kind == left.kind) return left.bits < right.bits;
  return left.has_value() && right.has_value() && Compare(left, right) < 0;
}

Scalar Compute(Op op, Scalar operand);
Scalar Compute(Op op, Scalar left, Scalar right);

// The value as one of that type, if that loses nothing. A real takes any whole number, and a whole
// number takes a real that has no fraction.
inline std::optional<Scalar> Coerce(const Value& value, Type type) {
  const Scalar scalar = Scalar::From(value);
  if (!scalar.has_value()) return std::nullopt;
  if (TypeOf(value) == type) return scalar;
  if (!IsNumber(TypeOf(value)) || !IsNumber(type)) return std::nullopt;
  const double real = scalar.real();
  if (type == Type::kReal) return Scalar::Real(real);
  if (real != std::floor(real) || real < -kTwoTo63 || real >= kTwoTo63) return std::nullopt;
  return Scalar::Whole(static_cast<int64_t>(real));
}

}  // namespace goap::internal::inline worldstate

#endif  // GOAP_WORLDSTATE_INTERNAL_SCALAR_H_
