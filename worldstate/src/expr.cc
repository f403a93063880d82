#include "goap/expr.h"

#include <algorithm>

#include "goap/schema.h"
#include "goap/state.h"
#include "worldstate/src/scalar.h"
#include "worldstate/src/text.h"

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
  return left == Type::kReal || right == Type::kReal ? Type::kReal : Type::kWhole;
}

// Empty if the operation takes operands of these types.
std::string TypeError(Op op, Type left, Type right) {
  if (op == Op::kEqual || op == Op::kNotEqual) {
    if (left == right || (IsNumber(left) && IsNumber(right))) return "";
    return Cat("cannot compare ", Describe(left), " with ", Describe(right));
  }
  for (const Type type : {left, right}) {
    if (IsLogical(op) ? type == Type::kFlag : IsNumber(type)) continue;
    return Cat(Quoted(internal::Spelling(op)), " takes ",
               IsLogical(op) ? "a condition" : "a number", ", not ", Describe(type));
  }
  return "";
}

Scalar Run(const Expr& expr, const State& state, const State* old) {
  return internal::Evaluate(expr.nodes(), state.schema().fields().data(), state.words().data(),
                            (old != nullptr ? *old : state).words().data());
}

std::vector<FactId> FactsReadBy(internal::Code code, Op op) {
  std::vector<FactId> facts;
  for (const Node& node : code) {
    if (node.op == op) facts.push_back(static_cast<FactId>(node.bits));
  }
  std::ranges::sort(facts);
  facts.erase(std::unique(facts.begin(), facts.end()), facts.end());
  return facts;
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

Expr Expr::Named(std::string_view option) {
  Expr expr = Option(option);
  expr.option_names_.emplace_back(option);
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
  left.option_names_.insert(left.option_names_.end(), right.option_names_.begin(),
                            right.option_names_.end());
  left.nodes_.insert(left.nodes_.end(), right.nodes_.begin(), right.nodes_.end());
  const auto size = static_cast<uint32_t>(left.nodes_.size() + 1);
  left.nodes_.push_back({.op = op, .type = type, .size = size});
  return left;
}

absl::Status Expr::Check(const Schema& schema) const {
  if (!error_.empty()) return internal::Invalid(error_);
  for (const Node& node : nodes_) {
    if (node.op != Op::kFact && node.op != Op::kOld) continue;
    if (node.bits >= schema.size() || schema.fields()[node.bits].type != node.type) {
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
    if (internal::Encode(schema.fields()[fact->bits], internal::ConstantOf(*option))) continue;
    const Option unknown = Option::FromId(option->bits);
    const auto name = std::ranges::find_if(
        option_names_, [unknown](const std::string& text) { return Option(text) == unknown; });
    return internal::Invalid(Quoted(name != option_names_.end() ? *name : schema.ToString(unknown)),
                             " is not an option of ",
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

std::vector<FactId> Expr::Reads() const { return FactsReadBy(nodes_, Op::kFact); }
std::vector<FactId> Expr::OldReads() const { return FactsReadBy(nodes_, Op::kOld); }

bool AllHold(std::span<const Expr> conditions, const State& state, const State* old) {
  return std::ranges::all_of(conditions, [&](const Expr& c) { return c.Holds(state, old); });
}

Expr Old(Expr expr) {
  for (Node& node : expr.nodes_) {
    if (node.op == Op::kFact) node.op = Op::kOld;
  }
  return expr;
}

Expr operator!(Expr a) { return Expr::Apply(Op::kNot, std::move(a)); }
Expr operator-(Expr a) { return Expr::Apply(Op::kNegate, std::move(a)); }
Expr Floor(Expr a) { return Expr::Apply(Op::kFloor, std::move(a)); }
Expr Ceil(Expr a) { return Expr::Apply(Op::kCeil, std::move(a)); }
Expr Abs(Expr a) { return Expr::Apply(Op::kAbs, std::move(a)); }
Expr Sqrt(Expr a) { return Expr::Apply(Op::kSqrt, std::move(a)); }

Expr operator+(Expr a, Expr b) { return Expr::Apply(Op::kAdd, std::move(a), std::move(b)); }
Expr operator-(Expr a, Expr b) { return Expr::Apply(Op::kSubtract, std::move(a), std::move(b)); }
Expr operator*(Expr a, Expr b) { return Expr::Apply(Op::kMultiply, std::move(a), std::move(b)); }
Expr operator/(Expr a, Expr b) { return Expr::Apply(Op::kDivide, std::move(a), std::move(b)); }
Expr operator%(Expr a, Expr b) { return Expr::Apply(Op::kModulo, std::move(a), std::move(b)); }
Expr operator==(Expr a, Expr b) { return Expr::Apply(Op::kEqual, std::move(a), std::move(b)); }
Expr operator!=(Expr a, Expr b) { return Expr::Apply(Op::kNotEqual, std::move(a), std::move(b)); }
Expr operator<(Expr a, Expr b) { return Expr::Apply(Op::kLess, std::move(a), std::move(b)); }
Expr operator<=(Expr a, Expr b) { return Expr::Apply(Op::kLessEqual, std::move(a), std::move(b)); }
Expr operator>(Expr a, Expr b) { return Expr::Apply(Op::kGreater, std::move(a), std::move(b)); }
Expr operator>=(Expr a, Expr b) {
  return Expr::Apply(Op::kGreaterEqual, std::move(a), std::move(b));
}
Expr operator&&(Expr a, Expr b) { return Expr::Apply(Op::kAnd, std::move(a), std::move(b)); }
Expr operator||(Expr a, Expr b) { return Expr::Apply(Op::kOr, std::move(a), std::move(b)); }
Expr Min(Expr a, Expr b) { return Expr::Apply(Op::kMin, std::move(a), std::move(b)); }
Expr Max(Expr a, Expr b) { return Expr::Apply(Op::kMax, std::move(a), std::move(b)); }

}  // namespace goap
