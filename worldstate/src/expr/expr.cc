#include "goap/expr.h"

#include <algorithm>
#include <map>

#include "base/internal/text.h"
#include "goap/schema.h"
#include "goap/state.h"
#include "worldstate/internal/packing.h"
#include "worldstate/internal/postfix.h"
#include "worldstate/internal/scalar.h"
#include "worldstate/src/expr/curves.h"

namespace goap {

using internal::Cat;
using internal::Node;
using internal::Op;
using internal::Quoted;
using internal::Scalar;

namespace {

bool IsLogical(Op op) { return op == Op::kNot || op == Op::kAnd || op == Op::kOr; }

Type ResultType(Op op, Type left, Type right) {
  if (IsLogical(op) || internal::IsComparison(op)) return Type::kFlag;
  if (op == Op::kFloor || op == Op::kCeil) return Type::kWhole;
  if (op == Op::kDivide || op == Op::kSqrt) return Type::kReal;
  if (op == Op::kRamp || op == Op::kLogistic || op == Op::kDegree) return Type::kReal;
  return left == Type::kReal || right == Type::kReal ? Type::kReal : Type::kWhole;
}

// Empty if the operation takes operands of these types.
std::string TypeError(Op op, Type left, Type right) {
  if (op == Op::kEqual || op == Op::kNotEqual) {
    if (left == right || (IsNumber(left) && IsNumber(right))) return "";
    return Cat("cannot compare ", Describe(left), " with ", Describe(right));
  }
  if (op == Op::kDegree) {
    return left != Type::kChoice ? ""
                                 : "a choice has no degree of truth; compare it with an option";
  }
  for (const Type type : {left, right}) {
    if (IsLogical(op) ? type == Type::kFlag : IsNumber(type)) continue;
    return Cat(Quoted(internal::Spelling(op)), " takes ",
               IsLogical(op) ? "a condition" : "a number", ", not ", Describe(type));
  }
  return "";
}

Scalar Run(const Expr& expr, const State& state, const State* old) {
  return internal::Evaluate(internal::Postfix::Nodes(expr),
                            internal::Packing::Fields(state.schema()).data(),
                            internal::Packing::Words(state).data(),
                            internal::Packing::Words((old != nullptr ? *old : state)).data(),
                            internal::Packing::InputStarts(state.schema()));
}

template <typename Id>
std::vector<Id> ReadBy(internal::Code code, Op op) {
  std::vector<Id> ids;
  for (const Node& node : code) {
    if (node.op == op) ids.push_back(static_cast<Id>(node.bits));
  }
  std::ranges::sort(ids);
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  return ids;
}

bool IsInputOf(const Schema& schema, const Node& node) {
  if (node.bits >= schema.input_count()) return false;
  const std::optional<Value>& start = schema[static_cast<InputId>(node.bits)].start;
  return start && TypeOf(*start) == node.type;
}

}  // namespace

Expr::Expr(const Value& value) {
  const Scalar scalar = Scalar::From(value);
  nodes_.push_back({.type = TypeOf(value), .bits = static_cast<uint64_t>(scalar.bits)});
  if (!scalar.has_value()) error_ = "a number must be finite";
}

Expr Expr::Fact(FactId fact, Type type) {
  Expr expr = false;
  expr.nodes_[0] = {.op = Op::kFact, .type = type, .bits = Index(fact)};
  return expr;
}

Expr Expr::Input(InputId input, Type type) {
  Expr expr = false;
  expr.nodes_[0] = {.op = Op::kInput, .type = type, .bits = Index(input)};
  return expr;
}

Expr Expr::Parameter(std::string_view name, Type type) {
  Expr expr = Named(name);
  expr.nodes_[0].op = Op::kParameter;
  expr.nodes_[0].type = type;
  return expr;
}

Expr Expr::Named(std::string_view option) {
  Expr expr = Option(option);
  expr.names_.emplace_back(option);
  return expr;
}

Expr Expr::Apply(Op op, Expr operand) {
  const Type type = operand.type();
  if (operand.error_.empty()) operand.error_ = TypeError(op, type, type);
  const auto size = static_cast<uint32_t>(operand.nodes_.size() + 1);
  operand.nodes_.push_back({.op = op, .type = ResultType(op, type, type), .size = size});
  return operand;
}

Expr Expr::Apply(Op op, Expr left, Expr right) {
  const Type type = ResultType(op, left.type(), right.type());
  if (left.error_.empty()) left.error_ = right.error_;
  if (left.error_.empty()) left.error_ = TypeError(op, left.type(), right.type());
  left.stack_depth_ = std::max(left.stack_depth_, right.stack_depth_ + 1);
  if (left.error_.empty() && left.stack_depth_ > internal::kMaxStackDepth) {
    left.error_ = "the expression is nested too deeply";
  }
  left.ramp_depth_ = std::max(left.ramp_depth_, right.ramp_depth_) + (op == Op::kRamp ? 1 : 0);
  if (left.error_.empty() && left.ramp_depth_ > internal::kMaxRampDepth) {
    left.error_ = Cat("curves are nested more than ", internal::kMaxRampDepth, " deep");
  }
  if (left.error_.empty() && op == Op::kRamp && internal::IsBackward(right.nodes_)) {
    left.error_ = "the corners of a curve are out of order; list them from the least up";
  }
  left.names_.insert(left.names_.end(), right.names_.begin(), right.names_.end());
  left.nodes_.insert(left.nodes_.end(), right.nodes_.begin(), right.nodes_.end());
  const auto size = static_cast<uint32_t>(left.nodes_.size() + 1);
  left.nodes_.push_back({.op = op, .type = type, .size = size});
  return left;
}

Expr Expr::Faulty(std::string error) {
  Expr expr = 0.0;
  expr.error_ = std::move(error);
  return expr;
}

std::string_view Expr::NameOf(uint64_t hash) const {
  for (const std::string& name : names_) {
    if (Option(name).id() == hash) return name;
  }
  return {};
}

Expr Expr::Replace(const Replacer& replace) const {
  if (!error_.empty()) return *this;
  std::map<uint64_t, std::string_view> names;
  for (const std::string& name : names_) names.emplace(Option(name).id(), name);
  Expr result = internal::Fold<Expr>(nodes_, [&](const Node& node, auto... operands) -> Expr {
    if constexpr (sizeof...(operands) > 0) {
      return Apply(node.op, std::move(operands)...);
    } else {
      Expr same = false;
      same.nodes_[0] = node;
      return replace(node, node.op == Op::kParameter ? names[node.bits] : "").value_or(same);
    }
  });
  for (const auto& [hash, name] : names) result.names_.emplace_back(name);
  return result;
}

Expr Expr::WithInputs(const uint64_t* inputs) const {
  Expr result = *this;
  for (Node& node : result.nodes_) {
    if (node.op == Op::kInput) node = {.type = node.type, .bits = inputs[node.bits]};
  }
  return result;
}

absl::Status Expr::Check(const Schema& schema) const {
  if (!error_.empty()) return internal::Invalid(error_);
  for (const Node& node : nodes_) {
    if (node.op == Op::kParameter) {
      return internal::Invalid("unknown parameter ", Quoted(NameOf(node.bits)));
    }
    if (node.op == Op::kInput && !IsInputOf(schema, node)) {
      return internal::Invalid("a variable handle is not of this domain");
    }
    if (node.op != Op::kFact && node.op != Op::kOld) continue;
    if (node.bits >= schema.fact_count() ||
        internal::Packing::Fields(schema)[node.bits].type != node.type) {
      return internal::Invalid("a fact handle is not of this domain");
    }
  }
  // No operation gives a choice, so a choice and an option that are compared are adjacent leaves.
  for (size_t i = 2; i < nodes_.size(); ++i) {
    const Node* fact = &nodes_[i - 2];
    const Node* option = &nodes_[i - 1];
    if (!internal::IsComparison(nodes_[i].op) || option->type != Type::kChoice) continue;
    if (fact->op == Op::kConstant) std::swap(fact, option);
    if (fact->op == Op::kConstant || option->op != Op::kConstant) continue;
    if (internal::Encode(internal::Packing::Fields(schema)[fact->bits],
                         internal::ConstantOf(*option)))
      continue;
    std::string name(NameOf(option->bits));
    if (name.empty()) name = schema.ToString(Option::FromId(option->bits));
    return internal::Invalid(Quoted(name), " is not an option of ",
                             Quoted(schema[static_cast<FactId>(fact->bits)].name));
  }
  return absl::OkStatus();
}

std::optional<Value> Expr::Evaluate(const State& state, const State* old) const {
  return Run(*this, state, old).As(type());
}

std::optional<double> Expr::Number(const State& state, const State* old) const {
  const Scalar result = Run(*this, state, old);
  if (!result.has_value()) return std::nullopt;
  return result.real();
}

bool Expr::Holds(const State& state, const State* old) const {
  return Run(*this, state, old).is_true();
}

std::vector<FactId> Expr::Reads() const { return ReadBy<FactId>(nodes_, Op::kFact); }
std::vector<FactId> Expr::OldReads() const { return ReadBy<FactId>(nodes_, Op::kOld); }
std::vector<InputId> Expr::InputReads() const { return ReadBy<InputId>(nodes_, Op::kInput); }

bool AllHold(std::span<const Expr> conditions, const State& state, const State* old) {
  return std::ranges::all_of(conditions, [&](const Expr& c) { return c.Holds(state, old); });
}

Expr Old(Expr expr) {
  for (Node& node : expr.nodes_) {
    if (node.op == Op::kFact) node.op = Op::kOld;
  }
  return expr;
}

Expr operator!(Expr a) { return internal::Postfix::Apply(Op::kNot, std::move(a)); }
Expr operator-(Expr a) { return internal::Postfix::Apply(Op::kNegate, std::move(a)); }
Expr Floor(Expr a) { return internal::Postfix::Apply(Op::kFloor, std::move(a)); }
Expr Ceil(Expr a) { return internal::Postfix::Apply(Op::kCeil, std::move(a)); }
Expr Abs(Expr a) { return internal::Postfix::Apply(Op::kAbs, std::move(a)); }
Expr Sqrt(Expr a) { return internal::Postfix::Apply(Op::kSqrt, std::move(a)); }

Expr operator+(Expr a, Expr b) {
  return internal::Postfix::Apply(Op::kAdd, std::move(a), std::move(b));
}
Expr operator-(Expr a, Expr b) {
  return internal::Postfix::Apply(Op::kSubtract, std::move(a), std::move(b));
}
Expr operator*(Expr a, Expr b) {
  return internal::Postfix::Apply(Op::kMultiply, std::move(a), std::move(b));
}
Expr operator/(Expr a, Expr b) {
  return internal::Postfix::Apply(Op::kDivide, std::move(a), std::move(b));
}
Expr operator%(Expr a, Expr b) {
  return internal::Postfix::Apply(Op::kModulo, std::move(a), std::move(b));
}
Expr operator==(Expr a, Expr b) {
  return internal::Postfix::Apply(Op::kEqual, std::move(a), std::move(b));
}
Expr operator!=(Expr a, Expr b) {
  return internal::Postfix::Apply(Op::kNotEqual, std::move(a), std::move(b));
}
Expr operator<(Expr a, Expr b) {
  return internal::Postfix::Apply(Op::kLess, std::move(a), std::move(b));
}
Expr operator<=(Expr a, Expr b) {
  return internal::Postfix::Apply(Op::kLessEqual, std::move(a), std::move(b));
}
Expr operator>(Expr a, Expr b) {
  return internal::Postfix::Apply(Op::kGreater, std::move(a), std::move(b));
}
Expr operator>=(Expr a, Expr b) {
  return internal::Postfix::Apply(Op::kGreaterEqual, std::move(a), std::move(b));
}
Expr operator&&(Expr a, Expr b) {
  return internal::Postfix::Apply(Op::kAnd, std::move(a), std::move(b));
}
Expr operator||(Expr a, Expr b) {
  return internal::Postfix::Apply(Op::kOr, std::move(a), std::move(b));
}
Expr Min(Expr a, Expr b) { return internal::Postfix::Apply(Op::kMin, std::move(a), std::move(b)); }
Expr Max(Expr a, Expr b) { return internal::Postfix::Apply(Op::kMax, std::move(a), std::move(b)); }

}  // namespace goap
