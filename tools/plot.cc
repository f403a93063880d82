#include "tools/plot.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "base/internal/number_text.h"
#include "base/internal/text.h"
#include "formats/internal/characters.h"

namespace goap::tool {
namespace {

using internal::Cat;
using internal::Shortened;

// In pixels.
constexpr double kLeft = 170;
constexpr double kWidth = 800;
constexpr double kRight = 90;
constexpr double kTop = 44;
constexpr double kBottom = 50;
constexpr double kCurveHeight = 56;
constexpr double kRowHeight = 15;
constexpr double kGap = 26;

constexpr size_t kMaxLanes = 40;
constexpr SvgTextStyle kSmall = {.color = "#555", .size = 11, .align = SvgAlign::kRight};

// A number is drawn as a curve. Anything else has a row for each value that it takes.
struct Lane {
  std::string name = {};
  std::string_view color = {};
  std::vector<std::string> rows = {};
  std::vector<double> values = {};  // By sample: the number, or the row.

  double height() const {
    return rows.empty() ? kCurveHeight : kRowHeight * static_cast<double>(rows.size());
  }

  void AddToRow(std::string_view row) {
    const auto index = std::ranges::find(rows, row) - rows.begin();
    if (index == std::ssize(rows)) rows.emplace_back(row);
    values.push_back(static_cast<double>(index));
  }
};

Lane GoalLane(const Domain& domain, std::span<const Sample> samples) {
  Lane lane = {.name = "goal", .color = "#cc6611"};
  for (const Sample& sample : samples) {
    lane.AddToRow(Index(sample.goal) < domain.goal_count() ? domain.name(sample.goal) : "(none)");
  }
  return lane;
}

Lane FactLane(const Domain& domain, FactId fact, std::span<const Sample> samples) {
  Lane lane = {.name = domain.name(fact), .color = "#3366aa"};
  // A big number is drawn by its digits.
  if (domain.schema()[fact].type() == Type::kBig)
    lane.name = internal::Cat("log10(", lane.name, ")");
  for (const Sample& sample : samples) {
    const Value value = sample.facts.Get(fact);
    if (const auto* big = std::get_if<BigNumber>(&value)) {
      lane.values.push_back(std::max<BigNumber>(big->Abs(), 1).Log10());
    } else if (const auto* whole = std::get_if<int64_t>(&value)) {
      lane.values.push_back(static_cast<double>(*whole));
    } else if (const auto* real = std::get_if<double>(&value)) {
      lane.values.push_back(*real);
    } else {
      lane.AddToRow(domain.schema().ToString(value));
    }
  }
  return lane;
}

std::string Label(double number) { return internal::Significant(number, 7); }

class Chart {
 public:
  Chart(std::span<const Sample> samples, double height)
      : samples_(samples),
        first_(ToSeconds(samples.front().time)),
        span_(std::max(ToSeconds(samples.back().time - samples.front().time), 1e-6)),
        svg_(kLeft + kWidth + kRight, height) {}

  Svg& svg() { return svg_; }

  void DrawLane(const Lane& lane, double top) {
    svg_.Text({kLeft, top - 5}, Shortened(lane.name, 80), {.bold = true});
    svg_.Rect({kLeft, top}, kWidth, lane.height(), {.fill = "#888", .opacity = 0.1});
    lane.rows.empty() ? DrawCurve(lane, top) : DrawRows(lane, top);
  }

