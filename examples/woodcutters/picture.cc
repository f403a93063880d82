#include "examples/woodcutters/picture.h"

#include <array>
#include <cmath>
#include <initializer_list>
#include <optional>
#include <string_view>
#include <utility>

namespace woodcutters {
namespace {

constexpr double kPanel = 560;
constexpr double kMargin = 20;
constexpr double kTop = 40;
constexpr float kCloseUpSide = 60;

constexpr std::array<std::string_view, 3> kLevelColors = {"#cc3311", "#ee9922", "#99a3ad"};
constexpr std::string_view kTreeColor = "#228833";
constexpr std::string_view kDepotColor = "#553311";
constexpr std::string_view kBirdColor = "#0066cc";

// A square of the land, at a place in the picture.
struct Panel {
  goap::SvgPoint At(glm::vec3 point) const {
    return {left + kPanel / 2 + (point.x - center.x) * scale(),
            kTop + kPanel / 2 - (point.y - center.y) * scale()};
  }
  bool Shows(glm::vec3 point) const {
    return std::abs(point.x - center.x) < side / 2 && std::abs(point.y - center.y) < side / 2;
  }
  double scale() const { return kPanel / side; }

  double left;
  glm::vec3 center;
  float side;
};

void DrawDots(goap::Svg& svg, const Panel& panel, const View& view, double radius) {
  const goap::BasicWorld& world = view.land.world;
  for (const goap::AgentId worker : view.workers) {
    const glm::vec3 at = *world.Position(view.crowd.Find(worker)->entity());
    if (panel.Shows(at))
      svg.Circle(panel.At(at), radius, {.fill = kLevelColors[view.crowd.level(worker)]});
  }
  for (const goap::Entity bird : view.birds) {
    const glm::vec3 at = *world.Position(bird);
    if (!panel.Shows(at)) continue;
    svg.Circle(panel.At(at), radius, {.fill = kBirdColor});
    svg.Line(panel.At(at), panel.At(at - world.Facing(bird).value_or(glm::vec3(0))),
             {.stroke = kBirdColor});
  }
  svg.Rect({panel.left, kTop}, kPanel, kPanel, {.stroke = "#222"});
}

void DrawCloseUp(goap::Svg& svg, const Panel& panel, const View& view) {
  const Land& land = view.land;
  for (const goap::Entity tree : land.trees) {
    const glm::vec3 at = *land.world.Position(tree);
    if (!panel.Shows(at)) continue;
    const std::optional<glm::vec3> holder = land.world.Position(land.reservations.holder(tree));
    svg.Circle(panel.At(at), 4, {.fill = holder ? kTreeColor : "none", .stroke = kTreeColor});
    if (holder && panel.Shows(*holder))
      svg.Line(panel.At(at), panel.At(*holder), {.stroke = kTreeColor});
  }
  for (const goap::Entity depot : land.depots) {
    const glm::vec3 at = *land.world.Position(depot);
    const goap::SvgPoint middle = panel.At(at);
    if (panel.Shows(at)) svg.Rect({middle.x - 6, middle.y - 6}, 12, 12, {.fill = kDepotColor});
  }
  DrawDots(svg, panel, view, 2.5);
}

void DrawLegend(goap::Svg& svg, double left,
                std::initializer_list<std::pair<std::string_view, goap::SvgStyle>> entries) {
  const double y = kTop + kPanel + 20;
  for (const auto& [label, style] : entries) {
    svg.Circle({left + 5, y}, 4, style);
    svg.Text({left + 14, y + 4}, label);
    left += kPanel / static_cast<double>(entries.size());
  }
}

}  // namespace

goap::Svg Draw(const View& view) {
  goap::Svg svg(2 * kPanel + 3 * kMargin, kTop + kPanel + 40);
  const Panel whole = {kMargin, {kSide / 2, kSide / 2, 0}, kSide};
  const Panel close = {kPanel + 2 * kMargin, view.viewer, kCloseUpSide};

  svg.Text({whole.left, kTop - 12}, "Every worker, by level of detail", {.size = 15, .bold = true});
  DrawDots(svg, whole, view, 1.2);
  for (const goap::Level& level : view.levels.first(view.levels.size() - 1)) {
    svg.Circle(whole.At(view.viewer), level.distance * whole.scale(),
               {.stroke = "#222", .dashed = true});
  }
  DrawLegend(svg, whole.left,
             {{"every frame", {.fill = kLevelColors[0]}},
              {"twice a second", {.fill = kLevelColors[1]}},
              {"as if offline", {.fill = kLevelColors[2]}}});

  svg.Text({close.left, kTop - 12}, "Around the viewer", {.size = 15, .bold = true});
  DrawCloseUp(svg, close, view);
  DrawLegend(svg, close.left,
             {{"worker", {.fill = kLevelColors[0]}},
              {"free tree", {.stroke = kTreeColor}},
              {"reserved tree", {.fill = kTreeColor}},
              {"depot", {.fill = kDepotColor}},
              {"bird", {.fill = kBirdColor}}});
  return svg;
}

}  // namespace woodcutters
