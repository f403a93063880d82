#ifndef GOAP_PLANNER_SRC_ECONOMY_ROUTINE_H_
#define GOAP_PLANNER_SRC_ECONOMY_ROUTINE_H_

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "planner/src/economy/gaps.h"
#include "planner/src/task/steps.h"

namespace goap::internal::inline planner {

// Notices that the latest rounds have had the same steps as those before them.
class Routine {
 public:
  // Where a round began.
  struct Start {
    Sides sides;
    double cost;
    size_t step;
  };

  bool empty() const { return starts_.empty(); }
  void Clear() {
    steps_.clear();
    starts_.clear();
  }

  void Add(const Sides& before, double cost_before, std::span<const Step> round) {
    if (starts_.size() == 4 * kMostRounds || steps_.size() > kMostSteps) Clear();
    starts_.push_back({before, cost_before, steps_.size()});
    steps_.insert(steps_.end(), round.begin(), round.end());
  }

  // Gives the steps that have been taken twice in a row, and returns where they last began. Null if
  // there are none.
  const Start* Find(std::vector<Step>& body) const {
    const size_t count = starts_.size();
    for (size_t rounds = 1; rounds <= std::min(count / 2, kMostRounds); ++rounds) {
      const size_t first = starts_[count - 2 * rounds].step;
      const size_t second = starts_[count - rounds].step;
      const std::span<const Step> last = std::span(steps_).subspan(second);
      if (!std::ranges::equal(std::span(steps_).subspan(first, second - first), last)) continue;
      body.clear();
      for (const Step& step : last) Append(step, body);
      return &starts_[count - rounds];
    }
    return nullptr;
  }

 private:
  static constexpr size_t kMostRounds = 32;
  static constexpr size_t kMostSteps = 2048;

  std::vector<Step> steps_;
  std::vector<Start> starts_;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_ECONOMY_ROUTINE_H_
