#ifndef GOAP_PLANNER_SRC_HEURISTICS_NOVELTY_H_
#define GOAP_PLANNER_SRC_HEURISTICS_NOVELTY_H_

#include <cstdint>
#include <vector>

#include "planner/src/task/task.h"
#include "planner/src/task/work.h"

namespace goap::internal::inline planner {

// A state is *novel* if it has a value of some fact, or values of some two facts, that no state had
// before with as low an estimate (Katz, Lipovetzky, Moshkovich and Tuisov, 2017; for numbers, Chen
// and Thiébaux, 2024). Such states lead out of the plateaus and pits of a heuristic. Large numbers
// count by their leading digits, since most of their values would be new.
class Novelty {
 public:
  enum class Kind : uint8_t { kValue, kPair, kNone };

  void Reset(const Task& task, const std::vector<bool>& changes, Work& work);

  // Also records the state.
  Kind Judge(const uint64_t* words, double estimate, Work& work);

 private:
  bool Lower(uint64_t feature, float estimate);

  std::vector<Field> fields_;  // The numbers come first.
  std::vector<uint64_t> features_;
  // By a hash of the feature. A collision only hides a novelty.
  std::vector<float> least_estimates_;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_HEURISTICS_NOVELTY_H_
