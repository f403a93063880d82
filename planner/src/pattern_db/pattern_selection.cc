#include "planner/src/pattern_db/pattern_selection.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "planner/src/pattern_db/compression.h"

namespace goap::internal::inline planner {
namespace {

constexpr uint32_t kSampleCount = 128;
// A space this small is tabulated whole.
constexpr double kSmallSpace = 4096;
constexpr double kMostCells = 1 << 26;
// Bounds the memory that building takes for a moment, at some three bytes a cell.
constexpr double kMostCellsPerByte = 4;

// Small tables are cheap, so they grow by little and each choice is well informed. Large ones grow
// fourfold, in steps that end at the limit, so that all before the last take a third of its work.
double NextSize(double size, double limit) {
  const double growth = size < kSmallSpace ? 2 : 4;
  if (size * growth * 1.5 > limit) return limit;
  return std::clamp(limit / growth, size * 2, size * growth);
}

// Following a table needs every step to lower the distance, so none may be free.
std::vector<uint32_t> WithoutFreeSteps(std::span<const uint32_t> costs) {
  std::vector<uint32_t> result(costs.begin(), costs.end());
  if (std::ranges::count(costs, 0) == 0) return result;
  for (uint32_t& cost : result) cost = std::min(cost * 4 + 1, kMostUnits);
  return result;
}

}  // namespace

Grower::Grower(const Task& task, const Space& space, Starts starts, Division division, Ticks ticks,
               size_t bytes)
    : task_(task),
      space_(space),
      division_(division),
      samples_(space.Sample(starts, kSampleCount)),
      ticks_(ticks),
      overdraft_(ticks / 3),
      bytes_(bytes) {}

std::unique_ptr<Grown> Grower::Grow(const Space::Motion& want, std::span<const uint32_t> costs,
                                    double share) {
  const std::vector<uint32_t> guide_costs = WithoutFreeSteps(costs);
  const auto spare_ticks = static_cast<double>(ticks_) * (1 - share);
  Pattern pattern = FirstPattern(want, static_cast<double>(bytes_) * share);
  if (SizeOf(pattern) > Projection::kLargestDimension) return nullptr;

  std::unique_ptr<Grown> best;
  while (true) {
    const Ticks before = ticks_;
    const double size = SizeOf(pattern);
    std::unique_ptr<Grown> grown = Solve(pattern, guide_costs);
    // Only a table that is large for the room needs to be laid out to see how well it packs.
    const bool large = size * 32 > static_cast<double>(bytes_) * share;
    if (grown == nullptr || (large && !LayOut(*grown))) break;
    best = std::move(grown);
    const auto work = static_cast<double>(before - ticks_);
    std::vector<Flaw> flaws = CollectFlaws(pattern, guide_costs, *best);

    best->stands_alone = StandsAlone(pattern);
    const double ticks = static_cast<double>(ticks_) - (best->stands_alone ? 0 : spare_ticks);
    const double bytes = static_cast<double>(bytes_) * (best->stands_alone ? 1 : share);
    const double cells_per_byte =
        large ? size / static_cast<double>(best->table.cell_bytes()) : 0.5;
    // More dimensions bring more operators and longer plans, so work outgrows size a little.
    const double limit =
        std::min({0.85 * size * ticks / work, bytes * std::min(cells_per_byte, kMostCellsPerByte),
                  kMostCells});
    if (!Refine(std::move(flaws), NextSize(size, limit), limit, pattern)) break;
    if (SizeOf(pattern) * 2 <= limit) continue;

    // This is the last, so nobody will follow it.
    std::unique_ptr<Grown> last = Solve(pattern, costs);
    if (last == nullptr || !LayOut(*last)) break;
    last->shortfall = best->shortfall;
    last->stands_alone = best->stands_alone;
    return last;
  }

  if (best == nullptr) return nullptr;
  if (!std::ranges::equal(costs, guide_costs)) {
    // This is about as much work as the solution that it replaces.
    Ticks ample = std::numeric_limits<Ticks>::max();
    best->distances.Solve(costs, ample);
    ticks_ -= std::numeric_limits<Ticks>::max() - ample;
    best->table = {};
  }
  if (best->table.pages.empty() && !LayOut(*best)) return nullptr;
  return best;
}

void Grower::Keep(const Table& table) {
  bytes_ -= table.bytes();
  has_kept_ = true;
}

Pattern Grower::FirstPattern(const Space::Motion& want, double most_cells) const {
  Pattern pattern;
  for (const Space::Axis& axis : space_.axes) {
    pattern.push_back({0, std::min(axis.top, Projection::kLargestDimension)});
  }
  if (SizeOf(pattern) <= std::min(kSmallSpace, most_cells)) return pattern;
  pattern.assign(pattern.size(), {});
  const Space::Axis& axis = space_.axes[want.axis];
  const uint64_t edge = want.allowed.Nearest(space_.start[want.axis]);
  pattern[want.axis] =
      axis.ordered ? Range{edge - (edge > 0), edge + (edge < axis.top)} : Range{0, axis.top};
  return pattern;
}

bool Grower::StandsAlone(const Pattern& pattern) const {
  return !has_kept_ && space_.goal.size() <= kFewWants &&
         std::ranges::all_of(space_.goal, [&](const Space::Motion& want) {
           return pattern[want.axis].low < pattern[want.axis].high;
         });
}

std::unique_ptr<Grown> Grower::Solve(const Pattern& pattern, std::span<const uint32_t> costs) {
  // A solution that is cut short is worth nothing, so one that was misjudged may run over.
  Ticks ticks = ticks_ + overdraft_ - 2000 - 20 * std::ssize(costs);
  auto grown = std::make_unique<Grown>(space_, pattern, ticks);
  const bool finished = grown->distances.Solve(costs, ticks);
  ticks_ = ticks - overdraft_;
  return finished ? std::move(grown) : nullptr;
}

bool Grower::LayOut(Grown& grown) {
  grown.table = LayOutTable(task_, space_, grown.projection, grown.distances);
  ticks_ -= grown.projection.size() / 2 + 500 * std::ssize(grown.projection.dimensions());
  return grown.table.bytes() <= bytes_;
}

std::vector<Flaw> Grower::CollectFlaws(const Pattern& pattern, std::span<const uint32_t> costs,
                                       Grown& grown) {
  // A larger table deserves a better-informed choice.
  const uint32_t enough = 16 + grown.projection.size() / 512;
  std::vector<Flaw> flaws;
  double squares = 0;
  uint32_t tried = 0;
  for (uint32_t flawed = 0; tried < samples_.size() && flawed < enough; ++tried) {
    const Space::Point& sample = samples_[tried == 0 ? 0 : ++next_sample_ % samples_.size()];
    const size_t known = flaws.size();
    const int steps = FindFlaws(space_, division_, pattern, grown.projection, grown.distances,
                                costs, sample, flaws, ticks_);
    if (flaws.size() == known) continue;
    ++flawed;
    squares += (steps + 1) * (steps + 1);
  }
  grown.shortfall = squares / tried;
  return flaws;
}

}  // namespace goap::internal::inline planner
