#ifndef GOAP_PLANNER_SRC_TASK_STEPS_H_
#define GOAP_PLANNER_SRC_TASK_STEPS_H_

#include <cstdint>
#include <limits>
#include <vector>

#include "goap/plan.h"

namespace goap::internal::inline planner {

// Appends a step, merged with the last if that is of the same action and has room.
inline void Append(Step step, std::vector<Step>& steps) {
  if (!steps.empty() && steps.back().action == step.action &&
      steps.back().times <= std::numeric_limits<int64_t>::max() - step.times) {
    steps.back().times += step.times;
  } else {
    steps.push_back(step);
  }
}

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_TASK_STEPS_H_
