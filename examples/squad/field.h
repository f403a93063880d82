#ifndef GOAP_EXAMPLES_SQUAD_FIELD_H_
#define GOAP_EXAMPLES_SQUAD_FIELD_H_

#include <string>
#include <vector>

#include "glm/vec3.hpp"
#include "goap/navmesh.h"

namespace squad {

// A sentry looks down a lane between two walls. The squad starts at its other end.
inline constexpr goap::Box kFloor = {{0, 0, 0}, {30, 0, 20}};
inline constexpr goap::Box kWalls[] = {{{10, 0, 6}, {20, 2, 7}},
                                       {{10, 0, 13}, {20, 2, 14}},
                                       {{10, 0, 3}, {11, 2, 6}},
                                       {{14, 0, 14}, {15, 2, 16.5F}},
                                       {{6.5F, 0, 11}, {7.5F, 2, 13.5F}}};
inline constexpr glm::vec3 kCoverSpots[] = {{3, 0, 8}, {5.6F, 0, 12.4F}, {9, 0, 4.5F}};
inline constexpr glm::vec3 kSentry = {22, 0, 10};
// By rank.
inline constexpr glm::vec3 kStarts[] = {{2, 0, 10}, {4, 0, 10}, {2, 0, 15}, {2, 0, 6}};

// What one soldier did.
struct Track {
  // After each frame.
  std::vector<glm::vec3> trail = {};
  // Where it stood at each shot.
  std::vector<glm::vec3> shots = {};
  // Such as "go_round, open_fire".
  std::string actions = {};
};

}  // namespace squad

#endif  // GOAP_EXAMPLES_SQUAD_FIELD_H_
