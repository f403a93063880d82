#ifndef GOAP_PLANNER_SRC_ECONOMY_GAP_EVALUATOR_H_
#define GOAP_PLANNER_SRC_ECONOMY_GAP_EVALUATOR_H_

#include <cstdint>
#include <span>
#include <vector>

#include "planner/src/economy/economy_model.h"
#include "worldstate/internal/postfix.h"

namespace goap::internal::inline planner {

// Measures how far a state is from each demand, and how much nearer one application of an offer
// would take it. It keeps each fact in a word of its own, so that it can try out an offer whose
// needs are not met yet and whose results are out of range.
class Gauge {
 public:
  enum class Trial : uint8_t {
    kActual,   // What the effects would do now.
    kTypical,  // What they do when no clamp is in the way, and there is plenty to drain.
  };

  // Reuses its storage, and refers to both arguments.
  void Reset(const Query& query, const Economy& economy);

  // Takes on the values of `state`: all, or only those that the effects change.
  void Load(const State& state);
  void Update(const State& state, std::span<const Effect> effects);

  // Positive if the demand does not hold, and otherwise minus what it has to spare. A demand that
  // is not a comparison of numbers has a gap of 0 or 1.
  double Gap(const Demand& demand) const;

  // Tries out an offer for the calls below. Returns false if one of its effects has no value.
  bool Try(const Offer& offer, Trial trial);
  // By how much the gap shrinks. For a demand that is not a comparison of numbers, it is 1 if that
  // then holds and -1 if not.
  double Gain(const Demand& demand) const;
  // After how many applications the stocks that the demand reads have no more room.
  double TimesToFill(const Demand& demand) const;
  // How many applications it takes to change some level by as much as its present value.
  double TimesToDouble() const;

  // The present value of a side of a demand, or 0 if it has none.
  double Amount(const Demand& demand, Code side) const;

 private:
  bool TryDraining(Scalar plenty);
  bool TryEffects();
  Scalar Side(const Demand& demand, Code side, const std::vector<uint64_t>& words) const;
  bool Holds(const Demand& demand, const std::vector<uint64_t>& words) const;
  Scalar Read(size_t fact, const std::vector<uint64_t>& words) const;
  void Unpack(const State& state, size_t fact, std::vector<uint64_t>& words) const;

  const Economy* economy_ = nullptr;
  std::span<const Field> packed_;
  std::vector<Field> fields_;
  std::vector<uint64_t> old_;
  std::vector<uint64_t> now_;
  // Equal to `now_` but for the facts that `tried_` changes.
  std::vector<uint64_t> after_;
  const Offer* tried_ = nullptr;
  Trial trial_ = Trial::kActual;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_ECONOMY_GAP_EVALUATOR_H_
