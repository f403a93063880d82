#include "goap/svg_draw.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>
#include <utility>

#include "absl/strings/str_format.h"

namespace goap {
namespace {

// In pixels. The margin leaves room for a short label.
constexpr double kMargin = 40;
constexpr double kPointRadius = 3;
constexpr double kLetterWidth = 7.5;

std::string Css(Color color) {
  return absl::StrFormat("#%06x", static_cast<uint32_t>(color) & 0xffffffU);
}

bool IsEdgeOn(Axes circle, Axes view) {
  return circle != Axes::kXYZ && (circle == Axes::kXY) != (view == Axes::kXY);
}

// On a patch of white, so that it can be read where lines cross it.
void Label(Svg& svg, SvgPoint at, std::string_view text, std::string_view color) {
  const double width = kLetterWidth * static_cast<double>(text.size());
  svg.Rect({at.x - 2, at.y - 11}, width + 4, 14, {.fill = "white", .opacity = 0.85});
  svg.Text(at, text, {.color = color});
}

}  // namespace

SvgPoint SvgView::ToPixels(glm::vec3 point) const {
  return {origin.x + pixels_per_unit * point.x,
          origin.y + pixels_per_unit * (axes == Axes::kXY ? -point.y : point.z)};
}

bool SvgDraw::Shape::operator<(const Shape& other) const {
  const auto key = [](const Shape& s) {
    return std::tie(s.kind, s.from.x, s.from.y, s.from.z, s.to.x, s.to.y, s.to.z, s.radius, s.axes,
                    s.color, s.label);
  };
  return key(*this) < key(other);
}

void SvgDraw::Line(glm::vec3 from, glm::vec3 to, Color color) {
  Keep({.kind = Shape::Kind::kLine, .from = from, .to = to, .color = color});
}

void SvgDraw::Circle(glm::vec3 center, float radius, Axes axes, Color color) {
  Keep({Shape::Kind::kCircle, center, center, std::abs(radius), axes, color});
}

void SvgDraw::Point(glm::vec3 at, std::string_view label, Color color) {
  Keep({.from = at, .to = at, .color = color, .label = std::string(label)});
}

void SvgDraw::Keep(Shape shape) {
  const glm::dvec3 sum = glm::dvec3(shape.from) + glm::dvec3(shape.to);
  if (std::isfinite(sum.x + sum.y + sum.z + shape.radius)) shapes_.insert(std::move(shape));
}

void SvgDraw::Add(const SvgDraw& other) {
  if (&other != this) shapes_.insert(other.shapes_.begin(), other.shapes_.end());
}

void SvgDraw::Paint(Svg& svg, const SvgView& view) const {
  for (const Shape& shape : shapes_) {
    const std::string color = Css(shape.color);
    const SvgStyle outline = {.stroke = color, .opacity = 0.8, .dashed = true};
    const SvgPoint at = view.ToPixels(shape.from);
    const double radius = view.pixels_per_unit * shape.radius;
    if (shape.kind == Shape::Kind::kLine) {
      svg.Line(at, view.ToPixels(shape.to), outline);
    } else if (shape.kind == Shape::Kind::kPoint) {
      svg.Circle(at, kPointRadius, {.fill = color});
      if (!shape.label.empty()) Label(svg, {at.x + 7, at.y - 7}, shape.label, color);
    } else if (IsEdgeOn(shape.axes, view.axes)) {
      svg.Line({at.x - radius, at.y}, {at.x + radius, at.y}, outline);
    } else {
      svg.Circle(at, radius, outline);
    }
  }
}

Svg SvgDraw::ToSvg(Axes axes, double size) const {
  const double far = empty() ? 0 : std::numeric_limits<double>::infinity();
  SvgPoint low = {far, far};
  SvgPoint high = {-far, -far};
  SvgView view = {.axes = axes, .pixels_per_unit = 1};
  for (const Shape& shape : shapes_) {
    for (const SvgPoint end : {view.ToPixels(shape.from), view.ToPixels(shape.to)}) {
      low = {std::min(low.x, end.x - shape.radius), std::min(low.y, end.y - shape.radius)};
      high = {std::max(high.x, end.x + shape.radius), std::max(high.y, end.y + shape.radius)};
    }
  }
  const double span = std::max(high.x - low.x, high.y - low.y);
  const double scale = span > 0 ? std::max(1.0, size - 2 * kMargin) / span : 1;
  view.pixels_per_unit = scale;
  view.origin = {kMargin - scale * low.x, kMargin - scale * low.y};
  Svg svg(scale * (high.x - low.x) + 2 * kMargin, scale * (high.y - low.y) + 2 * kMargin);
  Paint(svg, view);
  return svg;
}

}  // namespace goap
