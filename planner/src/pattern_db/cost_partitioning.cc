// Builds the tables of one goal. Each takes the share of the costs that it needs, and the next is
// grown on what is left.

#include "planner/src/pattern_db/cost_partitioning.h"

#include <cmath>
#include <limits>
#include <memory>
#include <numeric>
#include <set>

#include "planner/src/pattern_db/compression.h"
#include "planner/src/pattern_db/pattern_selection.h"
#include "planner/src/task/costs.h"

namespace goap::internal::inline planner {
namespace {

constexpr Ticks kTicksPerEffort = 1000;
// A table that adds less than this fraction to the others is not worth looking up.
constexpr double kLeastGain = 0.02;

// The unit in which all costs are small whole numbers, or failing that, one that rounds them
// finely.
double ChooseUnit(std::span<const Rule> rules) {
  constexpr double kMostTypicalUnits = 128;
  std::vector<double> costs;
  for (const Rule& rule : rules) {
    if (rule.cost > 0) costs.push_back(rule.cost);
  }
  if (costs.empty()) return 1;
  std::ranges::sort(costs);
  const double typical = costs[costs.size() / 2];
  constexpr double kScale = 12000;  // Hundredths, thousandths, eighths and thirds.
  int64_t divisor = 0;
  for (const double cost : costs) {
    const double whole = std::floor(cost * kScale + 0.5);
    const bool exact = whole < 0x1p53 && std::abs(whole - cost * kScale) <= whole * kRounding / 4;
    divisor = std::gcd(divisor, exact ? static_cast<int64_t>(whole) : 1);
  }
  const double unit = static_cast<double>(divisor) / kScale;
  if (divisor > 1 && typical <= unit * kMostTypicalUnits) return unit;
  // No distance overflows, and so neither does the cost of a plan that is read from the tables.
  constexpr double kLargestUnit = std::numeric_limits<double>::max() / Table::kDeadEnd / 2;
  return std::clamp(typical / 32, std::numeric_limits<double>::min(), kLargestUnit);
}

// The part of what is left that the next table may use, when so many wants are in no table yet.
double Share(Division division, size_t unserved) {
  if (division == Division::kSeparate)
    return 1 / static_cast<double>(std::max<size_t>(unserved, 1));
  return unserved <= kFewWants ? 0.85 : 1.5 / static_cast<double>(unserved);
}

double Strength(const Grown& grown, std::span<const Space::Point> samples) {
  double sum = 0;
  for (const Space::Point& sample : samples) {
    const int distance = grown.distances[grown.projection.Cell(sample)];
    if (distance < Distances::kFar) sum += distance;
  }
  return sum;
}

void AddTables(const Task& task, const Space& space, Division division, Grower& grower,
               Tables& result) {
  std::vector<const Space::Motion*> wants;
  for (const Space::Motion& want : space.goal) {
    if (!want.allowed.empty()) wants.push_back(&want);
  }
  std::vector<uint32_t> costs = result.costs;
  std::vector<int> uses(space.axes.size());
  const auto uses_of = [&uses](const Space::Motion* want) { return uses[want->axis]; };
  std::set<uint32_t> grouped_axes;
  const Ticks too_few = grower.ticks() / 25;

  while (!wants.empty() && grower.ticks() > too_few && result.tables.size() < Tables::kMostTables) {
    const auto seed = std::ranges::min_element(wants, {}, uses_of);
    const size_t unserved = std::ranges::count(wants, 0, uses_of);
    ++uses[(*seed)->axis];
    const std::unique_ptr<Grown> grown = grower.Grow(**seed, costs, Share(division, unserved));
    const double gain = grown != nullptr ? Strength(*grown, grower.samples()) : 0;
    if (grown == nullptr || (!result.empty() && gain <= result.strength * kLeastGain)) {
      if (unserved == 0) break;
      wants.erase(seed);
      continue;
    }

    for (const Projection::Dimension& dimension : grown->projection.dimensions()) {
      ++uses[dimension.axis];
      if (space.axes[dimension.axis].facts.size() > 1) grouped_axes.insert(dimension.axis);
    }
    if (result.empty()) result.shortfall = grown->shortfall;
    result.strength += gain;
    grower.Keep(grown->table);
    result.tables.push_back(std::move(grown->table));
    const bool flawless = grown->shortfall == 0 && division == Division::kJoint;
    if (flawless || grown->stands_alone || grower.ticks() <= too_few) break;
    grown->distances.TakeCosts(costs, grower.ticks());
  }
  for (const uint32_t axis : grouped_axes) {
    result.groups.push_back(LayOutGroup(task, space.axes[axis]));
  }
}

}  // namespace

Tables BuildTables(const Task& task, std::span<const Quota> quotas, const State& start,
                   Starts starts, Division division, Allowance& allowance) {
  Tables tables;
  if (allowance.effort <= 0 || allowance.bytes == 0 || task.operator_count() == 0) return tables;
  tables.unit = ChooseUnit(task.rules());
  for (const Rule& rule : task.rules()) {
    const double units = std::floor(rule.cost / tables.unit * (1 + kRounding / 2));
    tables.costs.push_back(static_cast<uint32_t>(std::min<double>(units, kMostUnits)));
  }
  const Ticks ticks = std::min(allowance.effort, int64_t{1} << 40) * kTicksPerEffort;
  const Space space(task, quotas, start);
  Grower grower(task, space, starts, division, ticks, allowance.bytes);
  AddTables(task, space, division, grower, tables);
  allowance.effort -= (ticks - std::max<Ticks>(grower.ticks(), 0)) / kTicksPerEffort;
  allowance.bytes -= tables.bytes();
  return tables;
}

}  // namespace goap::internal::inline planner
