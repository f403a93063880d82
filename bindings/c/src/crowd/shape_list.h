#ifndef GOAP_BINDINGS_C_SRC_CROWD_SHAPE_LIST_H_
#define GOAP_BINDINGS_C_SRC_CROWD_SHAPE_LIST_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "bindings/c/src/convert/error.h"
#include "goap/debug_draw.h"
#include "goap/goap.h"

namespace goap::c {

// What was drawn in one frame.
class ShapeList final : public DebugDraw {
 public:
  void Line(glm::vec3 from, glm::vec3 to, Color color) override;
  void Circle(glm::vec3 center, float radius, Axes axes, Color color) override;
  void Point(glm::vec3 at, std::string_view label, Color color) override;

  void Clear();
  Result Copy(goap_shape* shapes, uint32_t capacity, uint32_t* count) const;

 private:
  void Add(goap_shape shape, Color color, std::string_view label);

  std::vector<goap_shape> shapes_;
  // The shapes' labels one after another, each with its zero byte.
  std::string labels_;
};

}  // namespace goap::c

#endif  // GOAP_BINDINGS_C_SRC_CROWD_SHAPE_LIST_H_
