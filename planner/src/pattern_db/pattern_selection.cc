#include "planner/src/pattern_db/pattern_selection.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "planner/src/pattern_db/compression.h"

namespace goap::internal::inline planner {
namespace {

constexpr uint32_t kSampleCount = 128;
// A space this small is tabulated whole.
constexpr double kSmallProjection = 4096;
constexpr double kMostCells = 1 << 26;
// Bounds the memory that building takes for a moment, at some three bytes a cell.
constexpr double kMostCellsPerByte = 4;

// Small PDBs are cheap, so they grow by little and each choice is well informed. Large ones grow
// fourfold, in steps that end at the limit, so that all before the last take a third of its work.
double NextSize(double size, double limit) {
  const double growth = size < kSmallProjection ? 2 : 4;
  if (size * growth * 1.5 > limit) return limit;
  return std::clamp(limit / growth, size * 2, size * growth);
}

// Following a PDB needs every step to lower the distance, so none may be free.
std::vector<uint32_t> WithoutFreeSteps(std::span<const uint32_t> costs) {
  std::vector<uint32_t> result(costs.begin(), costs.end());
  if (std::ranges::count(costs, 0) == 0) return result;
  for (uint32_t& cost : result) cost = std::min(cost * 4 + 1, kMostUnits);
  return result;
}

}  // namespace

PatternSelector::PatternSelector(const Task& task, const FiniteDomainTask& fdr, StartStates starts,
                                 GoalSplit split, Ticks ticks, size_t bytes)
    : task_(task),
      fdr_(fdr),
      split_(split),
      samples_(fdr.Sample(starts, kSampleCount)),
      ticks_(ticks),
      overdraft_(ticks / 3),
      bytes_(bytes) {}

std::unique_ptr<Candidate> PatternSelector::Select(const FiniteDomainTask::PrePost& want,
                                                   std::span<const uint32_t> costs, double share) {
  const std::vector<uint32_t> guide_costs = WithoutFreeSteps(costs);
  const auto spare_ticks = static_cast<double>(ticks_) * (1 - share);
  Pattern pattern = FirstPattern(want, static_cast<double>(bytes_) * share);
  if (SizeOf(pattern) > Projection::kLargestDimension) return nullptr;

  std::unique_ptr<Candidate> best;
  while (true) {
    const Ticks before = ticks_;
    const double size = SizeOf(pattern);
    std::unique_ptr<Candidate> candidate = Solve(pattern, guide_costs);
    // Only a PDB that is large for the room needs to be laid out to see how well it packs.
    const bool large = size * 32 > static_cast<double>(bytes_) * share;
    if (candidate == nullptr || (large && !CompressWithinBudget(*candidate))) break;
    best = std::move(candidate);
    const auto work = static_cast<double>(before - ticks_);
    std::vector<Flaw> flaws = CollectFlaws(pattern, guide_costs, *best);

    best->covers_goal = CoversGoal(pattern);
    const double ticks = static_cast<double>(ticks_) - (best->covers_goal ? 0 : spare_ticks);
    const double bytes = static_cast<double>(bytes_) * (best->covers_goal ? 1 : share);
    const double cells_per_byte = large ? size / static_cast<double>(best->pdb.cell_bytes()) : 0.5;
    // More dimensions bring more operators and longer plans, so work outgrows size a little.
    const double limit =
        std::min({0.85 * size * ticks / work, bytes * std::min(cells_per_byte, kMostCellsPerByte),
                  kMostCells});
    if (!Refine(std::move(flaws), NextSize(size, limit), limit, pattern)) break;
    if (SizeOf(pattern) * 2 <= limit) continue;

    // This is the last, so nobody will follow it.
    std::unique_ptr<Candidate> last = Solve(pattern, costs);
    if (last == nullptr || !CompressWithinBudget(*last)) break;
    last->flaw_score = best->flaw_score;
    last->covers_goal = best->covers_goal;
    return last;
  }

  if (best == nullptr) return nullptr;
  if (!std::ranges::equal(costs, guide_costs)) {
    // This is about as much work as the solution that it replaces.
    Ticks ample = std::numeric_limits<Ticks>::max();
    best->distances.Solve(costs, ample);
    ticks_ -= std::numeric_limits<Ticks>::max() - ample;
    best->pdb = {};
  }
  if (best->pdb.pages.empty() && !CompressWithinBudget(*best)) return nullptr;
  return best;
}

void PatternSelector::Keep(const PatternDatabase& pdb) {
  bytes_ -= pdb.bytes();
  has_kept_ = true;
}

Pattern PatternSelector::FirstPattern(const FiniteDomainTask::PrePost& want,
                                      double most_cells) const {
  Pattern pattern;
  for (const FiniteDomainTask::Variable& var : fdr_.variables) {
    pattern.push_back({0, std::min(var.top, Projection::kLargestDimension)});
  }
  if (SizeOf(pattern) <= std::min(kSmallProjection, most_cells)) return pattern;
  pattern.assign(pattern.size(), {});
  const FiniteDomainTask::Variable& var = fdr_.variables[want.var];
  const uint64_t edge = want.allowed.Nearest(fdr_.start[want.var]);
  pattern[want.var] =
      var.ordered ? Range{edge - (edge > 0), edge + (edge < var.top)} : Range{0, var.top};
  return pattern;
}

bool PatternSelector::CoversGoal(const Pattern& pattern) const {
  return !has_kept_ && fdr_.goal.size() <= kFewWants &&
         std::ranges::all_of(fdr_.goal, [&](const FiniteDomainTask::PrePost& want) {
           return pattern[want.var].low < pattern[want.var].high;
         });
}

std::unique_ptr<Candidate> PatternSelector::Solve(const Pattern& pattern,
                                                  std::span<const uint32_t> costs) {
  // A solution that is cut short is worth nothing, so one that was misjudged may run over.
  Ticks ticks = ticks_ + overdraft_ - 2000 - 20 * std::ssize(costs);
  auto candidate = std::make_unique<Candidate>(fdr_, pattern, ticks);
  const bool finished = candidate->distances.Solve(costs, ticks);
  ticks_ = ticks - overdraft_;
  return finished ? std::move(candidate) : nullptr;
}

bool PatternSelector::CompressWithinBudget(Candidate& candidate) {
  candidate.pdb = Compress(task_, fdr_, candidate.projection, candidate.distances);
  ticks_ -= candidate.projection.size() / 2 + 500 * std::ssize(candidate.projection.dimensions());
  return candidate.pdb.bytes() <= bytes_;
}

std::vector<Flaw> PatternSelector::CollectFlaws(const Pattern& pattern,
                                                std::span<const uint32_t> costs,
                                                Candidate& candidate) {
  // A larger PDB deserves a better-informed choice.
  const uint32_t enough = 16 + candidate.projection.size() / 512;
  std::vector<Flaw> flaws;
  double squares = 0;
  uint32_t tried = 0;
  for (uint32_t flawed = 0; tried < samples_.size() && flawed < enough; ++tried) {
    const FiniteDomainTask::Valuation& sample =
        samples_[tried == 0 ? 0 : ++next_sample_ % samples_.size()];
    const size_t known = flaws.size();
    const int steps = FindFlaws(fdr_, split_, pattern, candidate.projection, candidate.distances,
                                costs, sample, flaws, ticks_);
    if (flaws.size() == known) continue;
    ++flawed;
    squares += (steps + 1) * (steps + 1);
  }
  candidate.flaw_score = squares / tried;
  return flaws;
}

}  // namespace goap::internal::inline planner
