#ifndef GOAP_ACTIONS_INTERNAL_FLOWS_H_
#define GOAP_ACTIONS_INTERNAL_FLOWS_H_

#include <span>
#include <vector>

#include "actions/internal/course.h"
#include "actions/internal/rates.h"
#include "goap/game_time.h"
#include "goap/state.h"

namespace goap::internal::inline actions {

// One flowing fact's course, and what that was worked out from.
struct Flow {
  Course course;
  // The values of its cap, and then of each contributor's constant and weights. It is empty when
  // the fact has been given a value, so that the course no longer counts.
  absl::InlinedVector<BigNumber, 2> settings;
  // A constant part of its rate, for a forecast that sees only one member of a group.
  BigNumber from_others;
  // Whether the last update started it anew.
  bool restarted = false;
};

// The courses of all of a domain's flowing facts, beside a state that has their present values.
//
// A course starts anew only when its fact has been given a value, its settings have changed, a
// source has started anew, or it has run out. That is settled just before time passes, so what is
// changed and changed back within an instant leaves no trace.
class Flows {
 public:
  // Whoever holds a flow or adds to its rate.
  struct Party {
    Flows* flows;
    const State* state;
    Time now;
  };

  Flows() = default;
  explicit Flows(const Rates& rates) : rates_(&rates), flows_(rates.all.size()) {}

  const Rates& rates() const { return *rates_; }
  // In the order of `Rates::all`.
  std::span<Flow> all() { return flows_; }
  std::span<const Flow> all() const { return flows_; }
  const Course& CourseOf(FactId fact) const { return flows_[rates_->places[Index(fact)]].course; }

  // Call it when a flowing fact is given another value.
  void NoteSet(FactId fact) { flows_[rates_->places[Index(fact)]].settings.clear(); }

  // Starts anew whichever courses have to, and returns whether any did.
  bool Update(const State& state, Time now);
  // The same for the flow at one place, whose sources are up to date. Its rate is the sum of what
  // the contributors' facts make it.
  static bool Update(size_t place, Party holder, std::span<const Party> contributors);
  // The present rate of that flow, as the party's facts make it.
  static BigNumber RateOf(size_t place, Party party);

  // When the first course runs out.
  Time End() const;
  // Gives the facts their values at a time up to then.
  void WriteValues(Time time, State& state) const;

 private:
  const Rates* rates_ = nullptr;
  std::vector<Flow> flows_;
};

// A course's value as one of a fact of that type.
inline Scalar AsFactValue(BigNumber value, Type type) {
  return type == Type::kBig ? Scalar::Big(value) : Scalar::Real(value.ToDouble());
}

}  // namespace goap::internal::inline actions

#endif  // GOAP_ACTIONS_INTERNAL_FLOWS_H_
