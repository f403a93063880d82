#include "examples/arena/chart.h"

#include <string>

namespace arena {
namespace {

constexpr double kMargin = 56;
constexpr double kTop = 72;
constexpr double kWidth = 250;
constexpr double kHeight = 220;
constexpr double kGap = 44;
constexpr std::string_view kGray = "#666";

void DrawPanel(const Panel& panel, double left, double baseline, goap::Svg& svg) {
  using enum goap::SvgAlign;
  const int first = panel.curves.front().front().duels;
  const int last = panel.curves.front().back().duels;
  const auto at = [&](double duels, double win_rate) {
    return goap::SvgPoint{left + kWidth * (duels - first) / (last - first),
                          kTop + kHeight * (1 - win_rate)};
  };
  svg.Text({left, kTop - 14}, panel.title, {.size = 14, .bold = true});
  for (int percent = 0; percent <= 100; percent += 25) {
    const goap::SvgPoint start = at(first, percent / 100.0);
    svg.Line(start, at(last, percent / 100.0), {.stroke = "#e2e2e2"});
    if (left > kMargin) continue;
    svg.Text({start.x - 8, start.y + 4}, std::to_string(percent) + "%",
             {.color = kGray, .align = kRight});
  }
  for (const int duels : {first, (first + last) / 2, last}) {
    svg.Text({at(duels, 0).x, kTop + kHeight + 18}, std::to_string(duels),
             {.color = kGray, .align = kCenter});
  }
  svg.Text({left + kWidth / 2, kTop + kHeight + 38}, panel.axis,
           {.color = kGray, .align = kCenter});

  const goap::SvgPoint end = at(last, baseline);
  svg.Line(at(first, baseline), end, {.stroke = "#cc6633", .stroke_width = 1.5, .dashed = true});
  svg.Text({end.x, end.y + 16}, "the fixed opponent", {.color = "#cc6633", .align = kRight});
  for (const Curve& curve : panel.curves) {
    std::vector<goap::SvgPoint> points;
    for (const auto& [duels, win_rate] : curve) points.push_back(at(duels, win_rate));
    svg.Polyline(points, {.stroke = "#4477aa", .stroke_width = 2, .opacity = 0.7});
  }
}

}  // namespace

goap::Svg DrawCurves(std::span<const Panel> panels, double baseline) {
  goap::Svg svg(kMargin + static_cast<double>(panels.size()) * (kWidth + kGap) - 10,
                kTop + kHeight + 54);
  svg.Text({kMargin, 26}, "Duels won on seeds that training did not use, with a line for each run",
           {.size = 15});
  double left = kMargin;
  for (const Panel& panel : panels) {
    DrawPanel(panel, left, baseline, svg);
    left += kWidth + kGap;
  }
  return svg;
}

}  // namespace arena
