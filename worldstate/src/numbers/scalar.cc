#include "worldstate/internal/scalar.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "absl/numeric/int128.h"
#include "worldstate/src/numbers/curve_functions.h"

namespace goap::internal::inline worldstate {
namespace {

using Kind = Scalar::Kind;

constexpr Scalar kUndefined = {0, Kind::kUndefined};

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
  if (left.kind == Kind::kReal || right.kind == Kind::kReal) {
    // fmod is exact, so it gives the same result everywhere.
    return Scalar::Real(WithSignOf(right.real(), std::fmod(left.real(), right.real())));
  }
  return Scalar::Whole(right.bits == -1 ? 0 : WithSignOf(right.bits, left.bits % right.bits));
}

}  // namespace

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
  return Whole(static_cast<int64_t>(std::get<Option>(value).id()));
}

std::optional<Value> Scalar::As(Type type) const {
  if (!has_value()) return std::nullopt;
  if (type == Type::kFlag) return bits != 0;
  if (type == Type::kChoice) return Option::FromId(static_cast<uint64_t>(bits));
  if (type == Type::kReal) return real();
  const Scalar whole = kind == Kind::kWhole ? *this : Rounded(real());
  if (whole.kind != Kind::kWhole) return std::nullopt;
  return whole.bits;
}

int Compare(Scalar left, Scalar right) {
  if (left.kind == Kind::kWhole && right.kind == Kind::kWhole) return Sign(left.bits, right.bits);
  if (left.real() != right.real() || left.kind == right.kind)
    return Sign(left.real(), right.real());
  if (left.real() == kTwoTo63) return left.kind == Kind::kWhole ? -1 : 1;
  const auto exact = [](Scalar x) { return x.kind == Kind::kWhole ? x : Rounded(x.real()); };
  return Sign(exact(left).bits, exact(right).bits);
}

Scalar Compute(Op op, Scalar operand) {
  if (!operand.has_value()) return kUndefined;
  const bool whole = operand.kind == Kind::kWhole;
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
    case Op::kLogistic:
      return Scalar::Real(Sigmoid(operand.real()));
    case Op::kDegree:
      return Scalar::Real(Ramp(operand.real(), 1));
    default:
      return operand.real() < 0 ? kUndefined : Scalar::Real(std::sqrt(operand.real()));
  }
}

Scalar Compute(Op op, Scalar left, Scalar right) {
  if (!left.has_value()) return kUndefined;
  if (op == Op::kAnd) return left.bits != 0 ? right : left;
  if (op == Op::kOr) return left.bits != 0 ? left : right;
  if (!right.has_value()) return kUndefined;
  const bool whole = left.kind == Kind::kWhole && right.kind == Kind::kWhole;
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
