#ifndef GOAP_BEHAVIORS_INTERNAL_SUM_H_
#define GOAP_BEHAVIORS_INTERNAL_SUM_H_

#include <optional>

#include "goap/state.h"
#include "worldstate/internal/packing.h"
#include "worldstate/internal/scalar.h"

namespace goap::internal::inline behaviors {

// What the effect `fact += amount` would store, without the allocation of making that effect.
inline std::optional<Value> Sum(const State& state, FactId fact, const Value& amount) {
  if (Index(fact) >= state.schema().fact_count()) return std::nullopt;
  const Field& field = Packing::Fields(state.schema())[Index(fact)];
  const std::optional<Scalar> addend = Coerce(amount, field.type);
  if (!addend || !IsNumber(field.type)) return std::nullopt;
  const Scalar before = Decode(field, field.Read(Packing::Words(state).data()));
  const std::optional<uint64_t> bits = Encode(field, Compute(Op::kAdd, before, *addend));
  return bits ? Decode(field, *bits).As(field.type) : std::nullopt;
}

}  // namespace goap::internal::inline behaviors

#endif  // GOAP_BEHAVIORS_INTERNAL_SUM_H_
