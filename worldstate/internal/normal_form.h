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

// A sum of weighted terms and a constant. Unlike the forms above it does regroup, so unless it is
// `exact` it may differ from the original by rounding: by some 2^-52 of its addends' sizes.
struct LinearForm {
  struct Term {
    double weight;
    Code code;  // A fact, an `old` fact, or a part that is not linear. It may come twice.
  };

  void Clear() {
    terms.clear();
    constant = constant_size = 0;
    exact = true;
  }
  // Adds `weight` times a number.
  void Add(double weight, Code code);

  std::vector<Term> terms;
  double constant = 0;
  double constant_size = 0;  // The sum of the magnitudes of what went into `constant`.
  // Whether every term is a whole fact, and the weights and the constant are exact whole numbers.
  bool exact = true;
};

// A condition, or its negation.
struct Literal {
  Code code;
  bool negated = false;
};

// A comparison of two numbers, turned so that `op` is `>`, `>=`, `==` or `!=`.
struct Order {
  Code more;
  Op op;
  Code less;
};
std::optional<Order> AsOrder(Literal condition);

// Whether a `not` is left whole, or pushed through `and` and `or` by De Morgan's laws.
enum class Negations : uint8_t { kKeep, kPushInward };

// Appends the parts that must all hold for `condition` to hold, from the left to the right.
void AppendConjuncts(Literal condition, Negations negations, std::vector<Literal>& conjuncts);

// The operands of the outermost `and`s of all the conditions, in order.
std::vector<Code> Conjuncts(std::span<const Expr> conditions);

}  // namespace goap::internal::inline worldstate

#endif  // GOAP_WORLDSTATE_INTERNAL_NORMAL_FORM_H_
