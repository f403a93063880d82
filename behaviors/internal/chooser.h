#ifndef GOAP_BEHAVIORS_INTERNAL_CHOOSER_H_
#define GOAP_BEHAVIORS_INTERNAL_CHOOSER_H_

#include <algorithm>
#include <cstdint>
#include <limits>
#include <vector>

namespace goap::internal::inline behaviors {

// Orders alternatives by score. The current choice stays unless another beats it by more than a
// margin, and ties among the others go to the lowest index.
class Chooser {
 public:
  struct Candidate {
    uint32_t index;
    double score;
  };

  // Starts a round in which there is no current choice.
  void Open() { Open(-std::numeric_limits<double>::infinity(), 0); }
  void Open(double current_score, double margin) {
    bar_ = current_score + margin;
    candidates_.clear();
  }

  bool Beats(double score) const { return score > bar_; }
  // The score must beat the current choice.
  void Add(uint32_t index, double score) { candidates_.push_back({index, score}); }

  // The challengers, best first.
  const std::vector<Candidate>& Ranked() {
    std::ranges::sort(candidates_, [](const Candidate& a, const Candidate& b) {
      return a.score != b.score ? a.score > b.score : a.index < b.index;
    });
    return candidates_;
  }

 private:
  double bar_ = 0;
  std::vector<Candidate> candidates_;
};

}  // namespace goap::internal::inline behaviors

#endif  // GOAP_BEHAVIORS_INTERNAL_CHOOSER_H_
