// Writes expressions and effects as a domain file does.

#include <algorithm>
#include <array>

#include "goap/effect.h"
#include "goap/expr.h"
#include "goap/schema.h"
#include "worldstate/src/scalar.h"
#include "worldstate/src/text.h"

namespace goap {
namespace {

using internal::Cat;
using internal::Code;
using internal::Node;
using internal::Op;

// From the loosest to the tightest.
enum class Binding : uint8_t { kOr, kAnd, kNot, kComparison, kSum, kProduct, kSign, kAtom };

struct Notation {
  std::string_view spelling;
  Binding binding;
};

// In the order of `Op`.
constexpr std::array<Notation, 26> kNotations = {{
    {"", Binding::kAtom},         {"", Binding::kAtom},         {"old", Binding::kAtom},
    {"", Binding::kAtom},         {"", Binding::kAtom},         {"not", Binding::kNot},
    {"-", Binding::kSign},        {"floor", Binding::kAtom},    {"ceil", Binding::kAtom},
    {"abs", Binding::kAtom},      {"sqrt", Binding::kAtom},     {"+", Binding::kSum},
    {"-", Binding::kSum},         {"*", Binding::kProduct},     {"/", Binding::kProduct},
    {"%", Binding::kProduct},     {"min", Binding::kAtom},      {"max", Binding::kAtom},
    {"==", Binding::kComparison}, {"!=", Binding::kComparison}, {"<", Binding::kComparison},
    {"<=", Binding::kComparison}, {">", Binding::kComparison},  {">=", Binding::kComparison},
    {"and", Binding::kAnd},       {"or", Binding::kOr},
}};
static_assert(kNotations.size() == Index(Op::kOr) + 1);

struct Text {
  std::string text;
  Binding binding = Binding::kAtom;
};

std::string Bracketed(Text operand, bool needed) {
  return needed ? Cat("(", operand.text, ")") : std::move(operand.text);
}

struct Writer {
  Text operator()(const Node& node) const {
    if (node.op == Op::kParameter) {
      return {
          *std::ranges::find(names, node.bits, [](const auto& name) { return Option(name).id(); })};
    }
    if (node.op == Op::kConstant) return {schema.ToString(*ConstantOf(node).As(node.type))};
    if (node.op == Op::kInput) return {schema[static_cast<InputId>(node.bits)].name};
    const std::string& name = schema[static_cast<FactId>(node.bits)].name;
    return {node.op == Op::kOld ? Cat("old(", name, ")") : name};
  }

  Text operator()(const Node& node, Text operand) const {
    const auto [spelling, binding] = kNotations[Index(node.op)];
    const bool bracket = binding == Binding::kAtom || operand.binding != Binding::kAtom;
    return {Cat(spelling, node.op == Op::kNot ? " " : "", Bracketed(std::move(operand), bracket)),
            binding};
  }

  Text operator()(const Node& node, Text left, Text right) const {
    const auto [spelling, binding] = kNotations[Index(node.op)];
    if (binding == Binding::kAtom) return {Cat(spelling, "(", left.text, ", ", right.text, ")")};
    const bool bracket_left =
        binding == Binding::kComparison ? left.binding <= binding : left.binding < binding;
    const bool bracket_right = right.binding <= binding;
    std::string text = Bracketed(std::move(left), bracket_left);
    text += Cat(" ", spelling, " ", Bracketed(std::move(right), bracket_right));
    return {std::move(text), binding};
  }

  const Schema& schema;
  std::span<const std::string> names;
};

std::string Write(Code code, const Schema& schema, std::span<const std::string> names = {}) {
  return internal::Fold<Text>(code, Writer{schema, names}).text;
}

}  // namespace

std::string_view internal::Spelling(Op op) { return kNotations[Index(op)].spelling; }

std::string Expr::ToString(const Schema& schema) const { return Write(nodes_, schema, names_); }

std::string Effect::ToString(const Schema& schema) const {
  const std::string& name = schema[fact].name;
  const Code code = value.nodes();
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
