#ifndef GOAP_TERRAIN_H_
#define GOAP_TERRAIN_H_

#include <optional>

#include "glm/vec3.hpp"
#include "goap/world.h"

namespace goap {

// What is in the way of sight and of travel. As it stands, it is open ground. Use `NavMesh`, or
// override any method with the game's own test. Under a crowd they are called from its threads.
// Points are always finite.
class Terrain {
 public:
  virtual ~Terrain() = default;

  // The line-of-sight test.
  virtual bool Sees(glm::vec3 /*from*/, glm::vec3 /*to*/) const { return true; }

  // The length of the way that ends within `range` of `to`, or nothing if there is none. NaN and
  // infinity count as none, and less than the straight way counts as that.
  virtual std::optional<double> PathLength(glm::vec3 /*from*/, glm::vec3 /*to*/, float /*range*/,
                                           Axes /*axes*/) const {
    return 0;
  }

  // A point that was picked on the level, some way from `from`, raised or lowered to the ground.
  virtual glm::vec3 OnGround(glm::vec3 /*from*/, glm::vec3 point) const { return point; }
};

}  // namespace goap

#endif  // GOAP_TERRAIN_H_
