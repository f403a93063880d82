// Chooses and fills the tables of one goal.
//
// A pattern starts from one condition of the goal, and grows by the facts on which the plans that
// it suggests go wrong (counterexample-guided refinement: Rovner, Sievers and Helmert, 2019). Its
// table then takes the share of the costs that it needs, and the next is grown on what is left.

#include "planner/src/tables.h"

#include <cmath>
#include <memory>
#include <numeric>
#include <set>

#include "planner/src/flaws.h"
#include "planner/src/query.h"
#include "planner/src/table_layout.h"

namespace goap::internal {
namespace {

constexpr Ticks kTicksPerEffort = 1000;
constexpr uint32_t kMostUnits = 2000;
constexpr uint32_t kSampleCount = 128;
// A table that adds less than this fraction to the others is not worth looking up.
constexpr double kLeastGain = 0.02;
// A goal with no more conditions than this is best served by one large table.
constexpr size_t kFewWants = 3;
// A space this small is tabulated whole.
constexpr double kSmallSpace = 4096;
constexpr double kMostCells = 1 << 26;
// Bounds the memory that building takes for a moment, at some three bytes a cell.
constexpr double kMostCellsPerByte = 4;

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
  return std::max(typical / 32, std::numeric_limits<double>::min());
}

// Small tables are cheap, so they grow by little and each choice is well informed. Large ones grow
// fourfold, in steps that end at the limit, so that all before the last take a third of its work.
double NextSize(double size, double limit) {
  const double growth = size < kSmallSpace ? 2 : 4;
  if (size * growth * 1.5 > limit) return limit;
  return std::clamp(limit / growth, size * 2, size * growth);
}

struct Solved {
  Solved(const Space& space, const Pattern& pattern, Ticks& ticks)
      : projection(space, pattern), distances(projection, ticks) {}

  Projection projection;
  Distances distances;
  Table table;
  double shortfall = 0;
};

class TableBuilder {
 public:
  TableBuilder(const Task& task, std::span<const Quota> quotas, const State& start, Starts starts,
               Division division, Ticks ticks, size_t bytes)
      : task_(task),
        space_(task, quotas, start),
        samples_(space_.Sample(starts, kSampleCount)),
        division_(division),
        ticks_(ticks),
        overdraft_(ticks / 3),
        bytes_(bytes),
        uses_(space_.axes.size()) {
    result_.unit = ChooseUnit(task.rules());
    for (const Rule& rule : task.rules()) {
      const double units = std::floor(rule.cost / result_.unit * (1 + kRounding / 2));
      result_.costs.push_back(static_cast<uint32_t>(std::min<double>(units, kMostUnits)));
    }
    costs_ = result_.costs;
  }

  Ticks ticks() const { return ticks_; }

  Tables Build() {
    std::vector<const Space::Motion*> wants;
    for (const Space::Motion& want : space_.goal) {
      if (!want.allowed.empty()) wants.push_back(&want);
    }
    const Ticks least = ticks_ / 25;
    while (!wants.empty() && ticks_ > least && result_.tables.size() < Tables::kMostTables) {
      const auto uses = [this](const Space::Motion* want) { return uses_[want->axis]; };
      const auto seed = std::ranges::min_element(wants, {}, uses);
      // Leave enough for the parts of the goal that no table has yet.
      const auto unserved = static_cast<double>(std::ranges::count(wants, 0, uses));
      double share = unserved <= kFewWants ? 0.85 : 1.5 / unserved;
      if (division_ == Division::kSeparate) share = 1 / std::max(unserved, 1.0);
      ++uses_[(*seed)->axis];
      const std::unique_ptr<Solved> solved = Grow(**seed, share);
      if (solved == nullptr || !Helps(*solved)) {
        if (unserved == 0) break;
        wants.erase(seed);
        continue;
      }
      if (result_.tables.empty()) result_.shortfall = solved->shortfall;
      Add(*solved);
      if ((solved->shortfall == 0 && division_ == Division::kJoint) || ticks_ <= least || sole_)
        break;
      solved->distances.TakeCosts(costs_, ticks_);
    }
    return std::move(result_);
  }

 private:
  Pattern FirstPattern(const Space::Motion& want, double most_cells) const {
    Pattern pattern;
    for (const Space::Axis& axis : space_.axes)
      pattern.push_back({0, std::min<uint64_t>(axis.top, 1 << 20)});
    if (SizeOf(pattern) <= std::min(kSmallSpace, most_cells)) return pattern;
    pattern.assign(pattern.size(), {});
    const Space::Axis& axis = space_.axes[want.axis];
    const uint64_t edge = want.allowed.Nearest(space_.start[want.axis]);
    pattern[want.axis] =
        !axis.ordered ? Range{0, axis.top} : Range{edge - (edge > 0), edge + (edge < axis.top)};
    return pattern;
  }

