#include "examples/squad/picture.h"

#include <string>
#include <string_view>
#include <vector>

#include "goap/svg_draw.h"

namespace squad {
namespace {

constexpr goap::SvgView kView = {.origin = {20, 40}, .pixels_per_unit = 26};
// By rank.
constexpr std::string_view kColors[] = {"#8a4fb8", "#2e7d4f", "#2f6db5", "#d9821e"};
constexpr std::string_view kRoles[] = {"leader", "scout", "right flank", "left flank"};
constexpr size_t kFramesBetweenPoints = 3;

void DrawBox(goap::Svg& svg, const goap::Box& box, const goap::SvgStyle& style) {
  const goap::SvgPoint min = kView.ToPixels(box.min);
  const goap::SvgPoint max = kView.ToPixels(box.max);
  svg.Rect(min, max.x - min.x, max.y - min.y, style);
}

void DrawMark(goap::Svg& svg, glm::vec3 position, std::string_view label,
              const goap::SvgStyle& style) {
  const goap::SvgPoint at = kView.ToPixels(position);
  svg.Circle(at, 9, style);
  svg.Text({at.x - 6, at.y + 23}, label, {.color = "#555", .align = goap::SvgAlign::kRight});
}

void DrawTrack(goap::Svg& svg, const Track& track, std::string_view color) {
  std::vector<goap::SvgPoint> points;
  for (size_t i = 0; i < track.trail.size(); i += kFramesBetweenPoints) {
    if (i > 0 && track.trail[i] == track.trail[i - kFramesBetweenPoints]) continue;
    points.push_back(kView.ToPixels(track.trail[i]));
  }
  svg.Polyline(points, {.stroke = color, .stroke_width = 3, .opacity = 0.85});
  svg.Circle(points.front(), 5, {.fill = "white", .stroke = color, .stroke_width = 2});
  svg.Circle(points.back(), 6, {.fill = color});
  if (track.shots.empty()) return;
  svg.Line(kView.ToPixels(track.shots.front()), kView.ToPixels(kSentry),
           {.stroke = "#c8322b", .stroke_width = 1.5, .dashed = true});
}

}  // namespace

goap::Svg Draw(std::span<const Track> tracks) {
  const goap::SvgPoint corner = kView.ToPixels(kFloor.max);
  goap::Svg svg(corner.x + 20, corner.y + 120);
  svg.Text({20, 26}, "A squad flanks a sentry, round walls on a navmesh",
           {.size = 15, .bold = true});
  DrawBox(svg, kFloor, {.fill = "#faf8f3", .stroke = "#999"});
  for (const goap::Box& wall : kWalls) DrawBox(svg, wall, {.fill = "#8d8778"});
  for (const glm::vec3 spot : kCoverSpots) {
    DrawMark(svg, spot, "cover", {.stroke = "#999", .dashed = true});
  }
  for (size_t rank = 0; rank < tracks.size(); ++rank) {
    DrawTrack(svg, tracks[rank], kColors[rank]);
    const double y = corner.y + 24 + 22 * static_cast<double>(rank);
    svg.Line({20, y}, {46, y}, {.stroke = kColors[rank], .stroke_width = 3});
    svg.Text({54, y + 4}, std::string(kRoles[rank]) + ": " + tracks[rank].actions);
  }
  DrawMark(svg, kSentry, "sentry", {.fill = "#c8322b"});
  svg.Text({corner.x, corner.y + 28}, "Dashed lines are shots. Tracks go from ring to dot.",
           {.color = "#555", .align = goap::SvgAlign::kRight});
  return svg;
}

}  // namespace squad
