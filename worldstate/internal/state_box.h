#ifndef GOAP_WORLDSTATE_INTERNAL_STATE_BOX_H_
#define GOAP_WORLDSTATE_INTERNAL_STATE_BOX_H_

#include <cstdint>
#include <vector>

#include "goap/state.h"
#include "worldstate/internal/interval.h"
#include "worldstate/internal/packing.h"
#include "worldstate/internal/postfix.h"

namespace goap::internal::inline worldstate {

// A set of states, given by an interval for each fact.
class StateBox {
 public:
  StateBox() = default;
  explicit StateBox(const State& state) { Assign(state); }

  // Makes it that state alone.
  void Assign(const State& state) {
    ranges_.clear();
    ranges_.reserve(state.schema().fact_count());
    for (uint32_t i = 0; i < state.schema().fact_count(); ++i) {
      ranges_.push_back(Interval::Exactly(ValueOf(state, FactId{i})));
    }
  }

  // Widens it to take in that state, or all of that box.
  void Include(const State& state) {
    for (uint32_t i = 0; i < ranges_.size(); ++i) {
      const Scalar value = ValueOf(state, FactId{i});
      if (IsLess(value, ranges_[i].low)) ranges_[i].low = value;
      if (IsLess(ranges_[i].high, value)) ranges_[i].high = value;
    }
  }
  void Include(const StateBox& other) {
    for (size_t i = 0; i < ranges_.size(); ++i) ranges_[i] = Join(ranges_[i], other.ranges_[i]);
  }

  Interval& operator[](FactId fact) { return ranges_[Index(fact)]; }
  const Interval& operator[](FactId fact) const { return ranges_[Index(fact)]; }

  // `Old` reads `old`, or this box if that is null. The code must read no input.
  Interval Enclose(Code code, const StateBox* old = nullptr) const {
    return worldstate::Enclose(code, [&](const Node& leaf) {
      return (leaf.op == Op::kOld && old != nullptr ? old : this)->ranges_[leaf.bits];
    });
  }

  // Whether it is proven that the condition holds in every state, or in none.
  bool AlwaysHolds(const Expr& condition, const StateBox* old = nullptr) const {
    return Enclose(Postfix::Nodes(condition), old).always_holds();
  }
  bool NeverHolds(const Expr& condition, const StateBox* old = nullptr) const {
    return Enclose(Postfix::Nodes(condition), old).never_holds();
  }

 private:
  std::vector<Interval> ranges_;
};

}  // namespace goap::internal::inline worldstate

#endif  // GOAP_WORLDSTATE_INTERNAL_STATE_BOX_H_
