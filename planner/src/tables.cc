// Chooses and fills the tables of one goal.
//
// A pattern starts from one condition of the goal, and grows by the facts on which the plans that
// it suggests go wrong (counterexample-guided refinement: Rovner, Sievers and Helmert, 2019). Its
// table then takes the share of the costs that it needs, and the next is grown on what is left.

#include "planner/src/tables.h"

#include <cmath>
#include <memory>
#include <numeric>

#include "planner/src/flaws.h"
#include "planner/src/query.h"

namespace goap::internal {
namespace {

constexpr Ticks kTicksPerEffort = 1000;
constexpr uint32_t kMostUnits = 2000;
constexpr size_t kSampleCount = 128;
// A space this small is tabulated whole.
constexpr double kSmallSpace = 4096;
constexpr double kMostCells = 1 << 26;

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

struct Solved {
  Solved(const Space& space, const Pattern& pattern, Ticks& ticks)
      : projection(space, pattern), distances(projection, ticks) {}

  Projection projection;
  Distances distances;
};

class TableBuilder {
 public:
  TableBuilder(const Task& task, const State& start, Starts starts, Ticks ticks, size_t bytes)
      : task_(task),
        space_(task, start),
        samples_(space_.Sample(starts, kSampleCount)),
        ticks_(ticks),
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
    const Ticks least = ticks_ / 50;
    while (!wants.empty() && ticks_ > least && result_.tables.size() < Tables::kMostTables) {
      const auto uses = [this](const Space::Motion* want) { return uses_[want->axis]; };
      const auto seed = std::ranges::min_element(wants, {}, uses);
      // Leave enough for the parts of the goal that no table has yet.
      const auto unserved = static_cast<double>(std::ranges::count(wants, 0, uses));
      const double share = unserved <= 3 ? 0.7 : 2 / unserved;
      ++uses_[(*seed)->axis];
      const std::unique_ptr<Solved> solved = Grow(**seed, share);
      if (solved != nullptr && Helps(*solved)) {
        Add(*solved);
        if (flawless_) break;
      } else {
        wants.erase(seed);
      }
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
    const double room = std::min(static_cast<double>(bytes_) * share, kMostCells);
    const auto reserve = static_cast<Ticks>(static_cast<double>(ticks_) * (1 - share));
    // Following a table needs every step to lower the distance.
    const bool has_free = std::ranges::count(costs_, 0) > 0;
    std::vector<uint32_t> guide_costs = costs_;
    if (has_free) {
      for (uint32_t& cost : guide_costs) cost = std::min(cost * 4 + 1, kMostUnits);
    }

    flawless_ = false;
    Pattern pattern = FirstPattern(want, room);
    if (SizeOf(pattern) > std::min<double>(room, Projection::kLargestDimension)) return nullptr;
    std::unique_ptr<Solved> best;
    for (bool last = false;;) {
      const Ticks before = ticks_;
      auto solved = std::make_unique<Solved>(space_, pattern, ticks_);
      ticks_ -= 2000 + 20 * std::ssize(costs_);
      if (!solved->distances.Solve(last ? costs_ : guide_costs, ticks_)) break;
      if (last) return solved;
      best = std::move(solved);
      const auto work = static_cast<double>(before - ticks_);

      std::vector<Flaw> flaws = CollectFlaws(pattern, *best, guide_costs);
      flawless_ = flaws.empty();
      // More dimensions bring more operators and longer plans, so work outgrows size.
      const double size = SizeOf(pattern);
      const double affordable = size * static_cast<double>(ticks_ - reserve) / work * 0.7;
      const bool wide = best->distances.longest() / (has_free ? 4 : 1) > 200;
      const double limit = std::min(wide ? room / 2 : room, affordable);
      const double growth = size < kSmallSpace ? 2 : 3;
      const double target = size * growth * 3 > limit ? limit : size * growth;
      if (!Refine(std::move(flaws), target, limit, pattern)) break;
      last = SizeOf(pattern) * 2 > limit;
    }
    if (best == nullptr || !has_free) return best;
    // This is no more work than the solution that it replaces.
    Ticks ample = std::numeric_limits<Ticks>::max();
    best->distances.Solve(costs_, ample);
    ticks_ -= std::numeric_limits<Ticks>::max() - ample;
    return best;
  }

  std::vector<Flaw> CollectFlaws(const Pattern& pattern, const Solved& solved,
                                 std::span<const uint32_t> costs) {
    // A larger table deserves a better-informed choice.
    const uint32_t enough = std::min<uint32_t>(4 + solved.projection.size() / 1024, 48);
    std::vector<Flaw> flaws;
    for (uint32_t tried = 0, flawed = 0; tried < samples_.size() && flawed < enough; ++tried) {
      const Space::Point& sample = samples_[tried == 0 ? 0 : ++next_sample_ % samples_.size()];
      flawed += FindFlaws(space_, pattern, solved.projection, solved.distances, costs, sample,
                          flaws, ticks_);
    }
    return flaws;
  }

