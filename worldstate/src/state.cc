#include "goap/state.h"

#include "worldstate/src/scalar.h"

namespace goap {

State::State(const Schema& schema) : schema_(&schema), words_(schema.word_count(), 0) {
  for (uint32_t i = 0; i < schema.size(); ++i) Set(FactId{i}, schema[FactId{i}].start);
}

Value State::Get(FactId fact) const {
  const internal::Field& field = schema_->fields()[Index(fact)];
  return *internal::Decode(field, field.Read(words_.data())).As(field.type);
}

bool State::Set(FactId fact, const Value& value) {
  if (schema_ == nullptr || Index(fact) >= schema_->size()) return false;
  const internal::Field& field = schema_->fields()[Index(fact)];
  const Type type = TypeOf(value);
  if (type != field.type && !(type == Type::kWhole && field.type == Type::kReal)) return false;
  const internal::Scalar scalar = internal::Scalar::From(value);
  if (!scalar.has_value()) return false;
  const std::optional<uint64_t> bits = internal::Encode(field, scalar);
  if (bits) field.Write(words_.data(), *bits);
  return bits.has_value();
}

}  // namespace goap
