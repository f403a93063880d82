#ifndef GOAP_PLANNER_SRC_ECONOMY_GAP_EVALUATOR_H_
#define GOAP_PLANNER_SRC_ECONOMY_GAP_EVALUATOR_H_

#include <cstdint>
#include <span>
#include <vector>

#include "planner/src/economy/economy_model.h"
#include "worldstate/internal/postfix.h"

namespace goap::internal::inline planner {

// Measures how far a state is from each subgoal, and how much nearer one application of an achiever
// would take it. It keeps each fact in a word of its own, so that it can try out an achiever whose
// needs are not met yet and whose results are out of range.
class GapEvaluator {
 public:
  enum class Trial : uint8_t {
    kActual,   // What the effects would do now.
    kTypical,  // What they do when no clamp is in the way, and there is plenty to drain.
  };

  // Reuses its storage, and refers to both arguments.
  void Reset(const Query& query, const EconomyModel& economy);

  // Takes on the values of `state`: all, or only those that the effects change.
  void Load(const State& state);
  void Update(const State& state, std::span<const Effect> effects);

  // Positive if the subgoal does not hold, and otherwise minus what it has to spare. A subgoal that
  // is not a comparison of numbers has a gap of 0 or 1.
  double Gap(const Subgoal& subgoal) const;

  // Tries out an achiever for the calls below. Returns false if one of its effects has no value.
  bool Try(const Achiever& achiever, Trial trial);
  // By how much the gap shrinks. For a subgoal that is not a comparison of numbers, it is 1 if that
  // then holds and -1 if not.
  double Gain(const Subgoal& subgoal) const;
  // After how many applications the stocks that the subgoal reads have no more room.
  double TimesToFill(const Subgoal& subgoal) const;
  // How many applications it takes to change some level by as much as its present value.
  double TimesToDouble() const;

  // The present value of a side of a subgoal, or 0 if it has none.
  double Amount(const Subgoal& subgoal, Code side) const;

 private:
  bool TryDraining(Scalar plenty);
  bool TryEffects();
  Scalar ValueOf(Code code, const std::vector<uint64_t>& words) const;
  Scalar Side(const Subgoal& subgoal, Code side, const std::vector<uint64_t>& words) const;
  bool Holds(const Subgoal& subgoal, const std::vector<uint64_t>& words) const;
  Scalar Read(size_t fact, const std::vector<uint64_t>& words) const;
  void Unpack(const State& state, size_t fact, std::vector<uint64_t>& words) const;

  const EconomyModel* economy_ = nullptr;
  Work* work_ = nullptr;
  std::span<const Field> packed_;
  std::vector<Field> fields_;
  std::vector<uint64_t> old_;
  std::vector<uint64_t> now_;
  // Equal to `now_` but for the facts that `tried_` changes.
  std::vector<uint64_t> after_;
  const Achiever* tried_ = nullptr;
  Trial trial_ = Trial::kActual;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_ECONOMY_GAP_EVALUATOR_H_
