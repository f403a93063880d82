#ifndef GOAP_TOOLS_PLOT_H_
#define GOAP_TOOLS_PLOT_H_

#include <span>
#include <string_view>

#include "goap/domain.h"
#include "goap/svg.h"
#include "tools/sample.h"

namespace goap::tool {

// Draws the goal and each value that changes in a lane of its own, over a common axis of time.
// There must be a sample, and they must be in order. Big numbers always have logarithmic axes.
Svg Plot(const Domain& domain, std::span<const Sample> samples, std::string_view title,
         bool logarithmic);

}  // namespace goap::tool

#endif  // GOAP_TOOLS_PLOT_H_
