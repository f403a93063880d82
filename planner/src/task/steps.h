#ifndef GOAP_PLANNER_SRC_TASK_STEPS_H_
#define GOAP_PLANNER_SRC_TASK_STEPS_H_

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "goap/plan.h"

namespace goap::internal::inline planner {

// Appends a step, merged with the last if that is of the same kind and has room.
inline void Append(const Step& step, std::vector<Step>& steps) {
  Step* last = steps.empty() ? nullptr : &steps.back();
  if (last == nullptr || last->action != step.action || last->repeat != step.repeat ||
      last->target != step.target ||
      last->times > std::numeric_limits<int64_t>::max() - step.times) {
    return steps.push_back(step);
  }
  if (!step.is_wait()) last->times += step.times;
  last->wait += step.wait;
  last->deliberate = last->deliberate || step.deliberate;
}

// Appends so many passes, as one loop along with those that the steps already end in.
void AppendPasses(std::span<const Step> body, int64_t passes, std::vector<Step>& steps);

// How many steps there would be without loops, and how many single actions and waits.
struct Length {
  double steps = 0;
  double singles = 0;
};
Length LengthOf(std::span<const Step> steps);

// Takes into each loop the passes that are written out after it.
void JoinPasses(std::vector<Step>& steps);

// Writes out all loops, unless that would make more than `longest` steps.
void UnrollUpTo(int64_t longest, std::vector<Step>& steps);

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_TASK_STEPS_H_
