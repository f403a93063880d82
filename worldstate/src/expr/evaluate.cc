#include "worldstate/internal/packing.h"
#include "worldstate/internal/postfix.h"

namespace goap::internal::inline worldstate {

Scalar Evaluate(Code code, const Field* fields, const uint64_t* words, const uint64_t* old_words,
                const uint64_t* inputs) {
  Scalar stack[kMaxStackDepth];
  Scalar top = {0, Scalar::Kind::kUndefined};
  int depth = 0;
  for (const Node& node : code) {
    if (Arity(node.op) == 2) {
      top = Compute(node.op, stack[--depth], top);
    } else if (Arity(node.op) == 1) {
      top = Compute(node.op, top);
    } else {
      stack[depth++] = top;
      if (node.op == Op::kConstant) {
        top = ConstantOf(node);
      } else if (node.op == Op::kInput) {
        top = ConstantOf({.type = node.type, .bits = inputs[node.bits]});
      } else {
        const Field& field = fields[node.bits];
        top = Decode(field, field.Read(node.op == Op::kOld ? old_words : words));
      }
    }
  }
  return top;
}

}  // namespace goap::internal::inline worldstate
