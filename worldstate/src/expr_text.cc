// Writes expressions and effects as a domain file does.

#include <algorithm>
#include <array>
#include <vector>

#include "goap/effect.h"
#include "goap/expr.h"
#include "goap/schema.h"
#include "worldstate/src/access.h"
#include "worldstate/src/curves.h"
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

struct Text {
  std::string text;
  Binding binding = Binding::kAtom;
};

std::string Bracketed(Text operand, bool needed) {
  return needed ? Cat("(", operand.text, ")") : std::move(operand.text);
}

Text Called(std::string_view function, std::span<const Text> arguments) {
  std::string list;
  for (const Text& argument : arguments) list += Cat(list.empty() ? "" : ", ", argument.text);
  return {Cat(function, "(", list, ")")};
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
    // A sign in front of a number would be read as a part of it.
    const bool joins = node.op == Op::kNegate && operand.text[0] >= '0' && operand.text[0] <= '9';
    const bool bracket = binding == Binding::kAtom || joins ||
                         (operand.binding != Binding::kAtom && operand.binding != binding);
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

// Works from the top down, since a curve is written from its arguments and not from its operands.
// It keeps its own stack, as `Fold` does.
std::string Write(Code code, const Schema& schema, std::span<const std::string> names = {}) {
  struct Frame {
    explicit Frame(Code code) : node(code.back()), call(internal::FindCall(code)) {
      if (!call.name.empty()) return;
      if (Arity(node.op) == 2) call.arguments.push_back(internal::Left(code));
      if (Arity(node.op) > 0) call.arguments.push_back(internal::Right(code));
    }

    Node node;
    internal::Call call;
    std::vector<Text> written;
  };
  const Writer write = {schema, names};
  for (std::vector<Frame> stack = {Frame(code)};;) {
    auto& [node, call, written] = stack.back();
    if (written.size() < call.arguments.size()) {
      const Code next = call.arguments[written.size()];
      stack.emplace_back(next);
      continue;
    }
    Text text = !call.name.empty()    ? Called(call.name, written)
                : written.empty()     ? write(node)
                : written.size() == 1 ? write(node, std::move(written[0]))
                                      : write(node, std::move(written[0]), std::move(written[1]));
    stack.pop_back();
    if (stack.empty()) return std::move(text.text);
    stack.back().written.push_back(std::move(text));
  }
}

}  // namespace

std::string_view internal::Spelling(Op op) { return kNotations[Index(op)].spelling; }

std::string Expr::ToString(const Schema& schema) const { return Write(nodes_, schema, names_); }

std::string Effect::ToString(const Schema& schema) const {
  const std::string& name = schema[fact].name;
  const Code code = internal::Access::Nodes(value);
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
