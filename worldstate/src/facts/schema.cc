#include "goap/schema.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <set>

#include "base/internal/number_text.h"
#include "base/internal/text.h"
#include "base/internal/unicode.h"
#include "worldstate/internal/names.h"
#include "worldstate/internal/packing.h"
#include "worldstate/internal/scalar.h"

namespace goap {
namespace {

using internal::Field;
using internal::Invalid;
using internal::Quoted;
using internal::Scalar;

// Facts and options appear in expressions, where they must not read as something else.
absl::Status CheckOperandName(std::string_view name) {
  if (absl::Status status = internal::CheckName(name); !status.ok()) return status;
  for (const std::string_view word : {"and", "or", "not", "true", "false"}) {
    if (name == word) return Invalid(Quoted(name), " is a reserved word; choose another name");
  }
  if (name.find_first_not_of("0123456789") == std::string_view::npos) {
    return Invalid(Quoted(name), " would read as a number; put a letter in the name");
  }
  return absl::OkStatus();
}

absl::Status CheckOptions(const Fact& fact, const Schema& schema) {
  if (fact.options.empty()) return Invalid("the choice ", Quoted(fact.name), " has no options");
  std::set<uint64_t> ids;
  for (const std::string& name : fact.options) {
    if (absl::Status status = CheckOperandName(name); !status.ok()) return status;
    const Option option(name);
    if (!ids.insert(option.id()).second) {
      return Invalid("duplicate option ", Quoted(name), " of ", Quoted(fact.name));
    }
    if (const std::string_view other = schema.OptionName(option); !other.empty() && other != name) {
      return Invalid("the options ", Quoted(name), " and ", Quoted(other),
                     " have the same hash; rename one");
    }
  }
  if (!ids.contains(std::get<Option>(fact.start).id())) {
    return Invalid("the start of ", Quoted(fact.name), " is not one of its options");
  }
  return absl::OkStatus();
}

absl::Status CheckRange(const Fact& fact, const Schema& schema) {
  for (const Value* value : {&fact.start, &fact.min, &fact.max}) {
    if (TypeOf(*value) != fact.type() || !Scalar::From(*value).has_value()) {
      return Invalid("the start, min and max of ", Quoted(fact.name), " must each be ",
                     Describe(fact.type()), ", and finite");
    }
  }
  if (fact.max < fact.min) {
    return Invalid("the min of ", Quoted(fact.name), ", ", schema.ToString(fact.min),
                   ", is above its max, ", schema.ToString(fact.max));
  }
  if (fact.start < fact.min || fact.max < fact.start) {
    const bool low = fact.start < fact.min;
    return Invalid("the start of ", Quoted(fact.name), ", ", schema.ToString(fact.start),
                   low ? ", is below its min, " : ", is above its max, ",
                   schema.ToString(low ? fact.min : fact.max));
  }
  return absl::OkStatus();
}

}  // namespace

std::string_view Describe(Type type) {
  constexpr std::array<std::string_view, 5> kDescriptions = {"a flag", "a choice", "a whole number",
                                                             "a real number", "a big number"};
  return kDescriptions[Index(type)];
}

absl::StatusOr<FactId> Schema::Add(Fact fact) {
  if (fact_count() == kMaxFacts)
    return Invalid("more than ", kMaxFacts, " facts, which is the limit");
  const size_t own_name = fact.kind != KindId::kNone ? fact.name.find('.') + 1 : 0;
  absl::Status status =
      fact.implicit ? absl::OkStatus() : CheckOperandName(fact.name.substr(own_name));
  if (FindFact(fact.name)) status.Update(Invalid("duplicate fact ", Quoted(fact.name)));
  if (FindInput(fact.name)) status.Update(Invalid(Quoted(fact.name), " is already a variable"));
  if (FindDerived(fact.name)) status.Update(Invalid(Quoted(fact.name), " is already derived"));
  for (const std::string& option : fact.options) {
    if (FindDerived(option)) status.Update(Invalid(Quoted(option), " is already derived"));
    if (FindInput(option)) status.Update(Invalid(Quoted(option), " is already a variable"));
  }
  if (fact.type() == Type::kChoice) status.Update(CheckOptions(fact, *this));
  if (IsNumber(fact.type())) status.Update(CheckRange(fact, *this));
  if (!status.ok()) return status;

  Field field = {.type = fact.type(), .max = 1};
  if (fact.type() == Type::kChoice) {
    std::vector<uint64_t>& ids = option_ids_.emplace_back();
    for (const std::string& name : fact.options) {
      ids.push_back(Option(name).id());
      option_names_.emplace(ids.back(), name);
    }
    field.max = std::ssize(ids) - 1;
    std::vector<uint64_t> positions(ids.size());
    std::iota(positions.begin(), positions.end(), uint64_t{0});
    std::ranges::sort(positions, {}, [&](uint64_t position) { return ids[position]; });
    ids.insert(ids.end(), positions.begin(), positions.end());
    field.options = ids.data();
  } else if (IsNumber(fact.type())) {
    field.clamp = fact.clamp;
    field.min = Scalar::From(fact.min).bits;
    field.max = Scalar::From(fact.max).bits;
  }
  if (fact.type() == Type::kBig) {
    const auto scale = [](const Value& x) {
      return static_cast<uint64_t>(Scalar::From(x).scale());
    };
    field.options = option_ids_.emplace_back(std::vector{scale(fact.min), scale(fact.max)}).data();
  }
  field.mask = ~uint64_t{0};
  if (fact.type() < Type::kReal) field.mask >>= std::countl_zero(internal::Top(field) | 1);
  internal::Place(field, bits_used_);

  const auto id = static_cast<FactId>(fact_count());
  ids_.emplace(fact.name, id);
  facts_.push_back(std::move(fact));
  fields_.push_back(field);
  return id;
}

std::optional<FactId> Schema::FindFact(std::string_view name) const {
  const auto found = internal::FindName(ids_, name, normalize_);
  if (found == ids_.end()) return std::nullopt;
  return found->second;
}

absl::StatusOr<InputId> Schema::Add(Input input) {
  const std::string name = Quoted(input.name);
  if (absl::Status status = CheckOperandName(input.name); !status.ok()) return status;
  if (FindInput(input.name)) return Invalid("duplicate variable ", name);
  if (FindFact(input.name)) return Invalid(name, " is already a fact");
  if (FindDerived(input.name)) return Invalid(name, " is already derived");
  if (!OptionName(Option(input.name)).empty()) return Invalid(name, " is already an option");
  const Scalar start = Scalar::From(input.start.value_or(false));
  if (input.start ? !start.has_value() || TypeOf(*input.start) == Type::kChoice
                  : input.rich_start == nullptr) {
    return Invalid("the start of ", name, " must be finite");
  }
  const auto id = static_cast<InputId>(input_count());
  input_ids_.emplace(input.name, id);
  input_starts_.push_back(static_cast<uint64_t>(start.bits));
  inputs_.push_back(std::move(input));
  return id;
}

std::optional<InputId> Schema::FindInput(std::string_view name) const {
  const auto found = internal::FindName(input_ids_, name, normalize_);
  if (found == input_ids_.end()) return std::nullopt;
  return found->second;
}

absl::StatusOr<DerivedId> Schema::Add(DerivedValue derived) {
  const std::string name = Quoted(derived.name);
  if (derived_count() == kMaxDerived) {
    return Invalid("more than ", kMaxDerived, " derived values, which is the limit");
  }
  if (absl::Status status = CheckOperandName(derived.name); !status.ok()) return status;
  if (FindDerived(derived.name)) return Invalid("duplicate derived value ", name);
  if (FindFact(derived.name)) return Invalid(name, " is already a fact");
  if (FindInput(derived.name)) return Invalid(name, " is already a variable");
  if (!OptionName(Option(derived.name)).empty()) return Invalid(name, " is already an option");
  const auto id = static_cast<DerivedId>(derived_count());
  derived_ids_.emplace(derived.name, id);
  derived_.push_back(std::move(derived));
  return id;
}

std::optional<DerivedId> Schema::FindDerived(std::string_view name) const {
  const auto found = internal::FindName(derived_ids_, name, normalize_);
  if (found == derived_ids_.end()) return std::nullopt;
  return found->second;
}

std::string_view Schema::OptionName(Option option) const {
  const auto found = option_names_.find(option.id());
  if (found == option_names_.end()) return {};
  return found->second;
}

std::string Schema::ToString(const Value& value) const {
  if (const auto* flag = std::get_if<bool>(&value)) return *flag ? "true" : "false";
  if (const auto* whole = std::get_if<int64_t>(&value)) return internal::Cat(*whole);
  if (const auto* big = std::get_if<BigNumber>(&value)) return big->ToString();
  if (const auto* option = std::get_if<Option>(&value)) {
    const std::string_view name = OptionName(*option);
    return std::string(name.empty() ? "?" : name);
  }
  std::string text = internal::Shortest(std::get<double>(value));
  // Without a decimal point it would read back as a whole number.
  if (text.find_first_of(".n") == std::string::npos) {
    text.insert(std::min(text.find('e'), text.size()), ".0");
  }
  return text;
}

}  // namespace goap
