#ifndef GOAP_BEHAVIORS_INTERNAL_DATA_H_
#define GOAP_BEHAVIORS_INTERNAL_DATA_H_

#include <cmath>
#include <optional>
#include <string_view>
#include <vector>

#include "behaviors/internal/blackboard_store.h"
#include "goap/blackboard.h"
#include "goap/datum.h"
#include "worldstate/internal/packing.h"
#include "worldstate/internal/postfix.h"
#include "worldstate/internal/scalar.h"

// Where data meet the values of facts and expressions.

// A schema holds the start values of variables by pointer, without knowing what a `Datum` is.
struct goap::internal::worldstate::RichValue {
  Datum datum;
};

namespace goap::internal::inline behaviors {

// The operands and operators of one expression in a file, or with a tree's arguments filled in.
inline constexpr size_t kMaxTerms = 65535;

template <typename T>
inline constexpr bool kIsList = false;
template <typename T>
inline constexpr bool kIsList<std::vector<T>> = true;

// Nothing unless it is a flag or a number.
std::optional<Value> ToValue(const Datum& datum);
// The value must not be an option. A big number becomes the nearest real.
Datum ToDatum(const Value& value);

// For messages, such as "a point" or "a list of entities".
std::string_view DescribeType(const Datum& datum);

// The empty or zero value of the same type, which is cheap to copy.
Datum ModelOf(const Datum& datum);
// The variable's start if it is a flag or a number, and otherwise the model of that.
Datum ModelOf(const Schema& schema, InputId variable);

bool IsFinite(const Datum& datum);
inline bool IsFinite(glm::vec3 point) {
  return std::isfinite(point.x) && std::isfinite(point.y) && std::isfinite(point.z);
}

// The datum as the type of `model`, if that loses nothing: whole numbers become reals, and an empty
// list any other list.
std::optional<Datum> Convert(const Datum& datum, const Datum& model);

inline Scalar Evaluate(const Expr& expr, const State& facts, const Blackboard& blackboard) {
  const uint64_t* words = Packing::Words(facts).data();
  return Evaluate(Postfix::Nodes(expr), Packing::Fields(facts.schema()).data(), words, words,
                  BlackboardStore::Words(blackboard));
}

}  // namespace goap::internal::inline behaviors

#endif  // GOAP_BEHAVIORS_INTERNAL_DATA_H_
