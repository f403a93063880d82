#ifndef GOAP_PLANNER_SRC_ECONOMY_BEAM_FILTER_H_
#define GOAP_PLANNER_SRC_ECONOMY_BEAM_FILTER_H_

#include <algorithm>
#include <cstddef>
#include <vector>

namespace goap::internal::inline planner {

// The lowest few of the scores seen so far. When nodes are offered cheapest first, it admits those
// that fewer than `width` others match in both cost and score.
class BeamFilter {
 public:
  void Reset(size_t width) {
    width_ = width;
    scores_.clear();
  }

  bool Admit(double score) {
    if (scores_.size() == width_) {
      if (!(score < scores_.front())) return false;
      std::ranges::pop_heap(scores_);
      scores_.pop_back();
    }
    scores_.push_back(score);
    std::ranges::push_heap(scores_);
    return true;
  }

 private:
  size_t width_ = 1;
  std::vector<double> scores_;  // A heap with the highest on top.
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_ECONOMY_BEAM_FILTER_H_
