#ifndef GOAP_VALUE_H_
#define GOAP_VALUE_H_

#include <compare>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>
#include <variant>

#include "goap/big_number.h"

namespace goap {

// One option of a choice, such as `Option("forest")`. It is a hash of the name, so choices that
// share an option's name share the option. `Domain::name` gives the name back.
class Option {
 public:
  constexpr explicit Option(std::string_view name) {
    for (const char c : name) id_ = (id_ ^ static_cast<unsigned char>(c)) * 0x100000001b3;
  }

  // So that `agent.Set(at, "forest")` and `agent.Get(at) == "forest"` need no more.
  template <size_t kSize>
  constexpr Option(const char (&name)[kSize])  // NOLINT(*-explicit-constructor, *-c-arrays)
      : Option(std::string_view(name)) {}

  static constexpr Option FromId(uint64_t id) {
    Option option("");
    option.id_ = id;
    return option;
  }

  constexpr uint64_t id() const { return id_; }

  // The order is arbitrary, but the same everywhere.
  friend constexpr auto operator<=>(Option, Option) = default;

 private:
  uint64_t id_ = 0xcbf29ce484222325;
};

// The value of a fact or an expression. The alternatives are in the order of `Type`.
using Value = std::variant<bool, Option, int64_t, double, BigNumber>;

enum class Type : uint8_t { kFlag, kChoice, kWhole, kReal, kBig };

constexpr Type TypeOf(const Value& value) { return static_cast<Type>(value.index()); }
constexpr bool IsNumber(Type type) { return type >= Type::kWhole; }

// For messages: "a flag", "a choice", "a whole number", "a real number" or "a big number".
std::string_view Describe(Type type);

// Facts, actions, goals and timers are each numbered from 0, in the order of their declaration.
enum class FactId : uint32_t { kNone = ~0U };

// An input is what an agent knows besides its facts, such as a blackboard variable.
enum class InputId : uint32_t { kNone = ~0U };
enum class DerivedId : uint32_t { kNone = ~0U };
// A kind of object, such as a tree or a pile.
enum class KindId : uint32_t { kNone = ~0U };

// A `size_t`, but for an id of 64 bits where that has fewer.
template <typename Id>
  requires std::is_enum_v<Id>
constexpr auto Index(Id id) {
  return static_cast<std::conditional_t<(sizeof(Id) > sizeof(size_t)), uint64_t, size_t>>(id);
}

}  // namespace goap

#endif  // GOAP_VALUE_H_
