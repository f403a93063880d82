#ifndef GOAP_GAMEPLAY_SRC_COMMON_GEOMETRY_H_
#define GOAP_GAMEPLAY_SRC_COMMON_GEOMETRY_H_

#include <optional>

#include "behaviors/internal/data.h"
#include "glm/vec3.hpp"
#include "goap/random.h"
#include "goap/world.h"

// Geometry that gives the same bits on every platform: it calls no library function but `sqrt`.

namespace goap::internal::inline gameplay {

// From 0 to the largest float. NaN gives 0.
double NonNegative(double amount);

// Stops at the largest floats.
glm::vec3 Shift(glm::vec3 point, glm::dvec3 offset);

// For 0 to 180 degrees. It is exact at 0, 90 and 180.
double Cosine(double degrees);

double Distance(glm::vec3 from, glm::vec3 to, Axes axes);

// Of length 1. Nothing if the points coincide or are not finite.
std::optional<glm::dvec3> Direction(glm::vec3 from, glm::vec3 to, Axes axes);

// The plane in which agents roam: XZ, unless the game is played in XY.
Axes Ground(Axes axes);

// To the left of `direction`, along the ground, and as long as its part on the ground.
glm::dvec3 Sideways(glm::dvec3 direction, Axes axes);

// Every point of that disk on the ground is equally likely.
glm::vec3 RandomPoint(Random& random, glm::vec3 center, double radius, Axes axes);

// Turns one direction toward another by at most `degrees`, and gives exactly `to` if that is
// enough. An about-face turns along the ground.
glm::dvec3 TurnToward(glm::dvec3 from, glm::dvec3 to, double degrees, Axes axes);

}  // namespace goap::internal::inline gameplay

#endif  // GOAP_GAMEPLAY_SRC_COMMON_GEOMETRY_H_
