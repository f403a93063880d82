#include "goap/svg.h"

#include <cmath>

#include "base/internal/text.h"
#include "formats/internal/characters.h"
#include "formats/internal/file.h"
#include "formats/internal/literal.h"

namespace goap {
namespace {

using internal::Cat;

std::string Escaped(std::string_view text) {
  std::string escaped;
  for (size_t at = 0; at < text.size();) {
    const char32_t c = internal::NextCharacter(text, at);
    if (c == '<' || c == '>' || c == '&' || c == '"') {
      escaped += Cat("&#", static_cast<int>(c), ";");
    } else {
      // XML has no way to write these.
      const bool barred = c == internal::kMalformed || c == 0xFFFE || c == 0xFFFF;
      internal::AppendCharacter(barred ? U'\uFFFD' : internal::IsControl(c) ? U' ' : c, escaped);
    }
  }
  return escaped;
}

std::string Rounded(double value) {
  const double rounded = std::round(value * 100) / 100;
  return std::isfinite(rounded) && rounded != 0 ? internal::NumberText(rounded) : "0";
}

std::string Attribute(std::string_view name, std::string_view value) {
  return Cat(" ", name, "=\"", Escaped(value), "\"");
}

std::string Attribute(std::string_view name, double value) {
  return Attribute(name, Rounded(value));
}

std::string Shape(std::string_view tag, const std::string& geometry, const SvgStyle& style) {
  std::string shape = Cat("<", tag, geometry, Attribute("fill", style.fill));
  if (style.stroke != "none") {
    shape += Attribute("stroke", style.stroke) + Attribute("stroke-width", style.stroke_width);
  }
  if (style.dashed) shape += Attribute("stroke-dasharray", 4 * style.stroke_width);
  if (style.opacity != 1) shape += Attribute("opacity", style.opacity);
  return shape + "/>\n";
}

}  // namespace

Svg::Svg(double width, double height)
    : text_(Cat("<svg", Attribute("xmlns", "http://www.w3.org/2000/svg"), Attribute("width", width),
                Attribute("height", height),
                Attribute("viewBox", Cat("0 0 ", Rounded(width), " ", Rounded(height))),
                Attribute("font-family", "sans-serif"), Attribute("stroke-linejoin", "round"),
                ">\n")) {
  Rect({}, width, height, {.fill = "white"});
}

void Svg::Line(SvgPoint from, SvgPoint to, const SvgStyle& style) {
  const SvgPoint ends[] = {from, to};
  Polyline(ends, style);
}

void Svg::Polyline(std::span<const SvgPoint> points, const SvgStyle& style) {
  std::string list;
  for (const SvgPoint& point : points) {
    list += Cat(list.empty() ? "" : " ", Rounded(point.x), ",", Rounded(point.y));
  }
  text_ += Shape("polyline", Attribute("points", list), style);
}

void Svg::Rect(SvgPoint corner, double width, double height, const SvgStyle& style) {
  text_ += Shape("rect",
                 Cat(Attribute("x", corner.x), Attribute("y", corner.y), Attribute("width", width),
                     Attribute("height", height)),
                 style);
}

void Svg::Circle(SvgPoint center, double radius, const SvgStyle& style) {
  text_ += Shape("circle",
                 Cat(Attribute("cx", center.x), Attribute("cy", center.y), Attribute("r", radius)),
                 style);
}

void Svg::Text(SvgPoint at, std::string_view text, const SvgTextStyle& style) {
  text_ += Cat("<text", Attribute("x", at.x), Attribute("y", at.y), Attribute("fill", style.color),
               Attribute("font-size", style.size));
  if (style.align != SvgAlign::kLeft) {
    text_ += Attribute("text-anchor", style.align == SvgAlign::kCenter ? "middle" : "end");
  }
  if (style.bold) text_ += Attribute("font-weight", "bold");
  text_ += Cat(">", Escaped(text), "</text>\n");
}

std::string Svg::ToString() const { return text_ + "</svg>\n"; }

absl::Status WriteSvgFile(const std::string& path, const Svg& svg) {
  return internal::WriteFile(path, svg.ToString());
}

}  // namespace goap
