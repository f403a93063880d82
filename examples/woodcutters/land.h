#ifndef GOAP_EXAMPLES_WOODCUTTERS_LAND_H_
#define GOAP_EXAMPLES_WOODCUTTERS_LAND_H_

#include <cstdint>
#include <map>
#include <vector>

#include "goap/basic_world.h"
#include "goap/behavior.h"
#include "goap/random.h"
#include "goap/reservations.h"
#include "goap/shared.h"

namespace woodcutters {

// The land is a square of this side, on the XY plane.
inline constexpr float kSide = 400;

// In the order of the world's tag names.
inline constexpr goap::Tags kTree = 1;
inline constexpr goap::Tags kDepot = 2;
inline constexpr goap::Tags kBird = 4;

// Who is chopping which tree. It knows nothing of reservations, and so can tell if they fail.
struct Forest {
  struct Axe {
    goap::Entity tree = goap::Entity::kNone;
    bool raised = false;
  };

  void Apply(const Axe& axe, const goap::Writer& writer, goap::Courier& courier);

  std::map<goap::Entity, int> axes;
  int64_t visits = 0;
  int64_t clashes = 0;
};

// The game's side of the forest.
struct Land {
  // Plants the trees and builds the depots.
  Land();

  // A random point of the square that has that center and side.
  glm::vec3 Scatter(glm::vec3 center = {kSide / 2, kSide / 2, 0}, float side = kSide);

  goap::BasicWorld world;
  goap::Reservations reservations;
  Forest forest;
  goap::Random random;
  std::vector<goap::Entity> trees;
  std::vector<goap::Entity> depots;
};

// Chops at the step's target for two seconds.
goap::BehaviorPtr Chop(Forest& forest);

}  // namespace woodcutters

#endif  // GOAP_EXAMPLES_WOODCUTTERS_LAND_H_
