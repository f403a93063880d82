#include "goap/effect.h"

#include "absl/container/inlined_vector.h"
#include "base/internal/text.h"
#include "goap/schema.h"
#include "goap/state.h"
#include "worldstate/internal/packing.h"
#include "worldstate/internal/postfix.h"

namespace goap {

using internal::Invalid;
using internal::Quoted;

absl::Status Effect::Check(const Schema& schema) const {
  if (Index(fact) >= schema.fact_count()) return Invalid("a fact handle is not of this domain");
  if (absl::Status status = value.Check(schema); !status.ok()) return status;
  const Type type = schema[fact].type();
  if (type == Type::kWhole && value.type() >= Type::kReal) {
    return Invalid("cannot store ", Describe(value.type()), " in the whole fact ",
                   Quoted(schema[fact].name),
                   "; round it with floor or ceil, or make the fact real");
  }
  if (type != value.type() && !(IsNumber(type) && IsNumber(value.type()))) {
    return Invalid("cannot store ", Describe(value.type()), " in ", Quoted(schema[fact].name),
                   ", which is ", Describe(type));
  }
  // The comparison checks that the choice has the option.
  if (type == Type::kChoice) return (Expr::Fact(fact, type) == value).Check(schema);
  return absl::OkStatus();
}

bool ApplyEffects(std::span<const Effect> effects, State& state) {
  const internal::Field* fields = internal::Packing::Fields(state.schema()).data();
  uint64_t* words = internal::Packing::Words(state).data();
  absl::InlinedVector<internal::Scalar, 64> results;
  for (const Effect& effect : effects) {
    const std::optional<internal::Scalar> result =
        Fit(fields[Index(effect.fact)],
            internal::Evaluate(internal::Postfix::Nodes(effect.value), fields, words, words));
    if (!result) return false;
    results.push_back(*result);
  }
  for (size_t i = 0; i < effects.size(); ++i) {
    Store(fields[Index(effects[i].fact)], results[i], words);
  }
  return true;
}

Effect internal::worldstate::AsStored(Effect effect, const Schema& schema) {
  const Fact& fact = schema[effect.fact];
  if (fact.type() == Type::kBig) effect.value = AsBig(std::move(effect.value));
  if (!fact.cap || Postfix::Nodes(effect.value).back().op == Op::kCapped) return effect;
  const bool rounds = fact.type() == Type::kWhole && fact.cap->type() != Type::kWhole;
  Expr ceiling = Max(rounds ? Floor(*fact.cap) : *fact.cap, Expr::Fact(effect.fact, fact.type()));
  return {effect.fact, Postfix::Apply(Op::kCapped, std::move(effect.value), std::move(ceiling))};
}

}  // namespace goap
