#ifndef GOAP_BLACKBOARD_H_
#define GOAP_BLACKBOARD_H_

#include <bit>
#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "goap/datum.h"
#include "goap/domain_builder.h"

namespace goap {

// The types that expressions can read.
template <typename T>
concept ScalarType = std::same_as<T, bool> || std::same_as<T, int64_t> || std::same_as<T, double>;

template <ScalarType T>
inline constexpr Type kTypeOf = TypeOf(Value(T()));

// How a `T` is read: scalars by value, and the rest by a reference that lasts until the next write.
template <typename T>
using View = std::conditional_t<ScalarType<T>, T, const T&>;

// A typed handle to a variable. `T` is one of the alternatives of `Datum`. A scalar converts to an
// `Expr`, so `suspicion > 0.5` is a condition.
template <typename T>
class Variable {
 public:
  // Refers to no variable until it is assigned.
  Variable() = default;
  explicit Variable(InputId id) : id_(id) {}

  InputId id() const { return id_; }
  operator Expr() const  // NOLINT(google-explicit-constructor)
    requires ScalarType<T>
  {
    return Expr::Input(id_, kTypeOf<T>);
  }

 private:
  InputId id_ = InputId::kNone;
};

// A typed handle to an event channel. Read as a variable, it is the last payload delivered.
template <typename T = bool>
class Channel : public Variable<T> {
 public:
  using Variable<T>::Variable;
};

struct VariableOptions {
  // Whether a whole group has one value for it. A shared channel delivers to every member.
  bool shared = false;
  std::string note = {};
};

namespace internal::inline behaviors {

struct BlackboardStore;

// These declare one of the type of `start`.
InputId DeclareVariable(DomainBuilder& builder, std::string_view name, Datum start,
                        VariableOptions options = {});
InputId DeclareChannel(DomainBuilder& builder, std::string_view name, Datum start,
                       VariableOptions options = {});

}  // namespace internal::inline behaviors

// These declare a variable or a channel: `AddVariable<double>(builder, "suspicion")`.
// `DomainBuilder::Build` reports a name that is unfit or taken, and a number that is not finite.
template <typename T>
Variable<T> AddVariable(DomainBuilder& builder, std::string_view name,
                        std::type_identity_t<T> start = {}, VariableOptions options = {}) {
  return Variable<T>(
      internal::DeclareVariable(builder, name, std::move(start), std::move(options)));
}
template <typename T = bool>
Channel<T> AddChannel(DomainBuilder& builder, std::string_view name, VariableOptions options = {}) {
  return Channel<T>(internal::DeclareChannel(builder, name, T{}, std::move(options)));
}

// The declared start value, which also gives the type. The input must be one of the schema's.
Datum StartOf(const Schema& schema, InputId variable);

// The typed handle, if the domain has a variable, or a channel, of that name and type.
template <typename T>
std::optional<Variable<T>> FindVariable(const Domain& domain, std::string_view name) {
  const std::optional<InputId> id = domain.schema().FindInput(name);
  if (!id || !std::holds_alternative<T>(StartOf(domain.schema(), *id))) return std::nullopt;
  return Variable<T>(*id);
}
template <typename T = bool>
std::optional<Channel<T>> FindChannel(const Domain& domain, std::string_view name) {
  const std::optional<Variable<T>> found = FindVariable<T>(domain, name);
  if (!found || !domain.schema()[found->id()].channel) return std::nullopt;
  return Channel<T>(found->id());
}

// One agent's variables: what the planner does not reason about. Games write them through `Agent`
// and `Context`, so that whatever watches them hears of it.
class Blackboard {
 public:
  // Every variable at its start value. The schema must outlive it.
  explicit Blackboard(const Schema& schema);

  const Schema& schema() const { return *schema_; }

  // The variable must be one of the schema's.
  template <typename T>
  View<T> Get(Variable<T> variable) const {
    const uint64_t word = words_[Index(variable.id())];
    if constexpr (std::same_as<T, bool>) {
      return word != 0;
    } else if constexpr (ScalarType<T>) {
      return std::bit_cast<T>(word);
    } else {
      return std::get<T>(others_[word]);
    }
  }
  Datum Get(InputId variable) const;
  // Nothing if there is no such variable.
  std::optional<Datum> Get(std::string_view name) const;

 private:
  friend struct internal::BlackboardStore;

  bool Fits(InputId variable, const Datum& value) const;
  // The value must fit. Returns whether it differs from the one before.
  bool Store(InputId variable, const Datum& value);
  // Does not copy text or a list; `scratch` holds a scalar.
  const Datum& Borrow(InputId variable, Datum& scratch) const;

  const Schema* schema_;
  // By input: a scalar's bits, or else its place in `others_`.
  std::unique_ptr<uint64_t[]> words_;
  std::unique_ptr<Datum[]> others_;
};

}  // namespace goap

#endif  // GOAP_BLACKBOARD_H_
