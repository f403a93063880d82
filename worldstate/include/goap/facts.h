#ifndef GOAP_FACTS_H_
#define GOAP_FACTS_H_

#include <concepts>
#include <optional>
#include <utility>

#include "goap/effect.h"
#include "goap/expr.h"
#include "goap/value.h"

namespace goap {

// A typed handle to a fact, from `DomainBuilder` or `Domain::Find`. It converts to an `Expr`, so
// `gold >= 10` is a condition; compare `id()` to tell whether two handles are the same fact.
template <Type kType>
class FactHandle {
 public:
  static constexpr Type kFactType = kType;

  // Refers to no fact until it is assigned.
  FactHandle() = default;
  explicit FactHandle(FactId id) : id_(id) {}

  FactId id() const { return id_; }
  operator Expr() const { return Expr::Fact(id_, kType); }  // NOLINT(google-explicit-constructor)

  // The effects `fact = value`, `flag`, `not flag`, `fact += x`, `fact -= x` and `fact *= x`.
  Effect Set(Expr value) const {
    return {id_, kType == Type::kBig ? AsBig(std::move(value)) : std::move(value)};
  }
  Effect Set() const
    requires(kType == Type::kFlag)
  {
    return Set(true);
  }
  Effect Clear() const
    requires(kType == Type::kFlag)
  {
    return Set(false);
  }
  Effect Add(Expr amount) const
    requires(IsNumber(kType))
  {
    return Set(*this + std::move(amount));
  }
  Effect Subtract(Expr amount) const
    requires(IsNumber(kType))
  {
    return Set(*this - std::move(amount));
  }
  Effect Multiply(Expr factor) const
    requires(IsNumber(kType))
  {
    return Set(*this * std::move(factor));
  }

 private:
  FactId id_ = FactId::kNone;
};

using Flag = FactHandle<Type::kFlag>;
using Choice = FactHandle<Type::kChoice>;
using Whole = FactHandle<Type::kWhole>;
using Real = FactHandle<Type::kReal>;
using Big = FactHandle<Type::kBig>;

// A typed handle to a derived value: a named expression that is read like a fact, and is never set
// or saved. `T` is `bool`, `Option`, `int64_t`, `double` or `BigNumber`. A number can also be had
// as any later one of these, and as the last it is computed in big numbers throughout.
template <typename T>
class Derived {
 public:
  static constexpr Type kDerivedType = std::same_as<T, bool>      ? Type::kFlag
                                       : std::same_as<T, Option>  ? Type::kChoice
                                       : std::same_as<T, int64_t> ? Type::kWhole
                                       : std::same_as<T, double>  ? Type::kReal
                                                                  : Type::kBig;

  // Has no value until it is assigned.
  Derived() = default;
  Derived(DerivedId id, Expr expr) : id_(id), expr_(std::move(expr)) {}

  DerivedId id() const { return id_; }
  const Expr& expr() const { return expr_; }
  operator Expr() const { return expr_; }  // NOLINT(google-explicit-constructor)

  // What the result of evaluating `expr()` is as a `T`.
  static std::optional<T> Unwrap(const std::optional<Value>& value) {
    const T* held = value ? std::get_if<T>(&*value) : nullptr;
    return held != nullptr ? std::optional(*held) : std::nullopt;
  }

 private:
  DerivedId id_ = DerivedId::kNone;
  Expr expr_ = Expr(0) / 0;
};

}  // namespace goap

#endif  // GOAP_FACTS_H_
