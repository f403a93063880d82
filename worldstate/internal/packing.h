#ifndef GOAP_WORLDSTATE_INTERNAL_PACKING_H_
#define GOAP_WORLDSTATE_INTERNAL_PACKING_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "goap/schema.h"
#include "goap/state.h"

namespace goap::internal::inline worldstate {

// Where a schema puts its facts, and the words of a state that hold them.
struct Packing {
  // Gives a fact or an input its place.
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

}  // namespace goap::internal::inline worldstate

#endif  // GOAP_WORLDSTATE_INTERNAL_PACKING_H_
