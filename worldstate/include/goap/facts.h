#ifndef GOAP_FACTS_H_
#define GOAP_FACTS_H_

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
  Effect Set(Expr value) const { return {id_, std::move(value)}; }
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

}  // namespace goap

#endif  // GOAP_FACTS_H_
