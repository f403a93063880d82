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

Type ResultType(Op op, Type left, Type right, bool big) {
  if (IsLogical(op) || internal::IsComparison(op)) return Type::kFlag;
  const Type real = big ? Type::kBig : Type::kReal;
  switch (op) {
    case Op::kFloor:
    case Op::kCeil:
    case Op::kRound:
      return Type::kWhole;
    case Op::kThen:
      return right;
    case Op::kAsReal:
    case Op::kDivide:
    case Op::kSqrt:
    case Op::kPow:
    case Op::kExp:
    case Op::kLog:
    case Op::kLog10:
    case Op::kRamp:
    case Op::kLogistic:
    case Op::kDegree:
      return real;
    default:
      return std::max(left, right) >= Type::kReal ? real : left;
  }
}

// Empty if the operation takes operands of these types.
std::string TypeError(Op op, Type left, Type right) {
  if (op == Op::kEqual || op == Op::kNotEqual) {
    if (left == right || (IsNumber(left) && IsNumber(right))) return "";
    return Cat("cannot compare ", Describe(left), " with ", Describe(right));
  }
  if (op == Op::kThen) {
    return left == Type::kFlag ? "" : Cat("\"if\" tests a condition, not ", Describe(left));
  }
  if (op == Op::kElse) {
    if (left == right || (IsNumber(left) && IsNumber(right))) return "";
    return Cat("\"if\" cannot choose between ", Describe(left), " and ", Describe(right));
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
  return internal::Evaluate(internal::Postfix::Nodes(expr), state, old);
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

}  // namespace

Expr::Expr(const Value& value) {
  const Scalar scalar = Scalar::From(value);
  if (!scalar.has_value()) error_ = "a number must be finite";
  nodes_.push_back({.type = TypeOf(value), .bits = static_cast<uint64_t>(scalar.bits)});
  if (TypeOf(value) != Type::kBig) return;
  nodes_[0].type = Type::kReal;
  nodes_.push_back({.type = Type::kWhole, .bits = static_cast<uint64_t>(scalar.scale())});
  nodes_.push_back({.op = Op::kScale, .type = Type::kBig, .size = 3});
  stack_depth_ = 2;
  big_ = true;
}

Expr Expr::Fact(FactId fact, Type type) {
  Expr expr = false;
  expr.nodes_[0] = {.op = Op::kFact, .type = type, .bits = Index(fact)};
  expr.big_ = type == Type::kBig;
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

// Arithmetic with a big operand is big, so it is enough to convert the leaves.
void Expr::Widen(bool operand) {
  if (big_ || (nodes_.size() == 1 && !(operand && IsNumber(type())))) return;
  std::vector<bool> compared(nodes_.size());
  for (size_t i = 0; i < nodes_.size(); ++i) {
    if (internal::IsComparison(nodes_[i].op))
      compared[i - 1] = compared[i - 1 - nodes_[i - 1].size] = true;
  }
  std::vector<Node> wide;
  std::vector<uint32_t> starts;  // In `wide`, of what ends at each node.
  for (size_t i = 0; i < nodes_.size(); ++i) {
    Node node = nodes_[i];
    const Type type = node.type == Type::kReal ? Type::kBig : node.type;
    const auto end = static_cast<uint32_t>(wide.size());
    starts.push_back(node.size == 1 ? end : starts[i + 1 - node.size]);
    if (node.size > 1) node = {node.op, type, node.derived, end + 1 - starts.back()};
    wide.push_back(node);
    if (node.size == 1 && IsNumber(type) && !compared[i]) {
      wide.push_back({.op = Op::kAsBig, .type = type, .size = 2});
    }
  }
  nodes_ = std::move(wide);
  big_ = true;
}

Expr Expr::Apply(Op op, Expr operand) {
  if (op == Op::kAsBig) return AsBig(std::move(operand));
  const Type type = operand.type();
  if (operand.error_.empty()) operand.error_ = TypeError(op, type, type);
  const auto size = static_cast<uint32_t>(operand.nodes_.size() + 1);
  operand.nodes_.push_back(
      {.op = op, .type = ResultType(op, type, type, operand.big_), .size = size});
  return operand;
}

Expr Expr::Apply(Op op, Expr left, Expr right) {
  if (op == Op::kScale) {
    if (left.nodes_.size() > 1 || right.nodes_.size() > 1 || !left.Reads().empty() ||
        right.type() != Type::kWhole) {
      return Faulty("a big number is malformed");
    }
    const auto part = [](const Expr& x) { return internal::ConstantOf(x.nodes_.front()); };
    return BigNumber::FromParts(part(left).real(), part(right).bits);
  }
  if (left.big_ || right.big_) {
    for (Expr* side : {&left, &right}) side->Widen(!internal::IsComparison(op));
    left.big_ = true;
  }
  const Type type = ResultType(op, left.type(), right.type(), left.big_);
  if (left.error_.empty()) left.error_ = right.error_;
  if (left.error_.empty()) left.error_ = TypeError(op, left.type(), right.type());
  left.stack_depth_ = std::max(left.stack_depth_, right.stack_depth_ + 1);
  if (left.error_.empty() && left.stack_depth_ > internal::kMaxStackDepth) {
    left.error_ = "the expression is nested too deeply";
  }
  left.ramp_depth_ = std::max(left.ramp_depth_, right.ramp_depth_);
  if (op == Op::kRamp && left.error_.empty()) ++left.ramp_depth_;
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
      Expr part = Apply(node.op, std::move(operands)...);
      if (node.derived != 0) part.nodes_.back().derived = node.derived;
      return part;
    } else {
      Expr same = false;
      same.nodes_[0] = node;
      same.big_ = node.type == Type::kBig;
      return replace(node, node.op == Op::kParameter ? names[node.bits] : "").value_or(same);
    }
  });
  for (const auto& [hash, name] : names) result.names_.emplace_back(name);
  return result;
}

