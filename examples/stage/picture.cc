#include "examples/stage/picture.h"

#include <cmath>
#include <cstdio>
#include <vector>

#include "goap/svg.h"

namespace stage {
namespace {

// In pixels.
constexpr double kMargin = 20;
constexpr double kHeader = 40;
constexpr double kUnit = 26;
constexpr double kWidth = 30 * kUnit;
constexpr double kHeight = 20 * kUnit;
constexpr double kLegendWidth = 190;
constexpr goap::SvgView kView = {.origin = {kMargin, kHeader}, .pixels_per_unit = kUnit};

constexpr goap::SvgStyle kIntruderStyle = {.stroke = "#999", .stroke_width = 1.5};
constexpr goap::SvgStyle kHitStyle = {.stroke = "#222", .stroke_width = 1.5};

// In the colors in which the stock behaviors draw.
goap::SvgStyle TrailStyle(std::string_view doing) {
  std::string_view color = "#2f6db5";
  if (doing == "patrol") color = "#2e7d4f";
  if (doing == "chase") color = "#d9821e";
  if (doing == "attack") color = "#c8322b";
  if (doing == "seek") color = "#8a4fb8";
  return {.stroke = color, .stroke_width = 3, .opacity = 0.85};
}

void DrawHit(goap::Svg& svg, goap::SvgPoint at) {
  svg.Line({at.x - 5, at.y - 5}, {at.x + 5, at.y + 5}, kHitStyle);
  svg.Line({at.x - 5, at.y + 5}, {at.x + 5, at.y - 5}, kHitStyle);
}

void DrawScenery(goap::Svg& svg, const Scenery& scenery) {
  svg.Rect(kView.origin, kWidth, kHeight, {.fill = "#faf8f3", .stroke = "#999"});
  if (scenery.tower_radius > 0) {
    const goap::SvgPoint tower = kView.ToPixels(scenery.tower);
    svg.Circle(tower, kUnit * scenery.tower_radius, {.fill = "#ddd8cc"});
    svg.Text({tower.x, tower.y + 4}, "tower", {.color = "#666", .align = goap::SvgAlign::kCenter});
  }
  std::vector<goap::SvgPoint> script;
  script.reserve(scenery.intruder.size());
  for (const Cue& cue : scenery.intruder) script.push_back(kView.ToPixels(cue.position));
  svg.Polyline(script, kIntruderStyle);
  svg.Circle(script.front(), 4, {.fill = kIntruderStyle.stroke});
}

void DrawTrail(goap::Svg& svg, const Scene& scene) {
  std::vector<goap::SvgPoint> points = {kView.ToPixels(scene.trail.front())};
  for (const glm::vec3 position : scene.trail) {
    const goap::SvgPoint point = kView.ToPixels(position);
    if (std::hypot(point.x - points.back().x, point.y - points.back().y) > 2) {
      points.push_back(point);
    }
  }
  svg.Polyline(points, TrailStyle(scene.doing));
}

void DrawLegend(goap::Svg& svg, const Story& story) {
  constexpr double kX = 2 * kMargin + kWidth;
  double y = kHeader - 12;
  const auto entry = [&](const goap::SvgStyle& style, const std::string& text) {
    y += 22;
    svg.Line({kX, y}, {kX + 26, y}, style);
    svg.Text({kX + 34, y + 4}, text);
  };
  for (const Scene& scene : story.scenes) {
    entry(TrailStyle(scene.doing),
          scene.doing + ", from " + std::to_string(std::lround(scene.start)) + " s");
  }
  y += 14;
  entry({.stroke = "#555", .dashed = true}, "ranges and targets");
  entry(kIntruderStyle, "the intruder's way");
  entry({}, "a blow");
  DrawHit(svg, {kX + 13, y});
}

}  // namespace

absl::Status DrawStory(const Stage& stage, const Story& story, std::string_view title,
                       const std::string& path) {
  goap::Svg svg(kWidth + 2 * kMargin + kLegendWidth, kHeight + kHeader + kMargin);
  svg.Text({kMargin, 26}, title, {.size = 15, .bold = true});
  DrawScenery(svg, stage.scenery());
  goap::SvgDraw drawings;
  for (const Scene& scene : story.scenes) {
    DrawTrail(svg, scene);
    drawings.Add(scene.drawing);
  }
  drawings.Paint(svg, kView);
  for (const glm::vec3 hit : stage.hits()) DrawHit(svg, kView.ToPixels(hit));
  DrawLegend(svg, story);

  absl::Status saved = goap::WriteSvgFile(path, svg);
  if (saved.ok()) std::printf("It is drawn in %s.\n", path.c_str());
  return saved;
}

}  // namespace stage
