#ifndef GOAP_EXAMPLES_ARENA_TRIAL_H_
#define GOAP_EXAMPLES_ARENA_TRIAL_H_

#include <array>
#include <cstdint>
#include <vector>

#include "examples/arena/duel.h"

namespace arena {

// For each seed, an opponent plays a series of duels against a new player of each style.
struct Trial {
  uint64_t first_seed = 0;
  int seeds = 0;
  int duels = 0;  // In a series.
};

// The shares of duels won. A draw is no win.
struct WinRates {
  double overall = 0;
  std::vector<double> by_seed = {};
  std::array<double, kStyles.size()> by_style = {};
  std::vector<double> by_duel = {};  // By its place in the series.
};

WinRates Play(const goap::AgentType& opponent, const Trial& trial);

// The mean, over the seeds, of how much more often one opponent wins than another.
struct Gain {
  bool beats_noise() const { return mean > noise; }

  double mean = 0;
  // Half the width of its 99% confidence interval.
  double noise = 0;
};

// A paired t-test. Both must be from one trial, of at least 20 seeds.
Gain Compare(const WinRates& rates, const WinRates& baseline);

}  // namespace arena

#endif  // GOAP_EXAMPLES_ARENA_TRIAL_H_
