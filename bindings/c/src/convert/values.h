#ifndef GOAP_BINDINGS_C_SRC_CONVERT_VALUES_H_
#define GOAP_BINDINGS_C_SRC_CONVERT_VALUES_H_

#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <deque>
#include <forward_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "behaviors/internal/data.h"
#include "bindings/c/src/convert/arguments.h"
#include "bindings/c/src/convert/error.h"
#include "goap/arguments.h"
#include "goap/big_number.h"
#include "goap/datum.h"
#include "goap/domain.h"
#include "goap/plan.h"

// Values and ids, between their forms in C and in C++.
namespace goap::c {

inline glm::vec3 FromC(goap_vec3 point) { return {point.x, point.y, point.z}; }
inline goap_vec3 ToC(glm::vec3 point) { return {point.x, point.y, point.z}; }
inline bool IsFinite(goap_vec3 point) {
  return std::isfinite(point.x) && std::isfinite(point.y) && std::isfinite(point.z);
}
inline goap_entity ToC(Entity entity) { return static_cast<goap_entity>(entity); }
inline BigNumber BigOf(goap_big big) { return BigNumber::FromParts(big.mantissa, big.scale); }
inline goap_big PartsOf(BigNumber number) { return {number.mantissa(), number.scale()}; }
inline goap_value BigToC(BigNumber number) {
  return {.type = GOAP_BIG, .as = {.big = PartsOf(number)}};
}

uint32_t TypeNumber(Type type);

// Keeps the lists that C++ does not have as plain arrays: those of flags and of texts.
struct ListStore {
  std::forward_list<std::vector<uint8_t>> flags;
  std::forward_list<std::vector<const char*>> texts;
};

template <typename T>
inline constexpr uint32_t kTypeNumber = std::same_as<T, bool>          ? GOAP_FLAG
                                        : std::same_as<T, int64_t>     ? GOAP_WHOLE
                                        : std::same_as<T, double>      ? GOAP_REAL
                                        : std::same_as<T, std::string> ? GOAP_TEXT
                                        : std::same_as<T, glm::vec3>   ? GOAP_POINT
                                                                       : GOAP_ENTITY;

// `T` is one of the alternatives of `Datum`. Text and lists point into `held` or `store`.
template <typename T>
goap_value HeldToC(const T& held, ListStore& store) {
  goap_value value = {.type = kTypeNumber<T>};
  if constexpr (std::same_as<T, std::string>) {
    value.as.text = held.c_str();
  } else if constexpr (!internal::kIsList<T>) {
    std::memcpy(&value.as, &held, sizeof(held));
  } else {
    value.type = GOAP_LIST | kTypeNumber<typename T::value_type>;
    value.count = static_cast<uint32_t>(held.size());
    if constexpr (std::same_as<T, std::vector<bool>>) {
      value.as.list = store.flags.emplace_front(held.begin(), held.end()).data();
    } else if constexpr (std::same_as<T, std::vector<std::string>>) {
      std::vector<const char*>& texts = store.texts.emplace_front();
      for (const std::string& text : held) texts.push_back(text.c_str());
      value.as.list = static_cast<const void*>(texts.data());
    } else {
      value.as.list = held.data();
    }
  }
  return value;
}

// Whether it is neither text nor a list, so that its value in C points to nothing.
bool IsPlain(const Datum& datum);

goap_value ToC(const Datum& datum, ListStore& store);
goap_value ToC(const Target& target);
// A choice must be one of the fact's options.
goap_value ToC(const Value& value, const Fact& fact);
// The result of an expression. A choice is its option's name, which points into the schema.
goap_value ResultToC(const std::optional<Value>& value, const Schema& schema);

// A number as one of that type, if that is wider. Anything else stays as it is.
goap_value Widened(const goap_value& value, uint32_t type);
// A big number as the real that a variable would hold. Anything else stays as it is.
goap_value Narrowed(const goap_value& value);

// Refuses a big number, which no datum holds.
Datum DatumOf(const goap_value& value, std::string_view name);
// Nothing unless it is no value, an entity or a point.
std::optional<Target> TargetOf(const goap_value& value);
// Nothing if the value is of no type that a fact can have, or is not one of the fact's options.
std::optional<Value> ValueOf(const goap_value& value, const Fact& fact);

// The bytes of one entry in an array of values of that type.
size_t EntrySize(uint32_t type, std::string_view name);

// For messages, such as "a real number (2.5)".
std::string DescribeValue(const goap_value& value);
// Says that the fact, variable or channel does not take the value.
std::string DescribeMismatch(const Schema& schema, goap_id id, const goap_value& value);

std::vector<Parameter> ParametersOf(const goap_parameter* parameters, uint32_t count);

// Writes steps into the host's buffers, and keeps the loops of the last plan by their numbers.
class StepWriter {
 public:
  Result WritePlan(std::span<const Step> plan, goap_step* steps, uint32_t capacity,
                   uint32_t* count);
  Result WriteLoop(uint32_t loop, goap_step* steps, uint32_t capacity, uint32_t* count);

 private:
  Result Write(std::span<const Step> from, goap_step* steps, uint32_t capacity, uint32_t* count);

  std::deque<std::vector<Step>> loops_;
};

goap_id ToC(ActionId action);
goap_id ToC(GoalId goal);
goap_id ToC(InputId variable);
goap_id ToC(KindId kind);

// How many the domain has of a kind of id, which must be one.
size_t CountOf(const Domain& domain, uint32_t kind);
// The index of the id, if it is one of that kind in the domain.
uint32_t IndexOf(const Domain& domain, goap_id id, uint32_t kind);
// As `IndexOf`, for a fact that an agent has, and for one that each object of a kind has.
FactId AgentFactOf(const Domain& domain, goap_id id);
FactId ObjectFactOf(const Domain& domain, goap_id id);
// For messages: such as "fact" or "derived value".
std::string_view NounOf(uint32_t kind);

}  // namespace goap::c

#endif  // GOAP_BINDINGS_C_SRC_CONVERT_VALUES_H_
