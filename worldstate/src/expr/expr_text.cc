// Writes expressions and effects as a domain file does.

#include <algorithm>
#include <array>
#include <map>
#include <variant>
#include <vector>

#include "absl/strings/ascii.h"
#include "base/internal/text.h"
#include "goap/effect.h"
#include "goap/expr.h"
#include "goap/schema.h"
#include "worldstate/internal/postfix.h"
#include "worldstate/src/expr/curves.h"

namespace goap {
namespace {

using internal::Cat;
using internal::Code;
using internal::Left;
using internal::Node;
using internal::Op;
using internal::Right;

// From the loosest to the tightest.
enum class Binding : uint8_t { kOr, kAnd, kNot, kComparison, kSum, kProduct, kSign, kAtom };

struct Notation {
  std::string_view spelling;
  Binding binding;
};

// In the order of `Op`.
constexpr std::array<Notation, 29> kNotations = {{
    {"", Binding::kAtom},         {"", Binding::kAtom},         {"old", Binding::kAtom},
    {"", Binding::kAtom},         {"", Binding::kAtom},         {"not", Binding::kNot},
    {"-", Binding::kSign},        {"floor", Binding::kAtom},    {"ceil", Binding::kAtom},
    {"abs", Binding::kAtom},      {"sqrt", Binding::kAtom},     {"logistic", Binding::kAtom},
    {"degree", Binding::kAtom},   {"+", Binding::kSum},         {"-", Binding::kSum},
    {"*", Binding::kProduct},     {"/", Binding::kProduct},     {"%", Binding::kProduct},
    {"min", Binding::kAtom},      {"max", Binding::kAtom},      {"rising", Binding::kAtom},
    {"==", Binding::kComparison}, {"!=", Binding::kComparison}, {"<", Binding::kComparison},
    {"<=", Binding::kComparison}, {">", Binding::kComparison},  {">=", Binding::kComparison},
    {"and", Binding::kAnd},       {"or", Binding::kOr},
}};
static_assert(kNotations.size() == Index(Op::kOr) + 1);

// Writes from the left to the right. It keeps its own stack, as `Fold` does.
class Writer {
 public:
  Writer(const Schema& schema, std::span<const std::string> names) : schema_(schema) {
    for (const std::string& name : names) names_.emplace(Option(name).id(), name);
  }

  std::string Write(Code code) && {
    for (rest_ = {code}; !rest_.empty();) {
      const Piece piece = rest_.back();
      rest_.pop_back();
      if (const auto* words = std::get_if<std::string_view>(&piece)) {
        text_ += *words;
      } else {
        const auto known = std::ssize(rest_);
        TakeApart(std::get<Code>(piece));
        std::reverse(rest_.begin() + known, rest_.end());
      }
    }
    return std::move(text_);
  }

 private:
  using Piece = std::variant<std::string_view, Code>;

  // A curve is written from its arguments and not from its operands.
  static Binding BindingOf(Code code) {
    return internal::FindCall(code).name.empty() ? kNotations[Index(code.back().op)].binding
                                                 : Binding::kAtom;
  }

  // Writes a leaf, or adds the pieces of anything else in the order of the text.
  void TakeApart(Code code) {
    const Op op = code.back().op;
    const auto [spelling, binding] = kNotations[Index(op)];
    if (const internal::Call call = internal::FindCall(code); !call.name.empty()) {
      AddCall(call);
    } else if (Arity(op) == 0) {
      text_ += Leaf(code.back());
    } else if (Arity(op) == 1) {
      rest_.insert(rest_.end(), {spelling, op == Op::kNot ? " " : ""});
      const Code operand = Right(code);
      // A sign in front of a number would be read as a part of it.
      const bool joins =
          op == Op::kNegate && operand.size() == 1 && absl::ascii_isdigit(Leaf(operand[0])[0]);
      AddOperand(operand,
                 binding == Binding::kAtom || joins ||
                     (BindingOf(operand) != Binding::kAtom && BindingOf(operand) != binding));
    } else if (binding == Binding::kAtom) {
      AddCall({spelling, {Left(code), Right(code)}});
    } else {
      const Binding left = BindingOf(Left(code));
      AddOperand(Left(code), binding == Binding::kComparison ? left <= binding : left < binding);
      rest_.insert(rest_.end(), {" ", spelling, " "});
      AddOperand(Right(code), BindingOf(Right(code)) <= binding);
    }
  }

  void AddOperand(Code code, bool bracketed) {
    rest_.insert(rest_.end(), {bracketed ? "(" : "", code, bracketed ? ")" : ""});
  }

  void AddCall(const internal::Call& call) {
    rest_.emplace_back(call.name);
    for (const Code& argument : call.arguments) {
      rest_.insert(rest_.end(), {&argument == call.arguments.data() ? "(" : ", ", argument});
    }
    rest_.emplace_back(")");
  }

  std::string Leaf(const Node& node) const {
    if (node.op == Op::kParameter) return std::string(names_.at(node.bits));
    if (node.op == Op::kConstant) return schema_.ToString(*ConstantOf(node).As(node.type));
    if (node.op == Op::kInput) return schema_[static_cast<InputId>(node.bits)].name;
    const std::string& name = schema_[static_cast<FactId>(node.bits)].name;
    return node.op == Op::kOld ? Cat("old(", name, ")") : name;
  }

  const Schema& schema_;
  std::map<uint64_t, std::string_view> names_;
  std::vector<Piece> rest_;  // The next is last.
  std::string text_;
};

std::string Write(Code code, const Schema& schema, std::span<const std::string> names = {}) {
  return Writer(schema, names).Write(code);
}

}  // namespace

std::string_view internal::Spelling(Op op) { return kNotations[Index(op)].spelling; }

std::string Expr::ToString(const Schema& schema) const { return Write(nodes_, schema, names_); }

std::string Effect::ToString(const Schema& schema) const {
  const std::string& name = schema[fact].name;
  const Code code = internal::Postfix::Nodes(value);
  const Node& root = code.back();
  if (root.op == Op::kConstant && root.type == Type::kFlag) {
    return root.bits != 0 ? name : Cat("not ", name);
  }
  if (root.op == Op::kAdd || root.op == Op::kSubtract || root.op == Op::kMultiply) {
    if (internal::IsFact(internal::Left(code), fact)) {
      return Cat(name, " ", internal::Spelling(root.op), "= ",
                 Write(internal::Right(code), schema));
    }
  }
  return Cat(name, " = ", Write(code, schema));
}

}  // namespace goap
