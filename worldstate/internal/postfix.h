#ifndef GOAP_WORLDSTATE_INTERNAL_POSTFIX_H_
#define GOAP_WORLDSTATE_INTERNAL_POSTFIX_H_

#include <cstdint>
#include <span>
#include <string>
#include <utility>

#include "goap/expr.h"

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
  static Expr WithInputs(const Expr& expr, const uint64_t* inputs) {
    return expr.WithInputs(inputs);
  }
};

}  // namespace goap::internal::inline worldstate

#endif  // GOAP_WORLDSTATE_INTERNAL_POSTFIX_H_
