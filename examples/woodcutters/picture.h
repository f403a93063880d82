#ifndef GOAP_EXAMPLES_WOODCUTTERS_PICTURE_H_
#define GOAP_EXAMPLES_WOODCUTTERS_PICTURE_H_

#include <span>

#include "examples/woodcutters/land.h"
#include "goap/crowd.h"
#include "goap/svg.h"

namespace woodcutters {

struct View {
  const Land& land;
  const goap::Crowd& crowd;
  std::span<const goap::Level> levels;
  std::span<const goap::AgentId> workers;
  std::span<const goap::Entity> birds;
  glm::vec3 viewer;
};

// The whole land by level of detail, and beside it what the viewer sees.
goap::Svg Draw(const View& view);

}  // namespace woodcutters

#endif  // GOAP_EXAMPLES_WOODCUTTERS_PICTURE_H_
