#ifndef GOAP_EXAMPLES_COLONY_VALLEY_H_
#define GOAP_EXAMPLES_COLONY_VALLEY_H_

#include <string>
#include <string_view>
#include <vector>

#include "glm/vec2.hpp"
#include "goap/basic_world.h"
#include "goap/domain.h"
#include "goap/job_board.h"
#include "goap/objects.h"
#include "goap/random.h"
#include "goap/reservations.h"

namespace colony {

// On the XY plane.
inline constexpr float kWidth = 80;
inline constexpr float kHeight = 60;

// The game's side of the colony: a wood in the west, rocks in the east, and a fire between them.
struct Valley {
  explicit Valley(const goap::Domain& colony_domain);

  goap::Entity Place(std::string_view kind, glm::vec3 position);
  // Within that distance of the center along each axis.
  glm::vec3 Scatter(glm::vec3 center, glm::vec2 reach);

  // An object as it came into the valley.
  struct Thing {
    goap::Entity entity;
    std::string kind;
    glm::vec3 position;
  };

  goap::Domain domain;
  goap::BasicWorld world;
  goap::Objects objects;
  goap::Reservations reservations;
  goap::JobBoard board;
  goap::Random random;
  std::vector<Thing> things;
  goap::Entity fire = goap::Entity::kNone;
};

}  // namespace colony

#endif  // GOAP_EXAMPLES_COLONY_VALLEY_H_
