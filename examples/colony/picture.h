#ifndef GOAP_EXAMPLES_COLONY_PICTURE_H_
#define GOAP_EXAMPLES_COLONY_PICTURE_H_

#include <string>
#include <vector>

#include "examples/colony/valley.h"
#include "goap/svg.h"

namespace colony {

// Where a colonist was after one frame, and at which action. That is empty while it idles.
struct Moment {
  glm::vec3 position;
  std::string action;
};
using Diary = std::vector<Moment>;

// The valley as it is now with everybody's ways, and beside it who did what when.
goap::Svg Draw(const Valley& valley, const std::vector<Diary>& diaries, double seconds);

}  // namespace colony

#endif  // GOAP_EXAMPLES_COLONY_PICTURE_H_
