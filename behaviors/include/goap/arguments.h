#ifndef GOAP_ARGUMENTS_H_
#define GOAP_ARGUMENTS_H_

#include <concepts>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>

#include "goap/blackboard.h"
#include "goap/context.h"
#include "goap/datum.h"
#include "goap/expr.h"
#include "goap/facts.h"

namespace goap {

// Names a parameter of the enclosing tree or machine, or else a variable, a channel or a fact.
struct Ref {
  std::string name;
};

// A parameter of the enclosing tree or machine, inside an expression: `hp < Param<double>("low")`.
template <ScalarType T>
Expr Param(std::string_view name) {
  return Expr::Parameter(name, kTypeOf<T>);
}

// What a parameter is given: a constant, a variable, an expression or a name.
class Argument {
 public:
  using Data = std::variant<Datum, InputId, Expr, Ref>;

  // NOLINTBEGIN(google-explicit-constructor): each of these is an argument.
  template <typename T>
    requires std::constructible_from<Datum, T>
  Argument(T constant) : data_(Datum(std::move(constant))) {}
  template <typename T>
  Argument(Variable<T> variable) : data_(variable.id()) {}
  template <Type kType>
  Argument(FactHandle<kType> fact) : data_(Expr(fact)) {}
  Argument(InputId variable) : data_(variable) {}
  Argument(Expr expr) : data_(std::move(expr)) {}
  Argument(Ref name) : data_(std::move(name)) {}
  // NOLINTEND(google-explicit-constructor)

  const Data& data() const { return data_; }

 private:
  Data data_;
};

using Arguments = std::map<std::string, Argument, std::less<>>;

// What a parameter may be given.
enum class Accepts : uint8_t {
  kConstant,
  kAnything,  // A constant, a variable or an expression.
  kTarget,    // A point or an entity, constant or variable.
  kVariable,  // A variable that the behavior may write, or a channel. It must be given.
};

// The values that generating, adapting and evolving may give a number.
struct Tuning {
  // Its value where what it follows is 0, and where that is 1. Either may be the greater.
  double from = 0;
  double to = 1;
  // A real variable, such as a trait of the player. If empty, it follows the difficulty.
  std::string follows = {};
};

struct Parameter {
  std::string name = {};
  // Also gives the parameter its type. Whole numbers serve where reals are wanted.
  Datum default_value = false;
  std::string note = {};
  Accepts accepts = Accepts::kConstant;
  bool required = false;
  std::optional<Tuning> tuning = {};
};

namespace internal::inline behaviors {

// An argument that has been checked against its parameter.
struct Resolved {
  // The constant. Otherwise a value of the right type, which stands in if the expression has none.
  Datum value = false;
  InputId variable = InputId::kNone;
  std::optional<Expr> expr = {};
  // Stands for whatever a use will give, while a tree is checked on its own.
  bool placeholder = false;

  bool constant() const { return variable == InputId::kNone && !expr; }
};

}  // namespace internal::inline behaviors

// A parameter that a behavior reads while it runs, because it may be bound to a variable or an
// expression. `T` is the parameter's type, or `Target`.
template <typename T>
class Setting {
 public:
  // A constant, for behaviors that are made in code.
  Setting(T constant = {}) : constant_(std::move(constant)) {}  // NOLINT(*-explicit-constructor)
  Setting(Variable<T> variable) : variable_(variable.id()) {}   // NOLINT(*-explicit-constructor)
  explicit Setting(const internal::Resolved& resolved)
      : constant_(std::get<T>(resolved.value)),
        variable_(resolved.variable),
        expr_(resolved.expr) {}

  // An expression that has no value gives the parameter's default.
  View<T> Get(const Context& context) const {
    if (variable_ != InputId::kNone) return context.Get(Variable<T>(variable_));
    if constexpr (ScalarType<T>) {
      const std::optional<Value> value = expr_ ? context.Evaluate(*expr_) : std::nullopt;
      if (value) return std::get<T>(*value);
    }
    return constant_;
  }

  // The variable or channel that it is bound to, or `InputId::kNone`.
  InputId variable() const { return variable_; }
  // Writes the variable. Returns false if it is bound to none.
  [[nodiscard]] bool Set(Context& context, T value) const {
    return context.Set(Variable<T>(variable_), std::move(value));
  }

 private:
  T constant_ = {};
  InputId variable_ = InputId::kNone;
  std::optional<Expr> expr_;
};

template <>
class Setting<Target> {
 public:
  // NOLINTBEGIN(google-explicit-constructor)
  Setting(const Target& constant = {}) : value_(constant) {}
  Setting(Variable<Entity> variable) : value_(Entity::kNone), variable_(variable.id()) {}
  Setting(Variable<glm::vec3> variable) : value_(glm::vec3(0)), variable_(variable.id()) {}
  // NOLINTEND(google-explicit-constructor)
  explicit Setting(const internal::Resolved& resolved);

  // `Entity::kNone` gives no target.
  Target Get(const Context& context) const;
  // Whether it is bound to a variable or is a constant target.
  bool given() const {
    return variable_ != InputId::kNone || (value_ != Target() && value_ != Target(Entity::kNone));
  }

 private:
  Target value_;
  InputId variable_ = InputId::kNone;
};

// What a factory is given: every parameter of its kind, checked. Asking for another name or type is
// a fault in the program.
class Settings {
 public:
  using Values = std::map<std::string, internal::Resolved, std::less<>>;

  explicit Settings(Values values) : values_(std::move(values)) {}

  // For a parameter that accepts only constants.
  template <typename T>
  const T& Get(std::string_view name) const {
    return std::get<T>(values_.at(std::string(name)).value);
  }
  // For any parameter.
  template <typename T>
  Setting<T> Bind(std::string_view name) const {
    return Setting<T>(values_.at(std::string(name)));
  }

 private:
  Values values_;
};

}  // namespace goap

#endif  // GOAP_ARGUMENTS_H_
