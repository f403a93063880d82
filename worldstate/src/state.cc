#include "goap/state.h"

#include "worldstate/src/access.h"
#include "worldstate/src/scalar.h"

namespace goap {

State::State(const Schema& schema)
    : schema_(&schema), words_(internal::Access::WordCount(schema), 0) {
  for (uint32_t i = 0; i < schema.fact_count(); ++i) Set(FactId{i}, schema[FactId{i}].start);
}

Value State::Get(FactId fact) const {
  const internal::Field& field = internal::Access::Fields(*schema_)[Index(fact)];
  return *internal::Decode(field, field.Read(words_.data())).As(field.type);
}

bool State::Set(FactId fact, const Value& value) {
  if (schema_ == nullptr || Index(fact) >= schema_->fact_count()) return false;
  const internal::Field& field = internal::Access::Fields(*schema_)[Index(fact)];
  const Type type = TypeOf(value);
  if (type != field.type && !(type == Type::kWhole && field.type == Type::kReal)) return false;
  const internal::Scalar scalar = internal::Scalar::From(value);
  if (!scalar.has_value()) return false;
  const std::optional<uint64_t> bits = internal::Encode(field, scalar);
  if (bits) field.Write(words_.data(), *bits);
  return bits.has_value();
}

}  // namespace goap
