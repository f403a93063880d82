#include "goap/blackboard.h"

#include "behaviors/internal/data.h"
#include "worldstate/internal/packing.h"

namespace goap {
namespace {

using internal::Scalar;

InputId Declare(DomainBuilder& builder, std::string_view name, Datum start, VariableOptions options,
                bool channel) {
  Input input = {.name = std::string(name),
                 .start = internal::ToValue(start),
                 .shared = options.shared,
                 .channel = channel,
                 .note = std::move(options.note)};
  // The schema refuses an input that has no start at all.
  if (!input.start && internal::IsFinite(start)) {
    input.rich_start = std::make_shared<internal::RichValue>(internal::RichValue{std::move(start)});
  }
  return internal::AddInput(builder, std::move(input));
}

// The bits that a scalar input would have, if the value fits it.
std::optional<uint64_t> BitsOf(const Datum& value, Type type) {
  const std::optional<Value> given = internal::ToValue(value);
  const std::optional<Scalar> scalar = given ? internal::Coerce(*given, type) : std::nullopt;
  return scalar ? std::optional(static_cast<uint64_t>(scalar->bits)) : std::nullopt;
}

}  // namespace

InputId internal::DeclareVariable(DomainBuilder& builder, std::string_view name, Datum start,
                                  VariableOptions options) {
  return Declare(builder, name, std::move(start), std::move(options), /*channel=*/false);
}

InputId internal::DeclareChannel(DomainBuilder& builder, std::string_view name, Datum start,
                                 VariableOptions options) {
  return Declare(builder, name, std::move(start), std::move(options), /*channel=*/true);
}

Datum StartOf(const Schema& schema, InputId variable) {
  const Input& input = schema[variable];
  return input.start ? internal::ToDatum(*input.start) : input.rich_start->datum;
}

Blackboard::Blackboard(const Schema& schema) : schema_(&schema) {
  if (schema.input_count() == 0) return;
  words_ = std::make_unique<uint64_t[]>(schema.input_count());
  size_t others = 0;
  for (uint32_t i = 0; i < schema.input_count(); ++i) {
    words_[i] = schema[InputId{i}].start ? internal::Packing::InputStarts(schema)[i] : others++;
  }
  if (others == 0) return;
  others_ = std::make_unique<Datum[]>(others);
  for (uint32_t i = 0; i < schema.input_count(); ++i) {
    if (const Input& input = schema[InputId{i}]; !input.start) {
      others_[words_[i]] = input.rich_start->datum;
    }
  }
}

const Datum& Blackboard::Borrow(InputId variable, Datum& scratch) const {
  const std::optional<Value>& start = (*schema_)[variable].start;
  const uint64_t word = words_[Index(variable)];
  if (!start) return others_[word];
  const Type type = TypeOf(*start);
  return scratch = internal::ToDatum(*internal::ConstantOf({.type = type, .bits = word}).As(type));
}

Datum Blackboard::Get(InputId variable) const {
  Datum scratch;
  return Borrow(variable, scratch);
}

std::optional<Datum> Blackboard::Get(std::string_view name) const {
  const std::optional<InputId> variable = schema_->FindInput(name);
  return variable ? std::optional(Get(*variable)) : std::nullopt;
}

bool Blackboard::Fits(InputId variable, const Datum& value) const {
  if (Index(variable) >= schema_->input_count()) return false;
  const Input& input = (*schema_)[variable];
  if (input.start) return BitsOf(value, TypeOf(*input.start)).has_value();
  return value.index() == input.rich_start->datum.index() && internal::IsFinite(value);
}

bool Blackboard::Store(InputId variable, const Datum& value) {
  uint64_t& word = words_[Index(variable)];
  if (const std::optional<Value>& start = (*schema_)[variable].start) {
    const uint64_t bits = *BitsOf(value, TypeOf(*start));
    return std::exchange(word, bits) != bits;
  }
  if (others_[word] == value) return false;
  others_[word] = value;
  return true;
}

}  // namespace goap
