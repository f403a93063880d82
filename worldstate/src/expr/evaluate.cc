#include "worldstate/internal/packing.h"
#include "worldstate/internal/postfix.h"

namespace goap::internal::inline worldstate {

namespace {

template <typename Combine>
Scalar Interpret(Code code, const Field* fields, const uint64_t* words, const uint64_t* old_words,
                 const uint64_t* inputs, Combine combine) {
  Scalar stack[kMaxStackDepth];
  Scalar top = kUndefined;
  int depth = 0;
  for (const Node& node : code) {
    if (Arity(node.op) == 2) {
      top = combine(node, stack[--depth], top);
    } else if (Arity(node.op) == 1) {
      top = Compute(node.op, top);
    } else {
      stack[depth++] = top;
      if (node.op == Op::kConstant) {
        top = ConstantOf(node);
      } else if (node.op == Op::kInput) {
        top = ConstantOf({.type = node.type, .bits = inputs[node.bits]});
      } else {
        top = Load(fields[node.bits], node.op == Op::kOld ? old_words : words);
      }
    }
  }
  return top;
}

}  // namespace

Scalar Evaluate(Code code, const Field* fields, const uint64_t* words, const uint64_t* old_words,
                const uint64_t* inputs) {
  return Interpret(code, fields, words, old_words, inputs,
                   [](const Node& node, Scalar a, Scalar b) { return Compute(node.op, a, b); });
}

Scalar EvaluateDrawing(Code code, const State& state,
                       absl::FunctionRef<Scalar(Scalar, Scalar, Type)> draw) {
  const uint64_t* words = Packing::Words(state).data();
  return Interpret(code, Packing::Fields(state.schema()).data(), words, words, nullptr,
                   [&](const Node& node, Scalar a, Scalar b) {
                     const bool draws = node.op == Op::kRandom && a.has_value() && b.has_value();
                     return draws ? draw(a, b, node.type) : Compute(node.op, a, b);
                   });
}

}  // namespace goap::internal::inline worldstate
