#ifndef GOAP_WORLDSTATE_INTERNAL_NORMAL_FORM_H_
#define GOAP_WORLDSTATE_INTERNAL_NORMAL_FORM_H_

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "goap/effect.h"
#include "worldstate/internal/postfix.h"

// Recognizes the shapes of effects and conditions that have closed forms, whichever way round they
// are written. Operands may be swapped but are never regrouped, so each form has the value of the
// original to the last bit, and fails where that does.

namespace goap::internal::inline worldstate {

// `fact + amount`, `amount + fact` or `fact - amount`. The amount may read any fact.
struct Increment {
  Op op;  // kAdd or kSubtract.
  Code amount;
};
// With `read` set to kOld, it looks for `old(fact)` instead.
std::optional<Increment> AsIncrement(Code value, FactId fact, Op read = Op::kFact);
inline std::optional<Increment> AsIncrement(const Effect& effect) {
  return AsIncrement(Postfix::Nodes(effect.value), effect.fact);
}

// `fact op other`, for a fact that is a number.
struct Comparison {
  FactId fact;
  Op op;
  Code other;
};
std::optional<Comparison> AsComparison(Code condition);

// `choice == option` or `choice != option`.
struct OptionTest {
  FactId choice;
  Scalar option;
  bool equal;
};
std::optional<OptionTest> AsOptionTest(Code condition);

// A condition, or its negation.
struct Literal {
  Code code;
  bool negated = false;
};

// Whether a `not` is left whole, or pushed through `and` and `or` by De Morgan's laws.
enum class Negations : uint8_t { kKeep, kPushInward };

// Appends the parts that must all hold for `condition` to hold, from the left to the right.
void AppendConjuncts(Literal condition, Negations negations, std::vector<Literal>& conjuncts);

// The operands of the outermost `and`s of all the conditions, in order.
std::vector<Code> Conjuncts(std::span<const Expr> conditions);

}  // namespace goap::internal::inline worldstate

#endif  // GOAP_WORLDSTATE_INTERNAL_NORMAL_FORM_H_
