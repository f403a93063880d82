#ifndef GOAP_EXPR_H_
#define GOAP_EXPR_H_

#include <concepts>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "goap/value.h"

namespace goap {

class Schema;
class State;

namespace internal::inline worldstate {

struct Postfix;

// Ordered by the number of operands: none, one from `kNot`, two from `kAdd`. Some are not written:
//
// - `kAsReal` and `kAsBig` change how a number is held.
// - `kScale` makes a big constant of its parts.
// - `kCapped` is the `min` by which an effect stops at its fact's cap.
// - `if(a, b, c)` is `kElse` of c and of `kThen` of a and b.
// clang-format off
enum class Op : uint8_t {
  kConstant, kFact, kOld, kInput, kParameter,
  kNot, kNegate, kFloor, kCeil, kRound, kAbs, kSqrt, kLog, kLog10, kExp, kLogistic, kDegree,
  kAsReal, kAsBig,
  kAdd, kSubtract, kMultiply, kDivide, kModulo, kMin, kMax, kPow, kRamp, kRandom, kScale, kCapped,
  kThen, kElse,
  kEqual, kNotEqual, kLess, kLessEqual, kGreater, kGreaterEqual, kAnd, kOr,
};
// clang-format on

// One operation of an expression in postfix order.
struct Node {
  Op op = Op::kConstant;
  Type type = Type::kFlag;  // Of the result.
  uint16_t derived = 0;     // 1 more than the id of the derived value that ends here, if one does.
  uint32_t size = 1;        // The nodes of the subexpression that ends here.
  uint64_t bits = 0;        // A constant's bits, a fact's or input's index, or a name's hash.
};

}  // namespace internal::inline worldstate

// An expression over facts: a condition, a cost, a duration, a priority or an effect's new value.
// Write one with the operators below, from fact handles and literals:
//
//   !hurt && at == "forest"       1 + 12 / plough       gold >= Old(gold) + 100
//
// Whole numbers are exact. `/` gives a real, and `%` takes the divisor's sign. `&&` and `||` ignore
// their right side when the left decides. With a big number anywhere in it, all of it is computed
// in big numbers. Operands of the wrong type give an expression with an `error()`, which
// `DomainBuilder` reports. goap/fuzzy.h adds response curves.
class Expr {
 public:
  // NOLINTBEGIN(google-explicit-constructor): literals are expressions.
  Expr(const Value& value);
  Expr(BigNumber big) : Expr(Value(big)) {}
  Expr(Option option) : Expr(Value(option)) {}
  Expr(const char* option) : Expr(Named(option)) {}
  template <std::same_as<bool> T>
  Expr(T flag) : Expr(Value(flag)) {}
  template <std::integral T>
    requires(!std::same_as<T, bool>)
  Expr(T whole) : Expr(Value(static_cast<int64_t>(whole))) {}
  template <std::floating_point T>
  Expr(T real) : Expr(Value(static_cast<double>(real))) {}
  // NOLINTEND(google-explicit-constructor)

  static Expr Fact(FactId fact, Type type);
  static Expr Input(InputId input, Type type);
  // A parameter of a tree or a machine, which gets its argument when that is compiled.
  static Expr Parameter(std::string_view name, Type type);
  // The option of that name. Messages can quote it even if no choice has it.
  static Expr Named(std::string_view option);

  Type type() const { return nodes_.back().type; }
  // Empty, or what is wrong with the first operation that was given unfit operands.
  const std::string& error() const { return error_; }
  // Reports `error()`, facts and inputs that are not the schema's, options that their choice lacks,
  // and parameters.
  absl::Status Check(const Schema& schema) const;

  // The value in `state`, or nothing after an overflow or an operation without a value, such as a
  // division by zero. `Old` reads `old`, or `state` if that is null. `Check` must have passed.
  // Inputs have their start values here; an agent's `Context` evaluates with the agent's own.
  std::optional<Value> Evaluate(const State& state, const State* old = nullptr) const;
  // The same for a number of any type. A big one stops at the largest double.
  std::optional<double> Number(const State& state, const State* old = nullptr) const;
  // Whether a condition is true. One that has no value does not hold.
  bool Holds(const State& state, const State* old = nullptr) const;

  // The facts that it reads now, and those that it reads through `Old`. Each is sorted.
  std::vector<FactId> Reads() const;
  std::vector<FactId> OldReads() const;
  std::vector<InputId> InputReads() const;

  // The expression as a domain file writes it.
  std::string ToString(const Schema& schema) const;

 private:
  friend struct internal::Postfix;
  friend Expr Old(Expr expr);
  friend Expr AsBig(Expr number);

  static Expr Apply(internal::Op op, Expr operand);
  static Expr Apply(internal::Op op, Expr left, Expr right);
  // A number with that `error()`.
  static Expr Faulty(std::string error);
  // A copy with other leaves wherever `replace` gives one. It is told a parameter's name.
  using Replacer = std::function<std::optional<Expr>(const internal::Node&, std::string_view)>;
  Expr Replace(const Replacer& replace) const;
  // Has all its arithmetic done in big numbers. A lone leaf has none, unless it is an `operand`.
  void Widen(bool operand);
  absl::Status CheckOptions(const Schema& schema) const;
  // A copy with each input replaced by its value in `inputs`.
  Expr WithInputs(const uint64_t* inputs) const;
  // The name of the option or parameter with that hash, or empty.
  std::string_view NameOf(uint64_t hash) const;

  std::vector<internal::Node> nodes_;
  std::vector<std::string> names_;
  std::string error_;
  int stack_depth_ = 1;
  int16_t ramp_depth_ = 0;
  bool big_ = false;
};

// Whether every condition holds.
bool AllHold(std::span<const Expr> conditions, const State& state, const State* old = nullptr);

Expr operator!(Expr a);
Expr operator-(Expr a);
Expr operator+(Expr a, Expr b);
Expr operator-(Expr a, Expr b);
Expr operator*(Expr a, Expr b);
Expr operator/(Expr a, Expr b);
Expr operator%(Expr a, Expr b);
Expr operator==(Expr a, Expr b);
Expr operator!=(Expr a, Expr b);
Expr operator<(Expr a, Expr b);
Expr operator<=(Expr a, Expr b);
Expr operator>(Expr a, Expr b);
Expr operator>=(Expr a, Expr b);
Expr operator&&(Expr a, Expr b);
Expr operator||(Expr a, Expr b);
Expr Min(Expr a, Expr b);
Expr Max(Expr a, Expr b);
Expr Floor(Expr a);
Expr Ceil(Expr a);
Expr Abs(Expr a);
// The nearest whole number, and a half away from 0.
Expr Round(Expr a);
Expr Sqrt(Expr a);
// These four give reals, with the same bits on every platform. `Log` is the natural logarithm.
Expr Pow(Expr base, Expr exponent);
Expr Exp(Expr a);
Expr Log(Expr a);
Expr Log10(Expr a);
// The side that is not chosen need not have a value.
Expr If(Expr test, Expr yes, Expr no);
// A draw between two numbers, both included. It is whole if they are. Only for outcomes.
Expr RandomBetween(Expr low, Expr high);
// The same number, computed in big numbers throughout.
Expr AsBig(Expr number);
// The value that `expr` had when the goal was taken up. Only for `wants` and `keep_while`.
Expr Old(Expr expr);

}  // namespace goap

#endif  // GOAP_EXPR_H_
