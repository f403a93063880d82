#ifndef GOAP_TOOLS_PLOT_H_
#define GOAP_TOOLS_PLOT_H_

#include <span>
#include <string_view>

#include "goap/domain.h"
#include "goap/game_time.h"
#include "goap/state.h"
#include "goap/svg.h"

namespace goap::tool {

// An agent at one moment.
struct Sample {
  Time time = {};
  State facts = {};
  GoalId goal = GoalId::kNone;  // One of the domain's, or anything else for none of them.
};

// Draws the goal and each fact that changes in a lane of its own, over a common axis of time. There
// must be a sample, and they must be in order.
Svg Plot(const Domain& domain, std::span<const Sample> samples, std::string_view title);

}  // namespace goap::tool

#endif  // GOAP_TOOLS_PLOT_H_