  // Returns the best table, solved for `costs_`, that a share of the allowance buys.
  std::unique_ptr<Solved> Grow(const Space::Motion& want, double share) {
    double room = static_cast<double>(bytes_) * share;
    auto reserve = static_cast<Ticks>(static_cast<double>(ticks_) * (1 - share));
    // Following a table needs every step to lower the distance.
    const bool has_free = std::ranges::count(costs_, 0) > 0;
    std::vector<uint32_t> guide_costs = costs_;
    if (has_free) {
      for (uint32_t& cost : guide_costs) cost = std::min(cost * 4 + 1, kMostUnits);
    }

    Pattern pattern = FirstPattern(want, room);
    if (SizeOf(pattern) > Projection::kLargestDimension) return nullptr;
    std::unique_ptr<Solved> best;
    double shortfall = 1;
    for (bool last = false;;) {
      const Ticks before = ticks_;
      auto solved = std::make_unique<Solved>(space_, pattern, ticks_);
      ticks_ -= 2000 + 20 * std::ssize(costs_);
      // A solution that is cut short is worth nothing, so one that was misjudged may run over.
      ticks_ += overdraft_;
      const bool finished = solved->distances.Solve(last ? costs_ : guide_costs, ticks_);
      ticks_ -= overdraft_;
      if (!finished) break;
      solved->shortfall = shortfall;
      // Only a table that is large for the room needs to be laid out to see how well it packs.
      const double size = SizeOf(pattern);
      double bytes_per_cell = 2;
      if (last || size * 32 > room) {
        if (!LayOut(*solved)) break;
        bytes_per_cell = static_cast<double>(solved->table.cell_bytes()) / size;
      }
      if (last) return solved;
      best = std::move(solved);
      const auto work = static_cast<double>(before - ticks_);

      std::vector<Flaw> flaws;
      shortfall = best->shortfall = CollectFlaws(pattern, *best, guide_costs, flaws);
      if (result_.tables.empty() && HasWholeGoal(pattern)) {
        // It will take nearly all the costs, so there is little point in a second table.
        room = static_cast<double>(bytes_);
        reserve = 0;
        sole_ = true;
      }
      // More dimensions bring more operators and longer plans, so work outgrows size a little.
      const double affordable = 0.85 * size * static_cast<double>(ticks_ - reserve) / work;
      const double fitting = room * std::min(1 / bytes_per_cell, kMostCellsPerByte);
      const double limit = std::min({affordable, fitting, kMostCells});
      if (!Refine(std::move(flaws), NextSize(size, limit), limit, pattern)) break;
      last = SizeOf(pattern) * 2 > limit;
    }
    if (best != nullptr && has_free) {
      // This is no more work than the solution that it replaces.
      Ticks ample = std::numeric_limits<Ticks>::max();
      best->distances.Solve(costs_, ample);
      ticks_ -= std::numeric_limits<Ticks>::max() - ample;
    }
    if (best == nullptr || ((has_free || best->table.pages.empty()) && !LayOut(*best)))
      return nullptr;
    return best;
  }

  bool HasWholeGoal(const Pattern& pattern) const {
    return space_.goal.size() <= kFewWants &&
           std::ranges::all_of(space_.goal, [&](const Space::Motion& want) {
             return pattern[want.axis].low < pattern[want.axis].high;
           });
  }

  // Returns whether it fits.
  bool LayOut(Solved& solved) {
    solved.table = LayOutTable(task_, space_, solved.projection, solved.distances);
    ticks_ -= solved.projection.size() / 2 + 500 * std::ssize(solved.projection.dimensions());
    return solved.table.bytes() <= bytes_;
  }

  // Returns the table's shortfall: the mean square of the lengths of its plans, where only those
  // that fail count.
  double CollectFlaws(const Pattern& pattern, const Solved& solved, std::span<const uint32_t> costs,
                      std::vector<Flaw>& flaws) {
    // A larger table deserves a better-informed choice.
    const uint32_t enough = std::min<uint32_t>(16 + solved.projection.size() / 512, kSampleCount);
    double squares = 0;
    uint32_t tried = 0;
    for (uint32_t flawed = 0; tried < samples_.size() && flawed < enough; ++tried) {
      const Space::Point& sample = samples_[tried == 0 ? 0 : ++next_sample_ % samples_.size()];
      const size_t known = flaws.size();
      const int steps = FindFlaws(space_, division_, pattern, solved.projection, solved.distances,
                                  costs, sample, flaws, ticks_);
      if (flaws.size() == known) continue;
      ++flawed;
      squares += (steps + 1) * (steps + 1);
    }
    return squares / tried;
  }

  bool Helps(const Solved& solved) {
    double gain = 0;
    for (const Space::Point& sample : samples_) {
      const int distance = solved.distances[solved.projection.Cell(sample)];
      if (distance < Distances::kFar) gain += distance;
    }
    if (!result_.tables.empty() && gain <= result_.strength * kLeastGain) return false;
    result_.strength += gain;
    return true;
  }

  void Add(Solved& solved) {
    for (const Projection::Dimension& dimension : solved.projection.dimensions()) {
      const Space::Axis& axis = space_.axes[dimension.axis];
      ++uses_[dimension.axis];
      if (axis.facts.size() > 1 && used_groups_.insert(dimension.axis).second) {
        result_.groups.push_back(LayOutGroup(task_, axis));
      }
    }
    bytes_ -= solved.table.bytes();
    result_.tables.push_back(std::move(solved.table));
  }

  const Task& task_;
  const Space space_;
  const std::vector<Space::Point> samples_;
  size_t next_sample_ = 0;
  Division division_;
  Ticks ticks_;
  Ticks overdraft_;
  size_t bytes_;

  Tables result_;
  std::vector<uint32_t> costs_;  // What no table has taken yet.
  std::vector<int> uses_;        // By axis.
  std::set<uint32_t> used_groups_;
  bool sole_ = false;  // Whether the first table has the whole goal.
};

}  // namespace

Tables BuildTables(const Task& task, std::span<const Quota> quotas, const State& start,
                   Starts starts, Division division, Allowance& allowance) {
  if (allowance.effort <= 0 || allowance.bytes == 0 || task.operator_count() == 0) return {};
  const Ticks ticks = std::min(allowance.effort, int64_t{1} << 40) * kTicksPerEffort;
  TableBuilder builder(task, quotas, start, starts, division, ticks, allowance.bytes);
  Tables tables = builder.Build();
  allowance.effort -= (ticks - std::max<Ticks>(builder.ticks(), 0)) / kTicksPerEffort;
  allowance.bytes -= tables.bytes();
  return tables;
}

}  // namespace goap::internal
