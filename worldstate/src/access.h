#ifndef GOAP_WORLDSTATE_SRC_ACCESS_H_
#define GOAP_WORLDSTATE_SRC_ACCESS_H_

#include <cstdint>
#include <span>
#include <string>
#include <utility>

#include "goap/expr.h"
#include "goap/schema.h"
#include "goap/state.h"

namespace goap::internal {

// The library's way into the private parts of its public classes. Games have none, so these can
// change from one release to the next.
struct Access {
  // What a class with one member holds, and the handle for a pointer.
  static auto& Data(auto&& handle) { return handle.data_; }
  template <typename Handle>
  static Handle Wrap(auto data) {
    return Handle(std::move(data));
  }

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

  static auto Declare(Schema& schema, auto fact_or_input) {
    return schema.Add(std::move(fact_or_input));
  }
  static std::span<const Field> Fields(const Schema& schema) { return schema.fields_; }
  static size_t WordCount(const Schema& schema) { return schema.bits_used_.size(); }
  static const uint64_t* InputStarts(const Schema& schema) { return schema.input_starts_.data(); }

  static std::span<const uint64_t> Words(const State& state) {
    return {state.words_.data(), state.words_.size()};
  }
  static std::span<uint64_t> Words(State& state) {
    return {state.words_.data(), state.words_.size()};
  }
};

}  // namespace goap::internal

#endif  // GOAP_WORLDSTATE_SRC_ACCESS_H_
