#include "bindings/c/src/crowd/shape_list.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "bindings/c/src/convert/values.h"

namespace goap::c {

void ShapeList::Line(glm::vec3 from, glm::vec3 to, Color color) {
  Add({.kind = GOAP_SHAPE_LINE, .at = ToC(from), .to = ToC(to)}, color, "");
}

void ShapeList::Circle(glm::vec3 center, float radius, Axes axes, Color color) {
  const auto plane = static_cast<uint32_t>(axes);
  Add({.kind = GOAP_SHAPE_CIRCLE, .axes = plane, .radius = radius, .at = ToC(center)}, color, "");
}

void ShapeList::Point(glm::vec3 at, std::string_view label, Color color) {
  Add({.kind = GOAP_SHAPE_POINT, .at = ToC(at)}, color, label);
}

void ShapeList::Add(goap_shape shape, Color color, std::string_view label) {
  shape.color = static_cast<uint32_t>(color);
  shapes_.push_back(shape);
  labels_.append(label.substr(0, label.find('\0'))).push_back('\0');
}

void ShapeList::Clear() {
  shapes_.clear();
  labels_.clear();
}

Result ShapeList::Copy(goap_shape* shapes, uint32_t capacity, uint32_t* count) const {
  const char* label = labels_.c_str();
  return Fill(shapes_, shapes, capacity, count, [&](goap_shape shape) {
    shape.label = std::exchange(label, label + std::strlen(label) + 1);
    return shape;
  });
}

}  // namespace goap::c
