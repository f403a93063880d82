#ifndef GOAP_WORLDSTATE_SRC_EXPR_CURVES_H_
#define GOAP_WORLDSTATE_SRC_EXPR_CURVES_H_

#include <string_view>
#include <vector>

#include "worldstate/internal/postfix.h"

// The functions of goap/fuzzy.h are written out in three operations, `kRamp`, `kLogistic` and
// `kDegree`, and plain arithmetic. All three always have a value and are monotonic to the last bit,
// so every analysis bounds them by their ends.

namespace goap::internal::inline worldstate {

// Writing a ramp out repeats its arguments, so each level of nesting doubles the code.
inline constexpr int kMaxRampDepth = 4;

// Whether a ramp's width is the difference of two plain numbers, and negative.
bool IsBackward(Code width);

// One of the functions of goap/fuzzy.h, as a domain file names it.
struct Call {
  std::string_view name = {};
  std::vector<Code> arguments = {};
};

// The call that gives exactly this code, but for a ramp that none gives, for which it has the same
// value. Without a name if there is none.
Call FindCall(Code code);

}  // namespace goap::internal::inline worldstate

#endif  // GOAP_WORLDSTATE_SRC_EXPR_CURVES_H_
