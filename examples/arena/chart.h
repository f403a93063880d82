#ifndef GOAP_EXAMPLES_ARENA_CHART_H_
#define GOAP_EXAMPLES_ARENA_CHART_H_

#include <span>
#include <string_view>
#include <vector>

#include "goap/svg.h"

namespace arena {

struct Checkpoint {
  int duels = 0;
  double win_rate = 0;
};
using Curve = std::vector<Checkpoint>;

struct Panel {
  std::string_view title = {};
  std::string_view axis = {};
  // One for each run. All end at the same number of duels.
  std::vector<Curve> curves = {};
};

// Draws the panels side by side, each with a line at the fixed opponent's win rate.
goap::Svg DrawCurves(std::span<const Panel> panels, double baseline);

}  // namespace arena

#endif  // GOAP_EXAMPLES_ARENA_CHART_H_
