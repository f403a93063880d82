#ifndef GOAP_EXAMPLES_STAGE_PICTURE_H_
#define GOAP_EXAMPLES_STAGE_PICTURE_H_

#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "examples/stage/play.h"
#include "examples/stage/stage.h"

namespace stage {

// Draws the story from above, in an SVG file, and says where. It shows x from 0 to 30 and z from 0
// to 20.
absl::Status DrawStory(const Stage& stage, const Story& story, std::string_view title,
                       const std::string& path);

}  // namespace stage

#endif  // GOAP_EXAMPLES_STAGE_PICTURE_H_
