// A behavior tree of stock behaviors. An intruder is spotted, gets away behind a tower, and later
// comes back.
// usage: robot_guard [PICTURE.svg]

#include "examples/stage/picture.h"
#include "examples/stage/play.h"

int main(int argc, char** argv) {
  stage::Stage yard({.spawn = {3, 0, 4},
                     .sight = 6,
                     .tower = {21, 0, 8},
                     .tower_radius = 2,
                     .intruder = {{0, {28, 0, 2}},
                                  {9, {17, 0, 4}},
                                  {11.5, {17.5, 0, 5}},
                                  {12.5, {22, 0, 4.5}},
                                  {13.5, {26, 0, 8}},
                                  {15, {29, 0, 18.5}},
                                  {32, {28, 0, 19}},
                                  {48, {8, 0, 19}}},
                     .intruder_health = 5});
  const absl::StatusOr<stage::Story> story =
      stage::Play(yard, {.domain_file = DOMAIN_FILE, .root = "robot", .seconds = 75});
  if (!story.ok()) return stage::Report(story.status());
  const absl::Status drawn = stage::DrawStory(yard, *story, "A robot guard, run by a behavior tree",
                                              argc > 1 ? argv[1] : "robot_guard.svg");
  if (!drawn.ok()) return stage::Report(drawn);

  if (story->Outline() != "patrol, attack, seek, patrol, attack, patrol") {
    return stage::Verify({{false, "it attacks, seeks, and attacks again, with patrols between"}});
  }
  const stage::Scene& seek = story->scenes[2];
  const double sought = story->scenes[3].start - seek.start;
  return stage::Verify({
      {story->scenes[1].blows > 0, "it hits the intruder at their first meeting"},
      {seek.activities.size() >= 3, "it looks around in several places"},
      {sought > 13.9 && sought < 14.1, "it gives up after two half-lives"},
      {yard.intruder_defeated(), "it defeats the intruder"},
      {!story->scenes.back().activities.empty(), "it is back on its rounds"},
  });
}
