#include "tools/plot.h"

#include <algorithm>
#include <array>
#include <cfloat>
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
  std::vector<double> values = {};  // By sample: the number, its logarithm, or the row.
  // The least, the greatest and the last number.
  std::array<std::string, 3> labels = {};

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

std::string Label(double number) { return internal::Significant(number, 7); }

std::string Label(BigNumber number) {
  return number.Abs() < 1e300 ? Label(number.ToDouble()) : number.ToScientific();
}

// What is not positive lies at the foot of a logarithmic axis, and what has no value as the last.
void AddCurve(std::vector<BigNumber> numbers, bool logarithmic, Lane& lane) {
  const BigNumber last = numbers.back();
  BigNumber foot = std::ranges::max(numbers);
  logarithmic = logarithmic && foot > 0;
  for (const BigNumber number : numbers) {
    if (number > 0 || !logarithmic) foot = std::min(foot, number);
  }
  for (const BigNumber number : numbers) {
    lane.values.push_back(logarithmic ? std::max(number, foot).Log10()
                                      : std::max(number.ToDouble(), -DBL_MAX));
  }
  if (logarithmic) lane.name += ", logarithmic";
  lane.labels = {Label(foot), Label(std::ranges::max(numbers)), Label(last)};
}

Lane ValueLane(const Schema& schema, const Column& column, size_t place,
               std::span<const Sample> samples, bool logarithmic) {
  Lane lane = {.name = column.name, .color = column.fact != FactId::kNone ? "#3366aa" : "#338855"};
  const auto is_number = [&](const Sample& sample) {
    return NumberOf(sample.values[place]).has_value();
  };
  const auto first = std::ranges::find_if(samples, is_number);
  std::vector<BigNumber> numbers;
  for (const Sample& sample : samples) {
    const std::optional<Value>& value = sample.values[place];
    if (first == samples.end()) {
      lane.AddToRow(value ? schema.ToString(*value) : "(no value)");
      continue;
    }
    logarithmic = logarithmic || (value && std::holds_alternative<BigNumber>(*value));
    numbers.push_back(NumberOf(value).value_or(numbers.empty() ? *NumberOf(first->values[place])
                                                               : numbers.back()));
  }
  if (!numbers.empty()) AddCurve(std::move(numbers), logarithmic, lane);
  return lane;
}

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
    svg_.Text({kLeft - 6, top + 9}, lane.labels[1], kSmall);
    svg_.Text({kLeft - 6, top + kCurveHeight}, lane.labels[0], kSmall);
    svg_.Text({kLeft + kWidth + 6, points.back().y + 4}, lane.labels[2],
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

Svg Plot(const Domain& domain, std::span<const Sample> samples, std::string_view title,
         bool logarithmic) {
  std::vector<Lane> lanes = {GoalLane(domain, samples)};
  size_t left_out = 0;
  const std::vector<Column> columns = ColumnsOf(domain.schema());
  for (size_t i = 0; i < columns.size(); ++i) {
    const auto differs = [&](const Sample& sample) {
      return sample.values[i] != samples.front().values[i];
    };
    if (std::ranges::none_of(samples, differs)) continue;
    if (lanes.size() < kMaxLanes) {
      lanes.push_back(ValueLane(domain.schema(), columns[i], i, samples, logarithmic));
    } else {
      ++left_out;
    }
  }

  double axis = kTop;
  for (const Lane& lane : lanes) axis += kGap + lane.height();
  Chart chart(samples, axis + kBottom);
  chart.svg().Text({kLeft, 28},
                   Cat(title, left_out > 0 ? Cat(" (", left_out, " more values change)") : ""),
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
