#include "planner/src/pattern_db/pattern_selection.h"

#include <algorithm>
#include <utility>

#include "planner/src/pattern_db/compression.h"

namespace goap::internal::inline planner {
namespace {

constexpr uint32_t kSampleCount = 128;
// A space this small is tabulated whole.
constexpr double kSmallProjection = 4096;
constexpr int64_t kMostEffort = int64_t{1} << 40;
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
                                 GoalSplit split, BuildBudget budget, Work& work)
    : task_(task),
      fdr_(fdr),
      split_(split),
      samples_(fdr.Sample(starts, kSampleCount)),
      work_(work),
      end_(work.used + std::min(budget.effort, kMostEffort) * kTicksPerEffort),
      overdraft_(ticks_left() / 3),
      bytes_(budget.bytes) {}

Coroutine<std::unique_ptr<Candidate>> PatternSelector::Select(const FiniteDomainTask::PrePost& want,
                                                              std::span<const uint32_t> costs,
                                                              double share) {
  const std::vector<uint32_t> guide_costs = WithoutFreeSteps(costs);
  const auto spare_ticks = static_cast<double>(ticks_left()) * (1 - share);
  Pattern pattern = FirstPattern(want, static_cast<double>(bytes_) * share);
  if (SizeOf(pattern) > Projection::kLargestDimension) co_return nullptr;

  std::unique_ptr<Candidate> best;
  while (true) {
    const Ticks before = work_.used;
    const double size = SizeOf(pattern);
    std::unique_ptr<Candidate> candidate = co_await Solve(pattern, guide_costs);
    // Only a PDB that is large for the room needs to be laid out to see how well it packs.
    const bool large = size * 32 > static_cast<double>(bytes_) * share;
    bool fits = candidate != nullptr;
    if (fits && large) fits = co_await CompressWithinBudget(*candidate);
    if (!fits) break;
    best = std::move(candidate);
    const auto work = static_cast<double>(work_.used - before);
    std::vector<Flaw> flaws = co_await CollectFlaws(pattern, guide_costs, *best);

    best->covers_goal = CoversGoal(pattern);
    const double ticks = static_cast<double>(ticks_left()) - (best->covers_goal ? 0 : spare_ticks);
    const double bytes = static_cast<double>(bytes_) * (best->covers_goal ? 1 : share);
    const double cells_per_byte = large ? size / static_cast<double>(best->pdb.cell_bytes()) : 0.5;
    // More dimensions bring more operators and longer plans, so work outgrows size a little.
    const double limit =
        std::min({0.85 * size * ticks / work, bytes * std::min(cells_per_byte, kMostCellsPerByte),
                  double{Projection::kMostCells}});
    if (!Refine(std::move(flaws), NextSize(size, limit), limit, pattern)) break;
    if (SizeOf(pattern) * 2 <= limit) continue;

    // This is the last, so nobody will follow it.
    std::unique_ptr<Candidate> last = co_await Solve(pattern, costs);
    if (last == nullptr) break;
    fits = co_await CompressWithinBudget(*last);
    if (!fits) break;
    last->flaw_score = best->flaw_score;
    last->covers_goal = best->covers_goal;
    co_return last;
  }

  if (best == nullptr) co_return nullptr;
  if (!std::ranges::equal(costs, guide_costs)) {
    // This is about as much work as the solution that it replaces.
    co_await best->distances.Solve(costs, work_, kEndlessWork);
    best->pdb = {};
  }
  bool fits = true;
  if (best->pdb.pages.empty()) fits = co_await CompressWithinBudget(*best);
  if (!fits) best = nullptr;
  co_return best;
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

Coroutine<std::unique_ptr<Candidate>> PatternSelector::Solve(const Pattern& pattern,
                                                             std::span<const uint32_t> costs) {
  work_.used += 2000 + 20 * std::ssize(costs);
  auto candidate = std::make_unique<Candidate>(fdr_, pattern);
  // A solution that is cut short is worth nothing, so one that was misjudged may run over.
  const bool finished = co_await candidate->distances.Solve(costs, work_, end_ + overdraft_);
  if (!finished) candidate = nullptr;
  co_return candidate;
}

Coroutine<bool> PatternSelector::CompressWithinBudget(Candidate& candidate) {
  candidate.pdb = co_await Compress(task_, fdr_, candidate.projection, candidate.distances, work_);
  co_return candidate.pdb.bytes() <= bytes_;
}

Coroutine<std::vector<Flaw>> PatternSelector::CollectFlaws(const Pattern& pattern,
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
                                costs, sample, flaws, work_);
    co_await Pause(work_);
    if (flaws.size() == known) continue;
    ++flawed;
    squares += (steps + 1) * (steps + 1);
  }
  candidate.flaw_score = squares / tried;
  co_return flaws;
}

}  // namespace goap::internal::inline planner
