#ifndef GOAP_DEBUG_DRAW_H_
#define GOAP_DEBUG_DRAW_H_

#include <cstdint>
#include <string_view>

#include "glm/vec3.hpp"
#include "goap/world.h"

namespace goap {

// As 0xRRGGBB.
enum class Color : uint32_t {};

// Where behaviors show their ranges and targets, in world units. A behavior draws in every update,
// which can be more than once a frame. Drawing changes nothing that an agent does.
class DebugDraw {
 public:
  virtual ~DebugDraw() = default;

  virtual void Line(glm::vec3 from, glm::vec3 to, Color color) = 0;
  // A range: a circle in that plane, or a sphere for `Axes::kXYZ`.
  virtual void Circle(glm::vec3 center, float radius, Axes axes, Color color) = 0;
  // A small mark, with a label that may be empty.
  virtual void Point(glm::vec3 at, std::string_view label, Color color) = 0;
};

}  // namespace goap

#endif  // GOAP_DEBUG_DRAW_H_
