#ifndef GOAP_WORLDSTATE_INTERNAL_MONOTONICITY_H_
#define GOAP_WORLDSTATE_INTERNAL_MONOTONICITY_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "goap/effect.h"
#include "goap/schema.h"
#include "worldstate/internal/postfix.h"

// Which way an effect can move its fact, and which way facts must move to raise or lower an
// expression. Both are judged from the declared ranges, and err toward "either way".

namespace goap::internal::inline worldstate {

// A set of these bits. For a flag or a condition, up is toward true.
using Directions = uint8_t;
inline constexpr Directions kUp = 1;
inline constexpr Directions kDown = 2;
inline constexpr Directions kEitherWay = kUp | kDown;

constexpr Directions Reversed(Directions directions) {
  return static_cast<Directions>((directions & kUp) << 1 | (directions & kDown) >> 1);
}

// The most that one application of an effect adds to its fact, and the most that it takes away,
// before the sum is rounded. Unless the effect is an increment, each is either 0 or infinite.
struct Delta {
  Directions directions() const {
    return static_cast<Directions>((rise > 0 ? kUp : 0) | (fall > 0 ? kDown : 0));
  }

  double rise = 0;
  double fall = 0;
};
Delta DeltaOf(const Effect& effect, const Schema& schema);

// One place where an expression reads the present value of a fact.
struct Dependence {
  // For a caller that orders a choice by its bits, in which no option is a direction.
  Directions fact_directions() const { return option ? kEitherWay : directions; }

  FactId fact;
  // The changes to the fact that may move the expression as wanted, or give it a value.
  Directions directions;
  // Set where a choice is compared with an option. Up is then toward that option.
  std::optional<Scalar> option = {};
};

// Whether it counts that a number may overflow, so that a greater operand can leave no value.
enum class Overflow : uint8_t { kCounts, kIgnored };

// No change to the facts moves `code` in a `wanted` direction, unless one of these allows for it.
std::vector<Dependence> DependencesOf(Code code, Directions wanted, const Schema& schema,
                                      Overflow overflow);

}  // namespace goap::internal::inline worldstate

#endif  // GOAP_WORLDSTATE_INTERNAL_MONOTONICITY_H_
