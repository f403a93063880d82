#include "examples/arena/trial.h"

#include <cmath>

namespace arena {

WinRates Play(const goap::AgentType& opponent, const Trial& trial) {
  WinRates rates = {.by_seed = std::vector<double>(trial.seeds),
                    .by_duel = std::vector<double>(trial.duels)};
  const double styles = kStyles.size();
  for (int seed = 0; seed < trial.seeds; ++seed) {
    for (size_t style = 0; style < kStyles.size(); ++style) {
      Series series(kStyles[style], trial.first_seed + seed);
      for (int duel = 0; duel < trial.duels; ++duel) {
        if (series.Duel(opponent) <= 0) continue;
        rates.overall += 1 / (styles * trial.seeds * trial.duels);
        rates.by_seed[seed] += 1 / (styles * trial.duels);
        rates.by_style[style] += 1.0 / (trial.seeds * trial.duels);
        rates.by_duel[duel] += 1 / (styles * trial.seeds);
      }
    }
  }
  return rates;
}

Gain Compare(const WinRates& rates, const WinRates& baseline) {
  // Student's t for 20 seeds. It errs on the side of caution for more.
  constexpr double kT99 = 2.861;
  const auto seeds = static_cast<double>(rates.by_seed.size());
  const double mean = rates.overall - baseline.overall;
  double squares = 0;
  for (size_t i = 0; i < rates.by_seed.size(); ++i) {
    const double deviation = rates.by_seed[i] - baseline.by_seed[i] - mean;
    squares += deviation * deviation;
  }
  return {.mean = mean, .noise = kT99 * std::sqrt(squares / (seeds - 1) / seeds)};
}

}  // namespace arena
