#ifndef GOAP_EXAMPLES_STAGE_PLAY_H_
#define GOAP_EXAMPLES_STAGE_PLAY_H_

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "examples/stage/stage.h"
#include "goap/svg_draw.h"

namespace stage {

// A stretch of time in which the agent did one thing.
struct Scene {
  // Its plan's action, or else the text variable `doing`.
  std::string doing = {};
  double start = 0;
  // Where it was at the start, and after each frame.
  std::vector<glm::vec3> trail = {};
  // Each that it started, in order.
  std::vector<std::string> activities = {};
  int blows = 0;
  // What its behaviors drew in one frame.
  goap::SvgDraw drawing = {};
};

struct Story {
  std::vector<Scene> scenes;

  // What it did, such as "patrol, chase, patrol".
  std::string Outline() const;
};

struct PlayOptions {
  std::string domain_file = {};
  // The tree or machine that the agent runs. Without one, it chooses goals and plans.
  std::string root = {};
  double seconds = 0;
};

// Loads the file, runs its agent on the stage and prints the story. Its sight and memory feed the
// variables `sees_enemy`, `enemy` and `last_seen`.
// It leaves a trace for the studio in the working folder, under the name of the file.
absl::StatusOr<Story> Play(Stage& stage, const PlayOptions& options);

// Something that an example is meant to show.
struct Claim {
  bool holds = false;
  std::string_view text = {};
};

// Both print what is wrong, and return the program's exit code.
int Verify(std::initializer_list<Claim> claims);
int Report(const absl::Status& status);

}  // namespace stage

#endif  // GOAP_EXAMPLES_STAGE_PLAY_H_