Expr internal::Postfix::From(Code code) {
  Expr copy = false;
  copy.nodes_.assign(code.begin(), code.end());
  // Building it anew finds its depths.
  return copy.Replace([](const Node&, std::string_view) { return std::nullopt; });
}

Expr internal::Postfix::Reference(const Schema& schema, DerivedId derived) {
  Expr expr = schema[derived].expr;
  expr.nodes_.back().derived = static_cast<uint16_t>(Index(derived) + 1);
  return expr;
}

Expr Expr::WithInputs(const uint64_t* inputs) const {
  Expr result = *this;
  for (Node& node : result.nodes_) {
    if (node.op == Op::kInput) node = {.type = node.type, .bits = inputs[node.bits]};
  }
  return result;
}

std::optional<Value> Expr::Evaluate(const State& state, const State* old) const {
  return Run(*this, state, old).As(type());
}

std::optional<Value> State::Get(DerivedId derived) const {
  const Expr& expr = (*schema_)[derived].expr;
  const std::optional<Value> value = expr.Evaluate(*this);
  return value || !IsNumber(expr.type()) ? value : Run(AsBig(expr), *this, nullptr).As(Type::kBig);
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

Expr AsBig(Expr number) {
  number.Widen(/*operand=*/true);
  return number;
}

Expr If(Expr test, Expr yes, Expr no) {
  using internal::Postfix;
  if (yes.type() == Type::kWhole && no.type() > Type::kWhole)
    yes = Postfix::Apply(Op::kAsReal, yes);
  if (no.type() == Type::kWhole && yes.type() > Type::kWhole) no = Postfix::Apply(Op::kAsReal, no);
  return Postfix::Apply(Op::kElse, Postfix::Apply(Op::kThen, std::move(test), std::move(yes)),
                        std::move(no));
}

Expr operator!(Expr a) { return internal::Postfix::Apply(Op::kNot, std::move(a)); }
Expr operator-(Expr a) { return internal::Postfix::Apply(Op::kNegate, std::move(a)); }
Expr Floor(Expr a) { return internal::Postfix::Apply(Op::kFloor, std::move(a)); }
Expr Ceil(Expr a) { return internal::Postfix::Apply(Op::kCeil, std::move(a)); }
Expr Abs(Expr a) { return internal::Postfix::Apply(Op::kAbs, std::move(a)); }
Expr Round(Expr a) { return internal::Postfix::Apply(Op::kRound, std::move(a)); }
Expr Exp(Expr a) { return internal::Postfix::Apply(Op::kExp, std::move(a)); }
Expr Log(Expr a) { return internal::Postfix::Apply(Op::kLog, std::move(a)); }
Expr Log10(Expr a) { return internal::Postfix::Apply(Op::kLog10, std::move(a)); }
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
Expr Pow(Expr base, Expr exponent) {
  return internal::Postfix::Apply(Op::kPow, std::move(base), std::move(exponent));
}
Expr RandomBetween(Expr low, Expr high) {
  return internal::Postfix::Apply(Op::kRandom, std::move(low), std::move(high));
}
Expr Min(Expr a, Expr b) { return internal::Postfix::Apply(Op::kMin, std::move(a), std::move(b)); }
Expr Max(Expr a, Expr b) { return internal::Postfix::Apply(Op::kMax, std::move(a), std::move(b)); }

}  // namespace goap
