// A state machine of stock behaviors. An adventurer outruns the monster's leash, and then tries
// again from another side.
// usage: monster [PICTURE.svg]

#include <algorithm>

#include "examples/stage/picture.h"
#include "examples/stage/play.h"
#include "glm/geometric.hpp"

int main(int argc, char** argv) {
  constexpr glm::vec3 kLair = {11, 0, 10};
  stage::Stage cave({.spawn = kLair,
                     .sight = 6,
                     .intruder = {{0, {28, 0, 3}},
                                  {12, {16, 0, 6}},
                                  {16, {16, 0, 6}},
                                  {19, {28, 0, 8}},
                                  {30, {24, 0, 18}},
                                  {40, {12, 0, 16}}},
                     .intruder_health = 60});
  const absl::StatusOr<stage::Story> story =
      stage::Play(cave, {.domain_file = DOMAIN_FILE, .root = "monster", .seconds = 60});
  if (!story.ok()) return stage::Report(story.status());
  const absl::Status drawn = stage::DrawStory(cave, *story, "A monster, run by a state machine",
                                              argc > 1 ? argv[1] : "monster.svg");
  if (!drawn.ok()) return stage::Report(drawn);

  if (story->Outline() !=
      "patrol, chase, attack, chase, return, patrol, chase, attack, return, patrol") {
    return stage::Verify({{false, "it gives up its first hunt, and finishes its second"}});
  }
  const auto from_lair = [&](glm::vec3 point) { return glm::distance(point, kLair); };
  const auto near_lair = [&](glm::vec3 point) { return from_lair(point) <= 3; };
  const float gave_up = from_lair(story->scenes[3].trail.back());
  return stage::Verify({
      {std::ranges::all_of(story->scenes[0].trail, near_lair), "it wanders within its circle"},
      {gave_up > 8.4F && gave_up < 8.6F, "it gives up at the end of its leash"},
      {from_lair(story->scenes[4].trail.back()) < 0.2F, "it returns to its lair"},
      {cave.intruder_defeated() && cave.hits().size() == 6, "six blows defeat the adventurer"},
  });
}
