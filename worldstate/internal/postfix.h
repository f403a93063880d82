#ifndef GOAP_WORLDSTATE_INTERNAL_POSTFIX_H_
#define GOAP_WORLDSTATE_INTERNAL_POSTFIX_H_

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "goap/effect.h"
#include "goap/expr.h"
#include "goap/schema.h"
#include "worldstate/internal/packing.h"
#include "worldstate/internal/scalar.h"

namespace goap::internal::inline worldstate {

// Reads and builds the postfix code of an expression.
struct Postfix {
  static std::span<const Node> Nodes(const Expr& expr) { return expr.nodes_; }
  static Expr Apply(Op op, Expr operand) { return Expr::Apply(op, std::move(operand)); }
  static Expr Apply(Op op, Expr left, Expr right) {
    return Expr::Apply(op, std::move(left), std::move(right));
  }
  static Expr Faulty(std::string error) { return Expr::Faulty(std::move(error)); }
  static Expr Replace(const Expr& expr, const Expr::Replacer& replace) {
    return expr.Replace(replace);
  }
  // The same with `old(x)` read as `x`.
  static Expr WithoutOld(Expr expr) {
    for (Node& node : expr.nodes_) {
      if (node.op == Op::kOld) node.op = Op::kFact;
    }
    return expr;
  }
  // A copy of a part of an expression.
  static Expr From(std::span<const Node> code);
  // What stands for the derived value in other expressions.
  static Expr Reference(const Schema& schema, DerivedId derived);
  static Expr WithInputs(const Expr& expr, const uint64_t* inputs) {
    return expr.WithInputs(inputs);
  }
};

// A whole expression or a part of one, in postfix order.
using Code = std::span<const Node>;

// No expression needs a deeper stack to be evaluated.
inline constexpr int kMaxStackDepth = 256;

constexpr int Arity(Op op) { return op >= Op::kAdd ? 2 : op >= Op::kNot ? 1 : 0; }
constexpr bool IsComparison(Op op) { return op >= Op::kEqual && op <= Op::kGreaterEqual; }

// The only or right operand, and the left operand, of the last operation.
inline Code Right(Code code) { return code.first(code.size() - 1).last(code.end()[-2].size); }
inline Code Left(Code code) { return code.first(code.size() - 1 - code.end()[-2].size); }

// Whether the code reads no fact.
inline bool IsConstant(Code code) {
  for (const Node& node : code) {
    if (node.op == Op::kFact || node.op == Op::kOld) return false;
  }
  return true;
}

inline bool Has(Code code, Op op) { return std::ranges::find(code, op, &Node::op) != code.end(); }

// Without the operations at its end that only change how a number is held.
inline Code Bare(Code code) {
  while (code.back().op == Op::kAsReal || code.back().op == Op::kAsBig) code = Right(code);
  return code;
}

// Whether the code is just the present value of that fact.
inline bool IsFact(Code code, FactId fact) {
  return code.back().op == Op::kFact && code.back().bits == Index(fact);
}

// Whether the code reads the present value of the fact, or of one of the facts that are marked.
inline bool Reads(Code code, FactId fact) {
  return std::ranges::any_of(code, [&](const Node& node) { return IsFact({&node, 1}, fact); });
}
inline bool ReadsAny(Code code, const std::vector<bool>& facts) {
  return std::ranges::any_of(
      code, [&](const Node& node) { return node.op == Op::kFact && facts[node.bits]; });
}

inline bool SameCode(Code a, Code b) {
  return std::ranges::equal(a, b, [](const Node& x, const Node& y) {
    return x.op == y.op && x.type == y.type && x.bits == y.bits;
  });
}

// The operator or function as a domain file writes it.
std::string_view Spelling(Op op);

// Computes a `T` for each node from those of its operands, and returns the last. `visitor` is
// called as (node), (node, operand) or (node, left, right). A long sum would overflow the call
// stack of a recursive walk.
template <typename T, typename Stack = std::vector<T>, typename Visitor>
T Fold(Code code, Visitor&& visitor) {
  Stack stack;
  for (const Node& node : code) {
    if (Arity(node.op) == 0) {
      stack.push_back(visitor(node));
    } else if (Arity(node.op) == 1) {
      stack.back() = visitor(node, std::move(stack.back()));
    } else {
      T right = std::move(stack.back());
      stack.pop_back();
      stack.back() = visitor(node, std::move(stack.back()), std::move(right));
    }
  }
  return std::move(stack.back());
}

inline Scalar ConstantOf(const Node& node) {
  return {static_cast<int64_t>(node.bits),
          node.type == Type::kReal ? Scalar::Kind::kReal : Scalar::Kind::kWhole};
}

// Evaluates `code` on packed words. `fields` is indexed by fact, and need not be a schema's: the
// planner packs only the facts that matter to a goal. `inputs` has the bits of each input.
Scalar Evaluate(Code code, const Field* fields, const uint64_t* words, const uint64_t* old_words,
                const uint64_t* inputs = nullptr);

// The same on a state. Inputs have their start values.
inline Scalar Evaluate(Code code, const State& state, const State* old = nullptr) {
  return Evaluate(code, Packing::Fields(state.schema()).data(), Packing::Words(state).data(),
                  Packing::Words(old != nullptr ? *old : state).data(),
                  Packing::InputStarts(state.schema()));
}

// The same, and `draw` gives the value of each `random` from its ends and its type.
Scalar EvaluateDrawing(Code code, const State& state,
                       absl::FunctionRef<Scalar(Scalar, Scalar, Type)> draw);

// The effect as it is stored: in big numbers for a big fact, and stopping at the fact's cap.
Effect AsStored(Effect effect, const Schema& schema);

// The value of such an effect as it was written.
inline Code Uncapped(Code value) { return value.back().op == Op::kCapped ? Left(value) : value; }

inline Scalar EvaluateConstant(Code code) { return Evaluate(code, nullptr, nullptr, nullptr); }

}  // namespace goap::internal::inline worldstate

#endif  // GOAP_WORLDSTATE_INTERNAL_POSTFIX_H_
