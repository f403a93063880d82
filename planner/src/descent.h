#ifndef GOAP_PLANNER_SRC_DESCENT_H_
#define GOAP_PLANNER_SRC_DESCENT_H_

#include <array>
#include <cstdint>
#include <vector>

#include "goap/plan.h"
#include "planner/src/instance.h"

namespace goap::internal {

// Walks down the tables with no queue and no record of states, taking any step that lowers the
// distance by just what it costs. If that arrives, the plan costs what the tables said, so it is
// the cheapest. Where the tables are exact, it always arrives.
class Descent {
 public:
  void Start(Instance& instance);

  // Takes what it uses out of `expansions`. Returns kFound, kUnreachable, kSearching, or
  // kLimitReached if it is stuck.
  PlanStatus Resume(int64_t& expansions);

  // After kFound.
  void GetPlan(Plan& plan) const;

 private:
  // Free steps might go round in circles.
  static constexpr size_t kMostSteps = 256;

  template <bool kOneWord>
  PlanStatus Walk(int64_t& expansions);

  Instance* instance_ = nullptr;
  std::vector<uint64_t> words_;  // The current state, then its successor.
  uint32_t distance_ = 0;
  double cost_ = 0;
  size_t length_ = 0;
  std::array<uint32_t, kMostSteps> ops_ = {};
};

}  // namespace goap::internal

#endif  // GOAP_PLANNER_SRC_DESCENT_H_
