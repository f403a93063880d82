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
  Binding binding = Binding::kAtom;
};

// In the order of `Op`.
// clang-format off
constexpr auto kNotations = std::to_array<Notation>({
    {""}, {""}, {"old"}, {""}, {""},
    {"not", Binding::kNot}, {"-", Binding::kSign}, {"floor"}, {"ceil"}, {"round"}, {"abs"},
    {"sqrt"}, {"log"}, {"log10"}, {"exp"}, {"logistic"}, {"degree"}, {"real"}, {"big"},
    {"+", Binding::kSum}, {"-", Binding::kSum},
    {"*", Binding::kProduct}, {"/", Binding::kProduct}, {"%", Binding::kProduct},
    {"min"}, {"max"}, {"pow"}, {"rising"}, {"random"}, {"scale"}, {"cap"}, {"then"}, {"if"},
    {"==", Binding::kComparison}, {"!=", Binding::kComparison}, {"<", Binding::kComparison},
    {"<=", Binding::kComparison}, {">", Binding::kComparison}, {">=", Binding::kComparison},
    {"and", Binding::kAnd}, {"or", Binding::kOr},
});
// clang-format on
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

  // Without the operations that are not written.
  static Code Written(Code code) {
    while (code.back().derived == 0) {
      const Op op = code.back().op;
      if (op != Op::kAsReal && op != Op::kAsBig && op != Op::kCapped) break;
      code = op == Op::kCapped ? Left(code) : Right(code);
    }
    return code;
  }

  // A curve is written from its arguments and not from its operands.
  static Binding BindingOf(Code code) {
    code = Written(code);
    return code.back().derived == 0 && internal::FindCall(code).name.empty()
               ? kNotations[Index(code.back().op)].binding
               : Binding::kAtom;
  }

  // Writes a leaf, or adds the pieces of anything else in the order of the text.
  void TakeApart(Code code) {
    code = Written(code);
    const Op op = code.back().op;
    const auto [spelling, binding] = kNotations[Index(op)];
    if (IsLeaf(code)) {
      text_ += Leaf(code);
    } else if (const internal::Call call = internal::FindCall(code); !call.name.empty()) {
      AddCall(call);
    } else if (op == Op::kElse) {
      AddCall({spelling, {Left(Left(code)), Right(Left(code)), Right(code)}});
    } else if (Arity(op) == 1) {
      rest_.insert(rest_.end(), {spelling, op == Op::kNot ? " " : ""});
      const Code operand = Written(Right(code));
      // A sign in front of a number would be read as a part of it.
      const bool joins =
          op == Op::kNegate && IsLeaf(operand) && absl::ascii_isdigit(Leaf(operand)[0]);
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

  static bool IsLeaf(Code code) {
    return code.size() == 1 || code.back().derived != 0 || code.back().op == Op::kScale;
  }

  std::string Leaf(Code code) const {
    const Node& node = code.back();
    if (node.derived != 0) {
      const DerivedValue& derived = schema_[static_cast<DerivedId>(node.derived - 1)];
      const bool old = Has(code, Op::kOld) && !Has(code, Op::kFact);
      return old ? Cat("old(", derived.name, ")") : derived.name;
    }
    if (node.op == Op::kScale) return EvaluateConstant(code).big().ToString();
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
  const Code code = Uncapped(internal::Postfix::Nodes(value));
  const Node& root = code.back();
  if (root.derived != 0) return Cat(name, " = ", Write(code, schema));
  if (root.op == Op::kConstant && root.type == Type::kFlag) {
    return root.bits != 0 ? name : Cat("not ", name);
  }
  if (root.op == Op::kAdd || root.op == Op::kSubtract || root.op == Op::kMultiply) {
    if (internal::IsFact(Bare(Left(code)), fact)) {
      return Cat(name, " ", internal::Spelling(root.op), "= ",
                 Write(internal::Right(code), schema));
    }
  }
  return Cat(name, " = ", Write(code, schema));
}

}  // namespace goap
