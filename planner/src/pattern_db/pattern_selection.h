#ifndef GOAP_PLANNER_SRC_PATTERN_DB_PATTERN_SELECTION_H_
#define GOAP_PLANNER_SRC_PATTERN_DB_PATTERN_SELECTION_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "planner/src/pattern_db/counterexamples.h"
#include "planner/src/pattern_db/goal_distances.h"
#include "planner/src/pattern_db/pattern_database.h"

namespace goap::internal::inline planner {

// No operator costs more units than this.
inline constexpr uint32_t kMostUnits = 2000;
// A goal with no more wants than this is best served by one large PDB.
inline constexpr size_t kFewWants = 3;

// One PDB, with what it was made from.
struct Candidate {
  Candidate(const FiniteDomainTask& fdr, const Pattern& pattern)
      : projection(fdr, pattern), distances(projection) {}

  Projection projection;
  GoalDistances distances;
  PatternDatabase pdb;
  // See `PdbCollection::flaw_score`.
  double flaw_score = 1;
  // Whether it has all of a goal of few wants, so that it leaves too little cost for another PDB.
  bool covers_goal = false;
};

// Grows PDBs within a budget. A pattern starts from one want of the goal, and grows by the facts
// on which the plans that it suggests go wrong (counterexample-guided refinement: Rovner, Sievers
// and Helmert, 2019).
class PatternSelector {
 public:
  PatternSelector(const Task& task, const FiniteDomainTask& fdr, StartStates starts,
                  GoalSplit split, BuildBudget budget, Work& work);

  std::span<const FiniteDomainTask::Valuation> samples() const { return samples_; }
  Ticks ticks_left() const { return end_ - work_.used; }

  // The best PDB for these costs that a share of what is left buys, or null. The first PDB may
  // take more, if it comes to stand alone.
  Coroutine<std::unique_ptr<Candidate>> Select(const FiniteDomainTask::PrePost& want,
                                               std::span<const uint32_t> costs, double share);

  // Takes the PDB's bytes out of the budget.
  void Keep(const PatternDatabase& pdb);

 private:
  Pattern FirstPattern(const FiniteDomainTask::PrePost& want, double most_cells) const;
  bool CoversGoal(const Pattern& pattern) const;
  // Null if the budget runs out.
  Coroutine<std::unique_ptr<Candidate>> Solve(const Pattern& pattern,
                                              std::span<const uint32_t> costs);
  // Returns whether it fits.
  Coroutine<bool> CompressWithinBudget(Candidate& candidate);
  // Also sets the flaw score.
  Coroutine<std::vector<Flaw>> CollectFlaws(const Pattern& pattern, std::span<const uint32_t> costs,
                                            Candidate& candidate);

  const Task& task_;
  const FiniteDomainTask& fdr_;
  const GoalSplit split_;
  const std::vector<FiniteDomainTask::Valuation> samples_;
  size_t next_sample_ = 0;

  Work& work_;
  const Ticks end_;
  const Ticks overdraft_;
  size_t bytes_;
  bool has_kept_ = false;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_PATTERN_DB_PATTERN_SELECTION_H_
