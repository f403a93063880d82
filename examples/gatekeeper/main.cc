// A plan whose actions are behavior trees.

#include "examples/stage/play.h"

int main() {
  stage::Stage gate({.spawn = {6, 0, 6}, .intruder = {{0, {10, 0, 8}}}, .intruder_health = 3});
  const absl::StatusOr<stage::Story> story =
      stage::Play(gate, {.domain_file = DOMAIN_FILE, .seconds = 20});
  if (!story.ok()) return stage::Report(story.status());

  if (story->Outline() != "take_sword, drive_off, put_sword_back, idle") {
    return stage::Verify({{false, "it carries out a plan of three steps"}});
  }
  const std::vector<std::string> rummage = {"rummage"};
  return stage::Verify({
      {story->scenes[0].activities == rummage, "it gets its sword from the armory"},
      {story->scenes[1].blows == 3 && gate.intruder_defeated(), "three blows clear the gate"},
      {story->scenes[2].activities == rummage, "it takes the sword back"},
  });
}
