#ifndef GOAP_WORLDSTATE_INTERNAL_SCALAR_H_
#define GOAP_WORLDSTATE_INTERNAL_SCALAR_H_

#include <bit>
#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "goap/expr.h"
#include "goap/schema.h"
#include "goap/value.h"

namespace goap::internal::inline worldstate {

// A whole expression or a part of one, in postfix order.
using Code = std::span<const Node>;

// No expression needs a deeper stack to be evaluated.
inline constexpr int kMaxStackDepth = 256;

// The first real above every whole number.
inline constexpr double kTwoTo63 = 9223372036854775808.0;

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

// Whether the code is just the present value of that fact.
inline bool IsFact(Code code, FactId fact) {
  return code.back().op == Op::kFact && code.back().bits == Index(fact);
}

// The operator or function as a domain file writes it.
std::string_view Spelling(Op op);

// Computes a `T` for each node from those of its operands, and returns the last. `visitor` is
// called as (node), (node, operand) or (node, left, right). A long sum would overflow the call
// stack of a recursive walk.
template <typename T, typename Visitor>
T Fold(Code code, Visitor&& visitor) {
  std::vector<T> stack;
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

// A value during evaluation. Flags and options count as whole numbers.
struct Scalar {
  // An overflow has no value as an operand, but a fact that clamps needs to know its sign.
  enum class Kind : uint8_t { kWhole, kReal, kTooLow, kTooHigh, kUndefined };

  static Scalar Whole(int64_t whole) { return {whole, Kind::kWhole}; }
  static Scalar Real(double real);
  static Scalar From(const Value& value);

  bool has_value() const { return kind <= Kind::kReal; }
  bool is_true() const { return kind == Kind::kWhole && bits != 0; }
  double real() const {
    return kind == Kind::kReal ? std::bit_cast<double>(bits) : static_cast<double>(bits);
  }
  std::optional<Value> As(Type type) const;

  int64_t bits;
  Kind kind;
};

inline Scalar ConstantOf(const Node& node) {
  return {static_cast<int64_t>(node.bits),
          node.type == Type::kReal ? Scalar::Kind::kReal : Scalar::Kind::kWhole};
}

Scalar Compute(Op op, Scalar operand);
Scalar Compute(Op op, Scalar left, Scalar right);

// The value as one of that type, if that loses nothing. A real takes any whole number, and a whole
// number takes a real that has no fraction.
inline std::optional<Scalar> Coerce(const Value& value, Type type) {
  const Scalar scalar = Scalar::From(value);
  if (!scalar.has_value()) return std::nullopt;
  if (TypeOf(value) == type) return scalar;
  if (!IsNumber(TypeOf(value)) || !IsNumber(type)) return std::nullopt;
  const double real = scalar.real();
  if (type == Type::kReal) return Scalar::Real(real);
  if (real != std::floor(real) || real < -kTwoTo63 || real >= kTwoTo63) return std::nullopt;
  return Scalar::Whole(static_cast<int64_t>(real));
}

// The greatest bits that a flag, a choice or a whole number can have.
inline uint64_t Top(const Field& field) {
  return static_cast<uint64_t>(field.max) - static_cast<uint64_t>(field.min);
}

// Puts the field in the first word that has room for it. `bits_used` has an entry for each word.
inline void Place(Field& field, std::vector<int>& bits_used) {
  const int width = std::popcount(field.mask);
  field.word = 0;
  while (field.word < bits_used.size() && bits_used[field.word] + width > 64) ++field.word;
  if (field.word == bits_used.size()) bits_used.push_back(0);
  field.shift = static_cast<uint8_t>(bits_used[field.word]);
  bits_used[field.word] += width;
}

// The value that a field's bits stand for.
inline Scalar Decode(const Field& field, uint64_t bits) {
  if (field.type == Type::kReal) return {static_cast<int64_t>(bits), Scalar::Kind::kReal};
  if (field.type == Type::kChoice) return Scalar::Whole(static_cast<int64_t>(field.options[bits]));
  return Scalar::Whole(static_cast<int64_t>(bits + static_cast<uint64_t>(field.min)));
}

// The bits that stand for `value`, clamped if the field clamps; nothing if it does not fit.
std::optional<uint64_t> Encode(const Field& field, Scalar value);

// Evaluates `code` on packed words. `fields` is indexed by fact, and need not be a schema's: the
// planner packs only the facts that matter to a goal. `inputs` has the bits of each input.
Scalar Evaluate(Code code, const Field* fields, const uint64_t* words, const uint64_t* old_words,
                const uint64_t* inputs = nullptr);

}  // namespace goap::internal::inline worldstate

#endif  // GOAP_WORLDSTATE_INTERNAL_SCALAR_H_
