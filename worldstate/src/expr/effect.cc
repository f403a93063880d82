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
  if (type == Type::kWhole && value.type() == Type::kReal) {
    return Invalid("cannot store a real number in the whole fact ", Quoted(schema[fact].name),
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
  absl::InlinedVector<uint64_t, 64> results;
  for (const Effect& effect : effects) {
    const std::optional<uint64_t> bits = internal::Encode(
        fields[Index(effect.fact)],
        internal::Evaluate(internal::Postfix::Nodes(effect.value), fields, words, words));
    if (!bits) return false;
    results.push_back(*bits);
  }
  for (size_t i = 0; i < effects.size(); ++i) {
    fields[Index(effects[i].fact)].Write(words, results[i]);
  }
  return true;
}

}  // namespace goap
