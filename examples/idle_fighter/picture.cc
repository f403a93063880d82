#include "examples/idle_fighter/picture.h"

#include <cmath>
#include <string>
#include <string_view>

namespace idle_fighter {
namespace {

// In pixels.
constexpr double kUnit = 26;
constexpr double kMargin = 20;
constexpr double kHeader = 62;
constexpr double kLeastStep = 10;

constexpr std::string_view kAttackColor = "#2f6db5";
constexpr std::string_view kFleeColor = "#d9641e";
constexpr std::string_view kSafeColor = "#2e7d4f";

goap::SvgPoint ToPixels(glm::vec3 position) {
  return {kMargin + kUnit * position.x, kHeader + kUnit * position.y};
}

goap::SvgStyle PathStyle(bool fleeing, bool bold) {
  return {.stroke = fleeing ? kFleeColor : kAttackColor,
          .stroke_width = bold ? 2.5 : 1,
          .opacity = bold ? 1 : 0.13,
          .dashed = fleeing && bold};
}

void DrawVictory(goap::Svg& svg, goap::SvgPoint point, bool bold) {
  svg.Circle(point, bold ? 4.5 : 2, {.fill = "#222", .opacity = bold ? 1 : 0.18});
}

void DrawLegend(goap::Svg& svg) {
  constexpr double kY = kHeader - 16;
  svg.Line({kMargin, kY}, {kMargin + 30, kY}, PathStyle(false, true));
  svg.Text({kMargin + 38, kY + 4}, "attacking");
  svg.Line({kMargin + 120, kY}, {kMargin + 150, kY}, PathStyle(true, true));
  svg.Text({kMargin + 158, kY + 4}, "fleeing");
  DrawVictory(svg, {kMargin + 232, kY}, true);
  svg.Text({kMargin + 244, kY + 4}, "enemy defeated");
}

}  // namespace

void Picture::Follow(const Arena& arena, bool fleeing) {
  const goap::SvgPoint point = ToPixels(arena.fighter());
  if (legs_.empty() || legs_.back().wave != arena.wave() || legs_.back().fleeing != fleeing) {
    if (!legs_.empty()) legs_.back().points.push_back(point);
    legs_.push_back({arena.wave(), fleeing, {point}});
  }
  const goap::SvgPoint last = legs_.back().points.back();
  if (std::hypot(point.x - last.x, point.y - last.y) >= kLeastStep) {
    legs_.back().points.push_back(point);
  }
}

void Picture::MarkVictory(const Arena& arena, glm::vec3 enemy) {
  victories_.push_back({arena.wave(), ToPixels(enemy)});
}

goap::Svg Picture::Draw(int highlighted) const {
  goap::Svg svg(kUnit * Arena::kWidth + 2 * kMargin, kUnit * Arena::kHeight + kHeader + kMargin);
  svg.Text({kMargin, 24},
           "The fighter's path: waves 1 to " + std::to_string(highlighted) +
               " in bold, the later ones faint",
           {.size = 15, .bold = true});
  DrawLegend(svg);
  svg.Rect(ToPixels({0, 0, 0}), kUnit * Arena::kWidth, kUnit * Arena::kHeight,
           {.fill = "#faf8f3", .stroke = "#999"});
  const goap::SvgPoint zone = ToPixels(Arena::kSafeZone);
  const double radius = kUnit * Arena::kSafeRadius;
  svg.Circle(zone, radius, {.fill = "#dcefe2", .stroke = kSafeColor});
  svg.Text({zone.x, zone.y + radius + 16}, "safe zone",
           {.color = kSafeColor, .align = goap::SvgAlign::kCenter});

  for (const bool bold : {false, true}) {
    for (const Leg& leg : legs_) {
      if ((leg.wave <= highlighted) == bold) svg.Polyline(leg.points, PathStyle(leg.fleeing, bold));
    }
    for (const Victory& victory : victories_) {
      if ((victory.wave <= highlighted) == bold) DrawVictory(svg, victory.point, bold);
    }
  }
  return svg;
}

}  // namespace idle_fighter
