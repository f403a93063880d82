#include "goap/state.h"

#include <tuple>

#include "worldstate/internal/packing.h"
#include "worldstate/internal/scalar.h"

namespace goap {

State::State(const Schema& schema)
    : schema_(&schema), words_(internal::Packing::WordCount(schema), 0) {
  for (uint32_t i = 0; i < schema.fact_count(); ++i)
    std::ignore = Set(FactId{i}, schema[FactId{i}].start);
}

Value State::Get(FactId fact) const {
  return *internal::ValueOf(*this, fact).As(internal::FieldOf(*this, fact).type);
}

bool State::Set(FactId fact, const Value& value) {
  if (schema_ == nullptr || Index(fact) >= schema_->fact_count()) return false;
  const internal::Field& field = internal::Packing::Fields(*schema_)[Index(fact)];
  const std::optional<internal::Scalar> scalar = internal::Coerce(value, field.type);
  if (!scalar) return false;
  const std::optional<internal::Scalar> fitted = Fit(field, *scalar);
  if (fitted) Store(field, *fitted, words_.data());
  return fitted.has_value();
}

}  // namespace goap
