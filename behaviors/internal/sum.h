#ifndef GOAP_BEHAVIORS_INTERNAL_SUM_H_
#define GOAP_BEHAVIORS_INTERNAL_SUM_H_

#include <optional>

#include "goap/state.h"
#include "worldstate/internal/packing.h"
#include "worldstate/internal/postfix.h"
#include "worldstate/internal/scalar.h"

namespace goap::internal::inline behaviors {

// What the effect `fact += amount` would store, without the allocation of making that effect.
inline std::optional<Value> Sum(const State& state, FactId fact, const Value& amount) {
  if (Index(fact) >= state.schema().fact_count()) return std::nullopt;
  const Field& field = Packing::Fields(state.schema())[Index(fact)];
  const std::optional<Scalar> addend = Coerce(amount, field.type);
  if (!addend || !IsNumber(field.type)) return std::nullopt;
  const Scalar before = ValueOf(state, fact);
  Scalar sum = Compute(Op::kAdd, before, *addend);
  if (const std::optional<Expr>& cap = state.schema()[fact].cap; cap && IsLess(kZero, *addend)) {
    Scalar ceiling = Evaluate(Postfix::Nodes(field.type == Type::kBig ? AsBig(*cap) : *cap), state);
    if (field.type == Type::kWhole) ceiling = Compute(Op::kFloor, ceiling);
    sum = Compute(Op::kCapped, sum, Compute(Op::kMax, ceiling, before));
  }
  const std::optional<Scalar> fitted = Fit(field, sum);
  return fitted ? fitted->As(field.type) : std::nullopt;
}

}  // namespace goap::internal::inline behaviors

#endif  // GOAP_BEHAVIORS_INTERNAL_SUM_H_