  bool Helps(const Solved& solved) const {
    // The first table is kept in any case, since other starts may be farther from the goal.
    return result_.tables.empty() || std::ranges::any_of(samples_, [&](const Space::Point& sample) {
             const int distance = solved.distances[solved.projection.Cell(sample)];
             return distance > 0 && distance < Distances::kFar;
           });
  }

  void Add(const Solved& solved) {
    const auto& [projection, distances] = solved;
    const bool wide = distances.longest() >= 0xff && size_t{projection.size()} * 2 < bytes_;
    const uint32_t width = wide ? 2 : 1;
    Table table;
    table.entry_mask = wide ? 0xffff : 0xff;
    for (const Projection::Dimension& dimension : projection.dimensions()) {
      AddTerms(dimension, dimension.stride * width, table);
    }
    table.entries.resize(size_t{projection.size()} * width + 1);
    if (table.bytes() > bytes_) {
      ticks_ = 0;
      return;
    }
    const int cap = static_cast<int>(table.entry_mask) - 1;
    const int far = distances.far_is_dead() ? cap + 1 : std::min(cap, Distances::kFar);
    for (size_t cell = 0; cell < projection.size(); ++cell) {
      const int distance = distances[static_cast<uint32_t>(cell)];
      const int entry = distance == Distances::kFar ? far : std::min(distance, cap);
      table.entries[cell * width + width - 1] = static_cast<uint8_t>(entry >> 8);
      table.entries[cell * width] = static_cast<uint8_t>(entry);
    }
    ticks_ -= projection.size();
    bytes_ -= table.bytes();
    for (const Projection::Dimension& dimension : projection.dimensions()) Use(dimension.axis);
    result_.tables.push_back(std::move(table));
    distances.TakeCosts(costs_, ticks_);
  }

  void AddTerms(const Projection::Dimension& dimension, uint32_t stride, Table& table) const {
    const std::vector<FactId>& facts = space_.axes[dimension.axis].facts;
    for (size_t i = 0; i < facts.size(); ++i) {
      const Field& field = task_.field(facts[i]);
      const auto chunk =
          std::ranges::find_if(task_.chunks(), [&](const Chunk& c) { return Covers(c, field); });
      if (chunk == task_.chunks().end()) {
        table.wide_terms.push_back(
            {{field.word, field.shift, field.mask}, dimension.window, stride});
        continue;
      }
      auto term = std::ranges::find_if(
          table.chunk_terms, [&](const Table::ChunkTerm& t) { return Covers(t.chunk, field); });
      if (term == table.chunk_terms.end()) {
        term = table.chunk_terms.insert(term, {*chunk, std::vector<uint32_t>(chunk->mask + 1)});
      }
      for (uint64_t bits = 0; bits <= chunk->mask; ++bits) {
        const uint64_t value = (bits >> (field.shift - chunk->shift)) & field.mask;
        // A group's coordinate is the last if no flag holds, and the flag that holds lowers it.
        const uint64_t none = i == 0 ? facts.size() : 0;
        const uint64_t coordinate =
            facts.size() == 1 ? dimension.Coordinate(value) : none - value * (facts.size() - i);
        term->offsets[bits] += static_cast<uint32_t>(coordinate * stride);
      }
    }
  }

  void Use(uint32_t index) {
    ++uses_[index];
    const Space::Axis& axis = space_.axes[index];
    if (axis.facts.size() == 1 || std::ranges::count(used_groups_, index) > 0) return;
    used_groups_.push_back(index);
    Tables::Group group = {{}, axis.top == axis.facts.size()};
    for (const FactId flag : axis.facts) {
      const Field& field = task_.field(flag);
      auto part = std::ranges::find(group.parts, field.word, &Chunk::word);
      if (part == group.parts.end()) part = group.parts.insert(part, {.word = field.word});
      part->mask |= uint64_t{1} << field.shift;
    }
    result_.groups.push_back(std::move(group));
  }

  const Task& task_;
  const Space space_;
  const std::vector<Space::Point> samples_;
  size_t next_sample_ = 0;
  Ticks ticks_;
  size_t bytes_;

  Tables result_;
  std::vector<uint32_t> costs_;  // What no table has taken yet.
  std::vector<int> uses_;        // By axis.
  std::vector<uint32_t> used_groups_;
  bool flawless_ = false;  // Whether the last table grown was right about every sample.
};

}  // namespace

Tables BuildTables(const Task& task, const State& start, Starts starts, Allowance& allowance) {
  if (allowance.effort <= 0 || allowance.bytes == 0 || task.operator_count() == 0) return {};
  const Ticks ticks = std::min(allowance.effort, int64_t{1} << 40) * kTicksPerEffort;
  TableBuilder builder(task, start, starts, ticks, allowance.bytes);
  Tables tables = builder.Build();
  allowance.effort -= (ticks - std::max<Ticks>(builder.ticks(), 0)) / kTicksPerEffort;
  allowance.bytes -= tables.bytes();
  return tables;
}

}  // namespace goap::internal
