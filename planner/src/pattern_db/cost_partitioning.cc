// Builds the PDBs of one goal. Each takes the share of the costs that it needs, and the next is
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

void AddPdbs(const Task& task, const FiniteDomainTask& fdr, GoalSplit split,
             PatternSelector& selector, PdbCollection& result) {
  std::vector<const FiniteDomainTask::PrePost*> wants;
  for (const FiniteDomainTask::PrePost& want : fdr.goal) {
    if (!want.allowed.empty()) wants.push_back(&want);
  }
  std::vector<uint32_t> costs = result.costs;
  std::vector<int> uses(fdr.variables.size());
  const auto uses_of = [&uses](const FiniteDomainTask::PrePost* want) { return uses[want->var]; };
  std::set<uint32_t> grouped_variables;
  const Ticks too_few = selector.ticks() / 25;

  while (!wants.empty() && selector.ticks() > too_few &&
         result.databases.size() < PdbCollection::kMostDatabases) {
    const auto seed = std::ranges::min_element(wants, {}, uses_of);
    const size_t unserved = std::ranges::count(wants, 0, uses_of);
    ++uses[(*seed)->var];
    const std::unique_ptr<Candidate> candidate =
        selector.Select(**seed, costs, Share(split, unserved));
    const double gain = candidate != nullptr ? HeuristicSum(*candidate, selector.samples()) : 0;
    if (candidate == nullptr || (!result.empty() && gain <= result.heuristic_sum * kLeastGain)) {
      if (unserved == 0) break;
      wants.erase(seed);
      continue;
    }

    for (const Projection::Dimension& dimension : candidate->projection.dimensions()) {
      ++uses[dimension.var];
      if (fdr.variables[dimension.var].facts.size() > 1) grouped_variables.insert(dimension.var);
    }
    if (result.empty()) result.flaw_score = candidate->flaw_score;
    result.heuristic_sum += gain;
    selector.Keep(candidate->pdb);
    result.databases.push_back(std::move(candidate->pdb));
    const bool flawless = candidate->flaw_score == 0 && split == GoalSplit::kJoint;
    if (flawless || candidate->covers_goal || selector.ticks() <= too_few) break;
    candidate->distances.SubtractSaturatedCosts(costs, selector.ticks());
  }
  for (const uint32_t var : grouped_variables) {
    result.groups.push_back(MaskOf(task, fdr.variables[var]));
  }
}

}  // namespace

PdbCollection BuildPdbCollection(const Task& task, std::span<const NumericGoal> numeric_goals,
                                 const State& start, StartStates starts, GoalSplit split,
                                 BuildBudget& budget) {
  PdbCollection pdbs;
  if (budget.effort <= 0 || budget.bytes == 0 || task.operator_count() == 0) return pdbs;
  pdbs.unit = ChooseUnit(task.rules());
  for (const Rule& rule : task.rules()) {
    const double units = std::floor(rule.cost / pdbs.unit * (1 + kRounding / 2));
    pdbs.costs.push_back(static_cast<uint32_t>(std::min<double>(units, kMostUnits)));
  }
  const Ticks ticks = std::min(budget.effort, int64_t{1} << 40) * kTicksPerEffort;
  const FiniteDomainTask fdr(task, numeric_goals, start);
  PatternSelector selector(task, fdr, starts, split, ticks, budget.bytes);
  AddPdbs(task, fdr, split, selector, pdbs);
  budget.effort -= (ticks - std::max<Ticks>(selector.ticks(), 0)) / kTicksPerEffort;
  budget.bytes -= pdbs.bytes();
  return pdbs;
}

}  // namespace goap::internal::inline planner
