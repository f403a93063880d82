#ifndef GOAP_BEHAVIORS_SRC_DATA_H_
#define GOAP_BEHAVIORS_SRC_DATA_H_

#include <optional>
#include <vector>

#include "goap/blackboard.h"
#include "goap/datum.h"
#include "worldstate/src/scalar.h"

// Where data meet the values of facts and expressions.

namespace goap::internal {

struct RichValue {
  Datum datum;
};

template <typename T>
inline constexpr bool kIsList = false;
template <typename T>
inline constexpr bool kIsList<std::vector<T>> = true;

// Nothing unless it is a flag or a number.
std::optional<Value> ToValue(const Datum& datum);
// The value must not be an option.
Datum ToDatum(const Value& value);

bool IsFinite(const Datum& datum);

// The datum as the type of `model`, if that loses nothing: whole numbers become reals, and an empty
// list any other list.
std::optional<Datum> Convert(const Datum& datum, const Datum& model);

inline Scalar Evaluate(const Expr& expr, const State& facts, const Blackboard& blackboard) {
  const uint64_t* words = facts.words().data();
  return Evaluate(expr.nodes(), facts.schema().fields().data(), words, words, blackboard.words());
}

}  // namespace goap::internal

#endif  // GOAP_BEHAVIORS_SRC_DATA_H_
