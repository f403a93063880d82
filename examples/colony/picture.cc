#include "examples/colony/picture.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>

namespace colony {
namespace {

constexpr double kScale = 8;
constexpr double kMargin = 20;
constexpr double kTop = 40;
constexpr double kBottom = kTop + kScale * kHeight;
constexpr double kChartLeft = 2 * kMargin + kScale * kWidth + 14;
constexpr double kChartWidth = 520;

struct Work {
  std::string_view label;
  std::string_view color;
  std::array<std::string_view, 3> actions;
};
constexpr std::array<Work, 6> kWorks = {{{"get a tool", "#888888", {"take_axe", "take_pick"}},
                                         {"fell", "#228833", {"fell"}},
                                         {"haul wood", "#cc8822", {"lift", "bring_wood"}},
                                         {"haul stone", "#4477aa", {"hew", "bring_stone"}},
                                         {"build", "#222222", {"raise"}},
                                         {"eat", "#cc3377", {"forage", "eat"}}}};

std::string_view ColorOf(std::string_view action) {
  for (const Work& work : kWorks) {
    if (!action.empty() && std::ranges::count(work.actions, action) > 0) return work.color;
  }
  return "none";
}

goap::SvgPoint At(glm::vec3 point) {
  return {kMargin + kScale * point.x, kBottom - kScale * point.y};
}

// One that is used up is hollow.
void DrawThing(goap::Svg& svg, goap::SvgPoint at, std::string_view kind, bool is_there) {
  const auto style = [&](std::string_view color) {
    return goap::SvgStyle{.fill = is_there ? color : "white", .stroke = color};
  };
  const auto box = [&](double width, double height, std::string_view color) {
    svg.Rect({at.x - width / 2, at.y - height / 2}, width, height, style(color));
  };
  if (kind == "tree") svg.Circle(at, 6, style("#228833"));
  if (kind == "bush") svg.Circle(at, 4, style("#cc3377"));
  if (kind == "fire") svg.Circle(at, 7, style("#ee5500"));
  if (kind == "log") box(12, 4, "#cc8822");
  if (kind == "rock") box(11, 11, "#4477aa");
  if (kind == "axe" || kind == "pick") box(4, 10, "#888888");
  if (kind == "site") box(18, 18, "#553311");
}

// Calls `visit` with the first and the last moment of each stretch of one color.
template <typename Visit>
void ForEachStretch(const Diary& diary, Visit visit) {
  for (size_t first = 0, next = 1; next <= diary.size(); ++next) {
    const std::string_view color = ColorOf(diary[first].action);
    if (next < diary.size() && ColorOf(diary[next].action) == color) continue;
    visit(first, std::min(next, diary.size() - 1), color);
    first = next;
  }
}

void DrawValley(goap::Svg& svg, const Valley& valley, const std::vector<Diary>& diaries) {
  svg.Text({kMargin, kTop - 12}, "Where they went (hollow: used up)", {.size = 15, .bold = true});
  svg.Rect({kMargin, kTop}, kScale * kWidth, kScale * kHeight,
           {.fill = "#fafaf4", .stroke = "#222"});
  for (const Diary& diary : diaries) {
    ForEachStretch(diary, [&](size_t first, size_t last, std::string_view color) {
      std::vector<goap::SvgPoint> way;
      for (size_t i = first; i <= last; ++i) {
        // Each walk is straight.
        if (i == first || i == last || diary[i].action != diary[i + 1].action)
          way.push_back(At(diary[i].position));
      }
      svg.Polyline(way, {.stroke = color, .opacity = 0.55});
    });
  }
  for (const Valley::Thing& thing : valley.things) {
    const std::string& kind = valley.domain.name(valley.objects.kind(thing.entity));
    const auto has_some = [&](std::string_view fact) {
      return valley.objects.Get(thing.entity, *valley.domain.Find<goap::Whole>(fact)) != 0;
    };
    const bool is_there = kind == (thing.kind == "site" ? "house" : thing.kind);
    DrawThing(svg, At(thing.position), thing.kind,
              is_there && has_some("rock.stone") && has_some("bush.berries"));
  }
  for (double x = kMargin + 10;
       const std::string_view kind : {"tree", "log", "rock", "axe", "bush", "fire", "site"}) {
    DrawThing(svg, {x, kBottom + 22}, kind, /*is_there=*/true);
    svg.Text({x + 14, kBottom + 26}, kind == "axe" ? "tool" : kind == "site" ? "house" : kind);
    x += 90;
  }
}

void DrawChart(goap::Svg& svg, const std::vector<Diary>& diaries, double seconds) {
  svg.Text({kChartLeft, kTop - 12}, "What each did, walks included", {.size = 15, .bold = true});
  const double lane = (kBottom - kTop - 20) / static_cast<double>(diaries.size());
  for (size_t i = 0; i < diaries.size(); ++i) {
    const double top = kTop + lane * static_cast<double>(i);
    const double frame = kChartWidth / static_cast<double>(diaries[i].size());
    svg.Text({kChartLeft - 6, top + lane / 2}, std::to_string(i + 1),
             {.align = goap::SvgAlign::kRight});
    svg.Rect({kChartLeft, top}, kChartWidth, lane - 10, {.fill = "#f2f2f2"});
    ForEachStretch(diaries[i], [&](size_t first, size_t last, std::string_view color) {
      svg.Rect({kChartLeft + frame * static_cast<double>(first), top},
               frame * static_cast<double>(last - first), lane - 10, {.fill = color});
    });
  }
  for (int second = 0; second <= seconds; second += 30) {
    svg.Text({kChartLeft + kChartWidth * second / seconds, kBottom - 10},
             std::to_string(second) + " s", {.align = goap::SvgAlign::kCenter});
  }
  for (double x = kChartLeft; const Work& work : kWorks) {
    svg.Rect({x, kBottom + 17}, 10, 10, {.fill = work.color});
    svg.Text({x + 14, kBottom + 26}, work.label);
    x += kChartWidth / kWorks.size() + 3;
  }
}

}  // namespace

goap::Svg Draw(const Valley& valley, const std::vector<Diary>& diaries, double seconds) {
  goap::Svg svg(kChartLeft + kChartWidth + kMargin, kBottom + 44);
  DrawValley(svg, valley, diaries);
  DrawChart(svg, diaries, seconds);
  return svg;
}

}  // namespace colony
