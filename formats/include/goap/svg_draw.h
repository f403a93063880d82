#ifndef GOAP_SVG_DRAW_H_
#define GOAP_SVG_DRAW_H_

#include <cstdint>
#include <set>
#include <string>
#include <string_view>

#include "goap/debug_draw.h"
#include "goap/svg.h"

namespace goap {

// Where a part of the world lies in a picture.
struct SvgView {
  // `kXY` is seen from the front, with y up. The others are seen from above, with z down the page.
  Axes axes = Axes::kXZ;
  // The pixel of the world's origin.
  SvgPoint origin = {};
  double pixels_per_unit = 20;

  SvgPoint ToPixels(glm::vec3 point) const;
};

// Collects what behaviors draw, for a picture. A shape that is drawn again is kept once, and one
// that is not finite is left out.
class SvgDraw : public DebugDraw {
 public:
  void Line(glm::vec3 from, glm::vec3 to, Color color) override;
  void Circle(glm::vec3 center, float radius, Axes axes, Color color) override;
  void Point(glm::vec3 at, std::string_view label, Color color) override;

  // Adds the other's shapes, so as to keep chosen frames.
  void Add(const SvgDraw& other);
  void Clear() { shapes_.clear(); }
  bool empty() const { return shapes_.empty(); }

  // Draws over what the picture has. A circle in another plane than the view's is seen edge on.
  void Paint(Svg& svg, const SvgView& view) const;
  // A picture of its own, `size` pixels on its longer side, which everything fits into.
  Svg ToSvg(Axes axes = Axes::kXZ, double size = 640) const;

 private:
  struct Shape {
    // In the order of painting.
    enum class Kind : uint8_t { kCircle, kLine, kPoint };

    Kind kind = Kind::kPoint;
    glm::vec3 from = {0, 0, 0};
    glm::vec3 to = {0, 0, 0};
    float radius = 0;
    Axes axes = Axes::kXYZ;
    Color color = {};
    std::string label = {};

    bool operator<(const Shape& other) const;
  };

  void Keep(Shape shape);

  std::set<Shape> shapes_;
};

}  // namespace goap

#endif  // GOAP_SVG_DRAW_H_