  void DrawAxis(double y) {
    constexpr std::pair<double, std::string_view> kUnits[] = {
        {86400, "days"}, {3600, "hours"}, {60, "minutes"}, {1, "seconds"}};
    const auto* unit = std::find_if(kUnits, std::end(kUnits) - 1,
                                    [&](const auto& known) { return span_ >= 3 * known.first; });
    // The smallest of 1, 2, 5, 10, 20... that gives at most ten ticks.
    double tick = std::pow(10, std::floor(std::log10(span_ / unit->first / 10)));
    for (const double factor : {2.0, 2.5, 2.0}) {
      if (span_ / unit->first / tick > 10) tick *= factor;
    }
    const double first = std::ceil(first_ / unit->first / tick);
    for (int i = 0; i <= 10; ++i) {
      const double x = X((first + i) * tick * unit->first);
      if (x > kLeft + kWidth + 0.5) break;
      svg_.Line({x, kTop + kGap}, {x, y + 4}, {.stroke = "#e4e4e4"});
      svg_.Text({x, y + 17}, Label((first + i) * tick), {.size = 11, .align = SvgAlign::kCenter});
    }
    svg_.Text({kLeft + kWidth / 2, y + 36}, Cat("game time in ", unit->second),
              {.align = SvgAlign::kCenter});
  }

 private:
  double X(double seconds) const { return kLeft + kWidth * (seconds - first_) / span_; }
  double XOfSample(size_t i) const {
    return X(ToSeconds(samples_[std::min(i, samples_.size() - 1)].time));
  }

  void DrawCurve(const Lane& lane, double top) {
    const auto [low, high] = std::ranges::minmax(lane.values);
    std::vector<SvgPoint> points;
    for (size_t i = 0; i < lane.values.size(); ++i) {
      // Halved, since the difference of two reals can overflow.
      const double share = high > low ? (lane.values[i] / 2 - low / 2) / (high / 2 - low / 2) : 0;
      points.push_back({XOfSample(i), top + kCurveHeight * (1 - share)});
    }
    svg_.Polyline(points, {.stroke = lane.color, .stroke_width = 1.2});
    svg_.Text({kLeft - 6, top + 9}, Label(high), kSmall);
    svg_.Text({kLeft - 6, top + kCurveHeight}, Label(low), kSmall);
    svg_.Text({kLeft + kWidth + 6, points.back().y + 4}, Label(lane.values.back()),
              {.color = lane.color, .size = 11});
  }

  void DrawRows(const Lane& lane, double top) {
    for (size_t row = 0; row < lane.rows.size(); ++row) {
      svg_.Text({kLeft - 6, top + kRowHeight * static_cast<double>(row) + 11},
                Shortened(lane.rows[row], 22), kSmall);
    }
    for (size_t begin = 0, end = 0; begin < lane.values.size(); begin = end) {
      while (end < lane.values.size() && lane.values[end] == lane.values[begin]) ++end;
      svg_.Rect({XOfSample(begin), top + kRowHeight * lane.values[begin] + 2},
                std::max(XOfSample(end) - XOfSample(begin), 0.5), kRowHeight - 4,
                {.fill = lane.color});
    }
  }

  std::span<const Sample> samples_;
  double first_;  // Seconds.
  double span_;
  Svg svg_;
};

}  // namespace

Svg Plot(const Domain& domain, std::span<const Sample> samples, std::string_view title) {
  std::vector<Lane> lanes = {GoalLane(domain, samples)};
  size_t left_out = 0;
  for (uint32_t i = 0; i < domain.schema().fact_count(); ++i) {
    const auto differs = [&](const Sample& sample) {
      return sample.facts.Get(FactId{i}) != samples.front().facts.Get(FactId{i});
    };
    if (!domain.schema()[FactId{i}].is_agents() || std::ranges::none_of(samples, differs)) continue;
    if (lanes.size() < kMaxLanes) {
      lanes.push_back(FactLane(domain, FactId{i}, samples));
    } else {
      ++left_out;
    }
  }

  double axis = kTop;
  for (const Lane& lane : lanes) axis += kGap + lane.height();
  Chart chart(samples, axis + kBottom);
  chart.svg().Text({kLeft, 28},
                   Cat(title, left_out > 0 ? Cat(" (", left_out, " more facts change)") : ""),
                   {.size = 16, .bold = true});
  chart.DrawAxis(axis);
  double top = kTop + kGap;
  for (const Lane& lane : lanes) {
    chart.DrawLane(lane, top);
    top += lane.height() + kGap;
  }
  return std::move(chart.svg());
}

}  // namespace goap::tool
