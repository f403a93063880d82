#ifndef GOAP_EFFECT_H_
#define GOAP_EFFECT_H_

#include <span>
#include <string>

#include "absl/status/status.h"
#include "goap/expr.h"
#include "goap/value.h"

namespace goap {

// Gives a fact a new value. `gold += 5` is the effect whose value is `gold + 5`. Fact handles make
// them: `gold.Add(5)`.
struct Effect {
  FactId fact;
  Expr value;

  // Reports what `Expr::Check` does, and a value of a type that the fact cannot hold.
  absl::Status Check(const Schema& schema) const;

  // The effect as a domain file writes it.
  std::string ToString(const Schema& schema) const;
};

// Applies the effects together: none sees another's result. Returns false and changes nothing if
// one of them has no value or would leave a range that does not clamp.
[[nodiscard]] bool ApplyEffects(std::span<const Effect> effects, State& state);

}  // namespace goap

#endif  // GOAP_EFFECT_H_
