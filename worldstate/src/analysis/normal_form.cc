#include "worldstate/internal/normal_form.h"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "worldstate/internal/postfix.h"

namespace goap::internal::inline worldstate {
namespace {

// The comparison that means the same with its operands swapped.
Op Mirrored(Op op) {
  switch (op) {
    case Op::kLess:
      return Op::kGreater;
    case Op::kLessEqual:
      return Op::kGreaterEqual;
    case Op::kGreater:
      return Op::kLess;
    case Op::kGreaterEqual:
      return Op::kLessEqual;
    default:
      return op;
  }
}

// Any comparison with a fact on one side.
std::optional<Comparison> WithFactOnLeft(Code condition) {
  const Op op = condition.back().op;
  if (!IsComparison(op)) return std::nullopt;
  const Code left = Left(condition);
  const Code right = Right(condition);
  const auto id = [](Code fact) { return static_cast<FactId>(fact.back().bits); };
  if (left.back().op == Op::kFact) return Comparison{id(left), op, right};
  if (right.back().op == Op::kFact) return Comparison{id(right), Mirrored(op), left};
  return std::nullopt;
}

// It recurses only into right operands, whose nesting `kMaxStackDepth` bounds.
void AppendFromRight(Literal rest, Negations negations, std::vector<Literal>& conjuncts) {
  while (true) {
    const Op op = rest.code.back().op;
    if (op == Op::kNot && negations == Negations::kPushInward) {
      rest = {Right(rest.code), !rest.negated};
    } else if (op == (rest.negated ? Op::kOr : Op::kAnd)) {
      AppendFromRight({Right(rest.code), rest.negated}, negations, conjuncts);
      rest.code = Left(rest.code);
    } else {
      conjuncts.push_back(rest);
      return;
    }
  }
}

}  // namespace

std::optional<Increment> AsIncrement(Code value, FactId fact, Op read) {
  const auto is_fact = [&](Code part) {
    return part.back().op == read && part.back().bits == Index(fact);
  };
  const Op op = value.back().op;
  if (op != Op::kAdd && op != Op::kSubtract) return std::nullopt;
  if (is_fact(Left(value))) return Increment{op, Right(value)};
  if (op == Op::kAdd && is_fact(Right(value))) return Increment{op, Left(value)};
  return std::nullopt;
}

std::optional<Comparison> AsComparison(Code condition) {
  const std::optional<Comparison> comparison = WithFactOnLeft(condition);
  return comparison && IsNumber(comparison->other.back().type) ? comparison : std::nullopt;
}

std::optional<OptionTest> AsOptionTest(Code condition) {
  const std::optional<Comparison> comparison = WithFactOnLeft(condition);
  if (!comparison) return std::nullopt;
  const Node& option = comparison->other.back();
  if (option.op != Op::kConstant || option.type != Type::kChoice) return std::nullopt;
  return OptionTest{comparison->fact, ConstantOf(option), comparison->op == Op::kEqual};
}

// It recurses only into right operands, whose nesting `kMaxStackDepth` bounds.
void LinearForm::Add(double weight, Code code) {
  const auto number = [](Code part) {
    const Scalar value = IsConstant(part) ? EvaluateConstant(part) : kUndefined;
    return value.has_value() && value.kind() != Scalar::Kind::kBig ? std::optional(value.real())
                                                                   : std::nullopt;
  };
  while (true) {
    const Op op = code.back().op;
    exact = exact && code.back().type == Type::kWhole && std::abs(weight) < 0x1p31;
    if (const std::optional<double> value = number(code)) {
      constant += weight * *value;
      constant_size += std::abs(weight * *value);
      exact = exact && constant_size < 0x1p52;
      return;
    }
    const bool scales = op == Op::kMultiply || op == Op::kDivide;
    const std::optional<double> factor = scales ? number(Right(code)) : std::nullopt;
    if (op == Op::kAdd || op == Op::kSubtract) {
      Add(op == Op::kAdd ? weight : -weight, Right(code));
      code = Left(code);
    } else if (op == Op::kNegate) {
      weight = -weight;
      code = Right(code);
    } else if (factor && *factor != 0) {
      weight = op == Op::kMultiply ? weight * *factor : weight / *factor;
      code = Left(code);
    } else if (op == Op::kMultiply && number(Left(code))) {
      weight *= *number(Left(code));
      code = Right(code);
    } else {
      exact = exact && code.size() == 1;
      return terms.push_back({weight, code});
    }
  }
}

std::optional<Order> AsOrder(Literal condition) {
  const auto& [code, negated] = condition;
  const Op op = code.back().op;
  if (!IsComparison(op) || !IsNumber(Right(code).back().type)) return std::nullopt;
  if (op == Op::kEqual || op == Op::kNotEqual) {
    return Order{Left(code), (op == Op::kEqual) != negated ? Op::kEqual : Op::kNotEqual,
                 Right(code)};
  }
  const Op order =
      (op == Op::kLess || op == Op::kGreater) != negated ? Op::kGreater : Op::kGreaterEqual;
  const bool left_is_more = (op == Op::kGreater || op == Op::kGreaterEqual) != negated;
  return left_is_more ? Order{Left(code), order, Right(code)}
                      : Order{Right(code), order, Left(code)};
}

void AppendConjuncts(Literal condition, Negations negations, std::vector<Literal>& conjuncts) {
  const auto known = std::ssize(conjuncts);
  AppendFromRight(condition, negations, conjuncts);
  std::reverse(conjuncts.begin() + known, conjuncts.end());
}

std::vector<Code> Conjuncts(std::span<const Expr> conditions) {
  std::vector<Literal> literals;
  literals.reserve(conditions.size());
  for (const Expr& condition : conditions) {
    AppendConjuncts({Postfix::Nodes(condition)}, Negations::kKeep, literals);
  }
  std::vector<Code> conjuncts(literals.size());
  std::ranges::transform(literals, conjuncts.begin(), &Literal::code);
  return conjuncts;
}

}  // namespace goap::internal::inline worldstate
