#include "gameplay/src/common/geometry.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "glm/geometric.hpp"

namespace goap::internal::inline gameplay {
namespace {

// In radians. Directions pass through single precision, so nearer ones cannot be told apart.
constexpr double kLeastAngle = 1e-6;

// By Taylor series, for angles from 0 to pi: of the cosine if `odd` is 0, and else of sine / angle.
double Series(double angle, int odd) {
  double sum = 1;
  for (int n = 28 + odd; n > 1; n -= 2) sum = 1 - sum * angle * angle / (n * (n - 1));
  return sum;
}

float Narrow(double coordinate) {
  constexpr double kMost = std::numeric_limits<float>::max();
  return static_cast<float>(std::clamp(coordinate, -kMost, kMost));
}

}  // namespace

double NonNegative(double amount) {
  return std::min<double>(std::max(0.0, amount), std::numeric_limits<float>::max());
}

glm::vec3 Shift(glm::vec3 point, glm::dvec3 offset) {
  return {Narrow(point.x + offset.x), Narrow(point.y + offset.y), Narrow(point.z + offset.z)};
}

double Cosine(double degrees) {
  if (degrees == 90) return 0;
  if (degrees > 90) return -Cosine(180 - degrees);
  return Series(degrees * (std::numbers::pi / 180), 0);
}

double Distance(glm::vec3 from, glm::vec3 to, Axes axes) {
  return glm::length(Offset(from, to, axes));
}

std::optional<glm::dvec3> Direction(glm::vec3 from, glm::vec3 to, Axes axes) {
  const glm::dvec3 offset = Offset(from, to, axes);
  const double length = glm::length(offset);
  if (length == 0 || !std::isfinite(length)) return std::nullopt;
  return offset / length;
}

Axes Ground(Axes axes) { return axes == Axes::kXY ? Axes::kXY : Axes::kXZ; }

glm::dvec3 Sideways(glm::dvec3 direction, Axes axes) {
  const glm::dvec3 up = axes == Axes::kXY ? glm::dvec3(0, 0, 1) : glm::dvec3(0, 1, 0);
  const glm::dvec3 side = glm::cross(up, direction);
  return glm::length(side) > kLeastAngle ? side : glm::dvec3(1, 0, 0);
}

glm::vec3 RandomPoint(Random& random, glm::vec3 center, double radius, Axes axes) {
  double u = 0;
  double v = 0;
  do {
    u = 2 * random.Fraction() - 1;
    v = 2 * random.Fraction() - 1;
  } while (u * u + v * v > 1);
  return Shift(center, radius * (axes == Axes::kXY ? glm::dvec3(u, v, 0) : glm::dvec3(u, 0, v)));
}

glm::dvec3 TurnToward(glm::dvec3 from, glm::dvec3 to, double degrees, Axes axes) {
  const double angle = degrees * (std::numbers::pi / 180);
  if (angle + kLeastAngle >= std::numbers::pi) return to;
  const double along = glm::dot(from, to);
  if (along >= Series(angle + kLeastAngle, 0)) return to;

  glm::dvec3 side = to - from * along;
  if (along < 0 && glm::length(side) < kLeastAngle) side = Sideways(from, axes);
  return from * Series(angle, 0) + side / glm::length(side) * (angle * Series(angle, 1));
}

}  // namespace goap::internal::inline gameplay
