#ifndef GOAP_PLANNER_SRC_PATTERN_DB_COUNTEREXAMPLES_H_
#define GOAP_PLANNER_SRC_PATTERN_DB_COUNTEREXAMPLES_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "planner/src/pattern_db/goal_distances.h"

namespace goap::internal::inline planner {

// A reason why the plan that a PDB suggests does not work: a variable that it sees too little of.
struct Flaw {
  uint32_t var;
  // What the PDB would have to see.
  Range window;
  // How often the variable failed the plan, divided among the variables that did.
  double weight;
};

// Follows the distances from `start` to the goal, tries the same operators on the whole space, and
// appends what goes wrong. No operator may be free. Returns the number of steps.
int FindFlaws(const FiniteDomainTask& fdr, GoalSplit split, const Pattern& pattern,
              const Projection& projection, const GoalDistances& distances,
              std::span<const uint32_t> costs, const FiniteDomainTask::Valuation& start,
              std::vector<Flaw>& flaws, Work& work);

// The cells of a pattern's grid.
double SizeOf(const Pattern& pattern);

// Widens the pattern where that mends most flaws for the least growth, until it has `target` cells
// or more. It never passes `limit`. Returns whether it changed.
bool Refine(std::vector<Flaw> flaws, double target, double limit, Pattern& pattern);

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_PATTERN_DB_COUNTEREXAMPLES_H_
