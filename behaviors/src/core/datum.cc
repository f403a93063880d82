#include "goap/datum.h"

#include <algorithm>
#include <cmath>
#include <concepts>

#include "base/internal/number_text.h"
#include "base/internal/text.h"
#include "behaviors/internal/data.h"

namespace goap {
namespace {

using internal::Cat;
using internal::kIsList;

template <typename T>
std::string Written(const T& value) {
  if constexpr (kIsList<T>) {
    std::string items;
    for (const typename T::value_type& item : value) {
      items += Cat(items.empty() ? "" : ", ", Written(item));
    }
    return Cat("[", items, "]");
  } else if constexpr (std::same_as<T, bool>) {
    return value ? "true" : "false";
  } else if constexpr (std::same_as<T, std::string>) {
    std::string escaped;
    for (const char c : value)
      escaped += c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
    return internal::Quoted(escaped);
  } else if constexpr (std::same_as<T, glm::vec3>) {
    return Cat("(", Written(value.x), ", ", Written(value.y), ", ", Written(value.z), ")");
  } else if constexpr (std::same_as<T, Entity>) {
    return Cat("#", static_cast<uint64_t>(value));
  } else if constexpr (std::floating_point<T>) {
    return internal::Shortest(value);
  } else {
    return Cat(value);
  }
}

template <typename T>
bool Finite(const T& value) {
  if constexpr (kIsList<T>) {
    return std::all_of(value.begin(), value.end(), Finite<typename T::value_type>);
  } else if constexpr (std::same_as<T, glm::vec3>) {
    return Finite(value.x) && Finite(value.y) && Finite(value.z);
  } else if constexpr (std::floating_point<T>) {
    return std::isfinite(value);
  } else {
    return true;
  }
}

// Nothing unless it is a list.
std::optional<size_t> LengthOf(const Datum& datum) {
  const auto length = []<typename T>(const T& value) -> std::optional<size_t> {
    if constexpr (kIsList<T>) return value.size();
    return std::nullopt;
  };
  return std::visit(length, datum);
}

}  // namespace

std::string_view internal::DescribeType(const Datum& datum) {
  constexpr std::array<std::string_view, std::variant_size_v<Datum>> kNames = {
      "a flag",
      "a whole number",
      "a real number",
      "text",
      "a point",
      "an entity",
      "a list of flags",
      "a list of whole numbers",
      "a list of real numbers",
      "a list of texts",
      "a list of points",
      "a list of entities"};
  return kNames[datum.index()];
}

std::string ToString(const Datum& datum) {
  return std::visit([](const auto& value) { return Written(value); }, datum);
}

namespace internal::inline behaviors {

std::optional<Value> ToValue(const Datum& datum) {
  if (const auto* flag = std::get_if<bool>(&datum)) return *flag;
  if (const auto* whole = std::get_if<int64_t>(&datum)) return *whole;
  if (const auto* real = std::get_if<double>(&datum)) return *real;
  return std::nullopt;
}

Datum ToDatum(const Value& value) {
  if (const auto* whole = std::get_if<int64_t>(&value)) return *whole;
  if (const auto* real = std::get_if<double>(&value)) return *real;
  if (std::holds_alternative<BigNumber>(value)) return Scalar::From(value).real();
  return std::get<bool>(value);
}

Datum ModelOf(const Datum& datum) {
  return std::visit([]<typename T>(const T&) { return Datum(T{}); }, datum);
}

Datum ModelOf(const Schema& schema, InputId variable) {
  const Input& input = schema[variable];
  return input.start ? ToDatum(*input.start) : ModelOf(input.rich_start->datum);
}

bool IsFinite(const Datum& datum) {
  return std::visit([](const auto& value) { return Finite(value); }, datum);
}

std::optional<Datum> Convert(const Datum& datum, const Datum& model) {
  if (datum.index() == model.index()) return datum;
  if (std::holds_alternative<int64_t>(datum) && std::holds_alternative<double>(model)) {
    return static_cast<double>(std::get<int64_t>(datum));
  }
  const auto* wholes = std::get_if<std::vector<int64_t>>(&datum);
  if (wholes != nullptr && std::holds_alternative<std::vector<double>>(model)) {
    return std::vector<double>(wholes->begin(), wholes->end());
  }
  if (LengthOf(datum) != 0U || !LengthOf(model)) return std::nullopt;
  return ModelOf(model);
}

}  // namespace internal::inline behaviors
}  // namespace goap
