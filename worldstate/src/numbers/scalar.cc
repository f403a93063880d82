#include "worldstate/internal/scalar.h"

#include <algorithm>
#include <array>
#include <cfloat>
#include <cmath>
#include <limits>

#include "absl/numeric/int128.h"
#include "worldstate/src/numbers/curve_functions.h"
#include "worldstate/src/numbers/extended.h"

static_assert(
    FLT_EVAL_METHOD == 0,
    "Results would differ from other platforms'. On 32-bit x86, use -msse2 -mfpmath=sse.");

namespace goap::internal::inline worldstate {
namespace {

using Kind = Scalar::Kind;

Scalar Truth(bool truth) { return Scalar::Whole(truth ? 1 : 0); }

Scalar Narrowed(absl::int128 exact) {
  if (exact > std::numeric_limits<int64_t>::max()) return {0, Kind::kTooHigh};
  if (exact < std::numeric_limits<int64_t>::min()) return {0, Kind::kTooLow};
  return Scalar::Whole(static_cast<int64_t>(exact));
}

// A rounded real that is too large for 64 bits stays a real, which a real fact can still hold.
Scalar Rounded(double integral) {
  if (integral < -kTwoTo63 || integral >= kTwoTo63) return Scalar::Real(integral);
  return Scalar::Whole(static_cast<int64_t>(integral));
}

template <typename T>
int Sign(T left, T right) {
  return (left > right) - (left < right);
}

template <typename T>
T WithSignOf(T divisor, T remainder) {
  return remainder != 0 && (remainder < 0) != (divisor < 0) ? remainder + divisor : remainder;
}

Scalar Modulo(Scalar left, Scalar right) {
  if (right.real() == 0) return kUndefined;
  if (left.kind() == Kind::kReal || right.kind() == Kind::kReal) {
    // fmod is exact, so it gives the same result everywhere.
    return Scalar::Real(WithSignOf(right.real(), std::fmod(left.real(), right.real())));
  }
  return Scalar::Whole(right.bits == -1 ? 0 : WithSignOf(right.bits, left.bits % right.bits));
}

// The remainder of the digits' powers of two is found by squaring, as fmod would find it.
BigNumber BigRemainder(BigNumber left, BigNumber right) {
  if (left.Abs() < right.Abs()) return left;
  const Extended dividend = Extended::From(left);
  const Extended divisor = Extended::From(right);
  const absl::uint128 modulus = divisor.digits >> 75;
  absl::uint128 rest = (dividend.digits >> 75) % modulus;
  absl::uint128 square = 2;
  for (int64_t shift = dividend.exponent - divisor.exponent; shift != 0; shift >>= 1) {
    if ((shift & 1) != 0) rest = rest * square % modulus;
    square = square * square % modulus;
  }
  Extended remainder = Extended::FromWhole(rest, dividend.negative);
  remainder.exponent += divisor.exponent - 52;
  return remainder.Rounded();
}

// A price such as `pow(1.15, owned)` is asked for many times before it changes, and a power that is
// the same on every platform takes as long as a hundred other operations.
BigNumber RecentPow(BigNumber base, BigNumber exponent) {
  struct Power {
    BigNumber base;
    BigNumber exponent;
    BigNumber result;  // 0 counts as unknown.
  };
  constexpr int kSlotBits = 7;
  thread_local std::array<Power, 1 << kSlotBits> recent;
  const uint64_t key = std::bit_cast<uint64_t>(base.mantissa()) ^
                       (std::bit_cast<uint64_t>(exponent.mantissa()) >> 32);
  Power& power = recent[(key * 0x9e3779b97f4a7c15) >> (64 - kSlotBits)];
  if (power.base != base || power.exponent != exponent || power.result == 0) {
    power = {base, exponent, base.Pow(exponent)};
  }
  return power.result;
}

// The functions that are worked out in big numbers give a real for operands that are not big.
Scalar OfKind(bool big, BigNumber result) {
  return big ? Scalar::Big(result) : Scalar::Real(result.ToDouble());
}

Scalar ComputeBig(Op op, BigNumber x) {
  switch (op) {
    case Op::kNegate:
      return Scalar::Big(-x);
    case Op::kAbs:
      return Scalar::Big(x.Abs());
    case Op::kFloor:
      return Scalar::Big(x.Floor());
    case Op::kCeil:
      return Scalar::Big(x.Ceil());
    case Op::kRound:
      return Scalar::Big(x.Round());
    case Op::kSqrt:
      return Scalar::Big(x.Sqrt());
    case Op::kLogistic:
      return Scalar::Big(Sigmoid(x.ToDouble()));
    case Op::kDegree:
      return Scalar::Big(std::clamp<BigNumber>(x, 0, 1));
    default:
      return Scalar::Big(x);
  }
}

Scalar ComputeBig(Op op, BigNumber left, BigNumber right) {
  switch (op) {
    case Op::kAdd:
      return Scalar::Big(left + right);
    case Op::kSubtract:
      return Scalar::Big(left - right);
    case Op::kMultiply:
      return Scalar::Big(left * right);
    case Op::kDivide:
      return right == 0 ? kUndefined : Scalar::Big(left / right);
    case Op::kModulo:
      return right == 0 ? kUndefined : Scalar::Big(WithSignOf(right, BigRemainder(left, right)));
    case Op::kMax:
      return Scalar::Big(std::max(left, right));
    case Op::kPow:
      return Scalar::Big(RecentPow(left, right));
    case Op::kRamp:
      return Scalar::Big(left >= right ? 1 : left <= 0 ? 0 : left / right);
    default:
      return Scalar::Big(std::min(left, right));
  }
}

// The operations that can do without the value of an operand.
Scalar Choose(Op op, Scalar left, Scalar right) {
  if (op == Op::kElse) return left.kind() == Kind::kSkipped ? right : left;
  if (!left.has_value()) return kUndefined;
  if (op == Op::kThen) return left.bits != 0 ? right : Scalar(0, Kind::kSkipped);
  return (left.bits != 0) == (op == Op::kAnd) ? right : left;
}

}  // namespace

Scalar Scalar::Big(BigNumber big) {
  if (!big.IsFinite()) return Real(big.mantissa());
  return {std::bit_cast<int64_t>(big.mantissa()), Kind::kBig, big.scale()};
}

double Scalar::Saturated() const {
  using Limits = std::numeric_limits<double>;
  return std::clamp(big().ToDouble(), Limits::lowest(), Limits::max());
}

Scalar Scalar::Real(double real) {
  if (std::isnan(real)) return kUndefined;
  if (std::isinf(real)) return {0, real > 0 ? Kind::kTooHigh : Kind::kTooLow};
  // Adding zero turns -0 into 0, so that equal states have equal bits.
  return {std::bit_cast<int64_t>(real + 0.0), Kind::kReal};
}

Scalar Scalar::From(const Value& value) {
  if (const auto* whole = std::get_if<int64_t>(&value)) return Whole(*whole);
  if (const auto* real = std::get_if<double>(&value)) return Real(*real);
  if (const auto* flag = std::get_if<bool>(&value)) return Truth(*flag);
  if (const auto* big = std::get_if<BigNumber>(&value)) return Big(*big);
  return Whole(static_cast<int64_t>(std::get<Option>(value).id()));
}

std::optional<Value> Scalar::As(Type type) const {
  if (!has_value()) return std::nullopt;
  if (type == Type::kFlag) return bits != 0;
  if (type == Type::kChoice) return Option::FromId(static_cast<uint64_t>(bits));
  if (type == Type::kBig) return big();
  if (scale() > 0 && !std::isfinite(big().ToDouble())) return std::nullopt;
  if (type == Type::kReal) return real();
  const Scalar whole = kind() == Kind::kWhole ? *this : Rounded(real());
  if (whole.kind() != Kind::kWhole) return std::nullopt;
  return whole.bits;
}

std::optional<Scalar> Coerce(const Value& value, Type type) {
  const Scalar scalar = Scalar::From(value);
  if (!scalar.has_value()) return std::nullopt;
  if (TypeOf(value) == type) return scalar;
  if (!IsNumber(TypeOf(value)) || !IsNumber(type)) return std::nullopt;
  if (type == Type::kWhole && scalar.big() != scalar.big().Floor()) return std::nullopt;
  const std::optional<Value> converted = scalar.As(type);
  return converted ? std::optional(Scalar::From(*converted)) : std::nullopt;
}

int Compare(Scalar left, Scalar right) {
  if (left.kind() == Kind::kWhole && right.kind() == Kind::kWhole)
    return Sign(left.bits, right.bits);
  if ((left.scale() | right.scale()) != 0) return Sign(left.big(), right.big());
  if (left.real() != right.real() || (left.kind() != Kind::kWhole && right.kind() != Kind::kWhole))
    return Sign(left.real(), right.real());
  if (left.real() == kTwoTo63) return left.kind() == Kind::kWhole ? -1 : 1;
  const auto exact = [](Scalar x) { return x.kind() == Kind::kWhole ? x : Rounded(x.real()); };
  return Sign(exact(left).bits, exact(right).bits);
}

Scalar Compute(Op op, Scalar operand) {
  if (!operand.has_value()) return kUndefined;
  const bool whole = operand.kind() == Kind::kWhole;
  const bool big = operand.kind() == Kind::kBig;
  if (op == Op::kExp) return OfKind(big, operand.big().Exp());
  if (op == Op::kLog || op == Op::kLog10) {
    if (!IsLess(kZero, operand)) return kUndefined;
    return OfKind(big, op == Op::kLog ? operand.big().Log() : operand.big().Log10());
  }
  if (big || op == Op::kAsBig) return ComputeBig(op, operand.big());
  switch (op) {
    case Op::kNot:
      return Truth(operand.bits == 0);
    case Op::kAbs:
      if (operand.real() >= 0) return operand;
      [[fallthrough]];
    case Op::kNegate:
      return whole ? Narrowed(-absl::int128(operand.bits)) : Scalar::Real(-operand.real());
    case Op::kFloor:
      return whole ? operand : Rounded(std::floor(operand.real()));
    case Op::kCeil:
      return whole ? operand : Rounded(std::ceil(operand.real()));
    case Op::kRound:
      return whole ? operand : Rounded(std::round(operand.real()));
    case Op::kAsReal:
      return Scalar::Real(operand.real());
    case Op::kLogistic:
      return Scalar::Real(Sigmoid(operand.real()));
    case Op::kDegree:
      return Scalar::Real(Ramp(operand.real(), 1));
    default:
      return operand.real() < 0 ? kUndefined : Scalar::Real(std::sqrt(operand.real()));
  }
}

Scalar Compute(Op op, Scalar left, Scalar right) {
  if (op >= Op::kThen && !(op >= Op::kEqual && op < Op::kAnd)) return Choose(op, left, right);
  if (std::max(left.kind(), right.kind()) >= Kind::kBig) [[unlikely]] {
    // A gain that overflows still stops at a cap.
    if (op == Op::kCapped && left.kind() == Kind::kTooHigh) return right;
    if (!left.has_value() || !right.has_value()) return kUndefined;
    if (op < Op::kEqual) return ComputeBig(op, left.big(), right.big());
  }
  const bool whole = left.kind() == Kind::kWhole && right.kind() == Kind::kWhole;
  const absl::int128 wide = left.bits;
  switch (op) {
    case Op::kAdd:
      return whole ? Narrowed(wide + right.bits) : Scalar::Real(left.real() + right.real());
    case Op::kSubtract:
      return whole ? Narrowed(wide - right.bits) : Scalar::Real(left.real() - right.real());
    case Op::kMultiply:
      return whole ? Narrowed(wide * right.bits) : Scalar::Real(left.real() * right.real());
    case Op::kDivide:
      return right.real() == 0 ? kUndefined : Scalar::Real(left.real() / right.real());
    case Op::kModulo:
      return Modulo(left, right);
    case Op::kPow:
      return Scalar::Real(RecentPow(left.big(), right.big()).ToDouble());
    case Op::kScale:
      return Scalar::Big(BigNumber::FromParts(left.real(), right.bits));
    case Op::kRandom:  // Only `EvaluateDrawing` has a stream to draw from.
      return kUndefined;
    case Op::kCapped:
    case Op::kMin:
      return whole ? Scalar::Whole(std::min(left.bits, right.bits))
                   : Scalar::Real(std::min(left.real(), right.real()));
    case Op::kMax:
      return whole ? Scalar::Whole(std::max(left.bits, right.bits))
                   : Scalar::Real(std::max(left.real(), right.real()));
    case Op::kRamp:
      return Scalar::Real(Ramp(left.real(), right.real()));
    case Op::kEqual:
      return Truth(Compare(left, right) == 0);
    case Op::kNotEqual:
      return Truth(Compare(left, right) != 0);
    case Op::kLess:
      return Truth(Compare(left, right) < 0);
    case Op::kLessEqual:
      return Truth(Compare(left, right) <= 0);
    case Op::kGreater:
      return Truth(Compare(left, right) > 0);
    default:
      return Truth(Compare(left, right) >= 0);
  }
}

}  // namespace goap::internal::inline worldstate
