#ifndef GOAP_SVG_H_
#define GOAP_SVG_H_

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "absl/status/status.h"

namespace goap {

// In pixels, from the top left corner.
struct SvgPoint {
  double x = 0;
  double y = 0;
};

// Colors are those of CSS, such as "#4477aa" or "none".
struct SvgStyle {
  std::string_view fill = "none";
  std::string_view stroke = "none";
  double stroke_width = 1;
  double opacity = 1;
  bool dashed = false;
};

enum class SvgAlign : uint8_t { kLeft, kCenter, kRight };

struct SvgTextStyle {
  std::string_view color = "#222";
  double size = 12;
  SvgAlign align = SvgAlign::kLeft;
  bool bold = false;
};

// A picture on a white ground. Later shapes cover earlier ones. All text is escaped, coordinates
// are rounded to a hundredth of a pixel, and one that is not finite is drawn as 0.
class Svg {
 public:
  Svg(double width, double height);

  void Line(SvgPoint from, SvgPoint to, const SvgStyle& style);
  void Polyline(std::span<const SvgPoint> points, const SvgStyle& style);
  void Rect(SvgPoint corner, double width, double height, const SvgStyle& style);
  void Circle(SvgPoint center, double radius, const SvgStyle& style);
  // `at` is on the baseline.
  void Text(SvgPoint at, std::string_view text, const SvgTextStyle& style = {});

  std::string ToString() const;

 private:
  std::string text_;  // All but the closing tag.
};

// Replaces the file in one step.
absl::Status WriteSvgFile(const std::string& path, const Svg& svg);

}  // namespace goap

#endif  // GOAP_SVG_H_
