// Builds the PDBs of one goal. Each takes the share of the costs that it needs, and the next is
// grown on what is left.

#include "planner/src/pattern_db/cost_partitioning.h"

#include <cmath>
#include <limits>
#include <memory>
#include <numeric>

#include "planner/src/pattern_db/compression.h"
#include "planner/src/pattern_db/pattern_selection.h"
#include "planner/src/task/costs.h"

namespace goap::internal::inline planner {
namespace {

// A PDB that adds less than this fraction to the others is not worth looking up.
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
  // No distance overflows, and so neither does the cost of a plan that is read from the PDBs.
  constexpr double kLargestUnit =
      std::numeric_limits<double>::max() / PatternDatabase::kDeadEnd / 2;
  return std::clamp(typical / 32, std::numeric_limits<double>::min(), kLargestUnit);
}

// The part of what is left that the next PDB may use, when so many wants are in no PDB yet.
double Share(GoalSplit split, size_t unserved) {
  if (split == GoalSplit::kSeparate) return 1 / static_cast<double>(std::max<size_t>(unserved, 1));
  return unserved <= kFewWants ? 0.85 : 1.5 / static_cast<double>(unserved);
}

double HeuristicSum(const Candidate& candidate,
                    std::span<const FiniteDomainTask::Valuation> samples) {
  double sum = 0;
  for (const FiniteDomainTask::Valuation& sample : samples) {
    const int distance = candidate.distances[candidate.projection.Cell(sample)];
    if (distance < GoalDistances::kFar) sum += distance;
  }
  return sum;
}

Coroutine<> AddPdbs(const FiniteDomainTask& fdr, GoalSplit split, PatternSelector& selector,
                    PdbCollection& result, Work& work) {
  std::vector<const FiniteDomainTask::PrePost*> wants;
  for (const FiniteDomainTask::PrePost& want : fdr.goal) {
    if (!want.allowed.empty()) wants.push_back(&want);
  }
  std::vector<uint32_t> costs = result.costs;
  std::vector<int> uses(fdr.variables.size());
  const auto uses_of = [&uses](const FiniteDomainTask::PrePost* want) { return uses[want->var]; };
  const Ticks too_few = selector.ticks_left() / 25;

  while (!wants.empty() && selector.ticks_left() > too_few &&
         result.databases.size() < PdbCollection::kMostDatabases) {
    const auto seed = std::ranges::min_element(wants, {}, uses_of);
    const size_t unserved = std::ranges::count(wants, 0, uses_of);
    ++uses[(*seed)->var];
    const std::unique_ptr<Candidate> candidate =
        co_await selector.Select(**seed, costs, Share(split, unserved));
    const double gain = candidate != nullptr ? HeuristicSum(*candidate, selector.samples()) : 0;
    if (candidate == nullptr || (!result.empty() && gain <= result.heuristic_sum * kLeastGain)) {
      if (unserved == 0) break;
      wants.erase(seed);
      continue;
    }

    for (const PatternDatabase::Axis& axis : candidate->pdb.axes) ++uses[axis.var];
    if (result.empty()) result.flaw_score = candidate->flaw_score;
    result.heuristic_sum += gain;
    selector.Keep(candidate->pdb);
    result.databases.push_back(std::move(candidate->pdb));
    const bool flawless = candidate->flaw_score == 0 && split == GoalSplit::kJoint;
    if (flawless || candidate->covers_goal || selector.ticks_left() <= too_few) break;
    co_await candidate->distances.SubtractSaturatedCosts(costs, work);
  }
  co_return {};
}

Coroutine<PdbCollection> BuildWithSplit(const Task& task, const FiniteDomainTask& fdr,
                                        StartStates starts, GoalSplit split, BuildBudget budget,
                                        Work& work) {
  PdbCollection pdbs = EmptyCollection(task);
  pdbs.split = split;
  if (budget.effort <= 0 || budget.bytes == 0 || task.operator_count() == 0) co_return pdbs;
  PatternSelector selector(task, fdr, starts, split, budget, work);
  co_await AddPdbs(fdr, split, selector, pdbs, work);
  FinishCollection(task, fdr, pdbs);
  co_return pdbs;
}

}  // namespace

PdbCollection EmptyCollection(const Task& task) {
  PdbCollection pdbs;
  pdbs.unit = ChooseUnit(task.rules());
  for (const Rule& rule : task.rules()) {
    const double units = std::floor(rule.cost / pdbs.unit * (1 + kRounding / 2));
    pdbs.costs.push_back(static_cast<uint32_t>(std::min<double>(units, kMostUnits)));
  }
  return pdbs;
}

Coroutine<PdbCollection> BuildPdbCollection(const Task& task, const FiniteDomainTask& fdr,
                                            StartStates starts, std::optional<GoalSplit> split,
                                            BuildBudget budget, Work& work) {
  // Joint PDBs gain more from growing, so in a small trial separate ones must win clearly.
  constexpr double kMargin = 1.15;
  PdbCollection pdbs =
      co_await BuildWithSplit(task, fdr, starts, split.value_or(GoalSplit::kJoint), budget, work);
  if (split || pdbs.flaw_score == 0 || task.goal().tests.size() < 2) co_return pdbs;
  PdbCollection separate =
      co_await BuildWithSplit(task, fdr, starts, GoalSplit::kSeparate, budget, work);
  if (separate.heuristic_sum <= kMargin * pdbs.heuristic_sum) co_return pdbs;
  separate.flaw_score = pdbs.flaw_score;
  co_return separate;
}

}  // namespace goap::internal::inline planner
