#ifndef GOAP_AGENTS_SRC_DATA_BOX_H_
#define GOAP_AGENTS_SRC_DATA_BOX_H_

#include <algorithm>
#include <vector>

#include "goap/state.h"
#include "worldstate/internal/bounds.h"
#include "worldstate/internal/packing.h"
#include "worldstate/internal/scalar.h"

namespace goap::internal::inline agents {

inline constexpr Scalar kZero = {0, Scalar::Kind::kWhole};

// Whether `code` reads one of the facts that are marked, other than through `Old`.
inline bool ReadsAny(Code code, const std::vector<bool>& facts) {
  return std::ranges::any_of(
      code, [&](const Node& node) { return node.op == Op::kFact && facts[node.bits]; });
}

inline Scalar ValueOf(const State& state, FactId fact) {
  const Field& field = Packing::Fields(state.schema())[Index(fact)];
  return Decode(field, field.Read(Packing::Words(state).data()));
}

// False if either has no value.
inline bool IsLess(Scalar a, Scalar b) { return Compute(Op::kLess, a, b).is_true(); }

// The least bounds that contain both.
Bounds Join(const Bounds& a, const Bounds& b);

// Every value that the field can have.
Bounds RangeOf(const Field& field);

// A set of states, given by bounds for each fact.
class Box {
 public:
  // That state alone.
  explicit Box(const State& state);

  Bounds& operator[](FactId fact) { return bounds_[Index(fact)]; }
  const Bounds& operator[](FactId fact) const { return bounds_[Index(fact)]; }

  // `Old` reads `old`, or this box if that is null.
  Bounds Enclose(Code code, const Box* old = nullptr) const;
  // Whether it is proven that the condition holds in every state, or in none.
  bool AlwaysHolds(const Expr& condition, const Box* old = nullptr) const;
  bool NeverHolds(const Expr& condition, const Box* old = nullptr) const;

 private:
  std::vector<Bounds> bounds_;
};

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_DATA_BOX_H_
