#ifndef GOAP_PLANNER_SRC_PATTERN_DB_FINITE_DOMAIN_TASK_H_
#define GOAP_PLANNER_SRC_PATTERN_DB_FINITE_DOMAIN_TASK_H_

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "planner/src/heuristics/numeric_goal.h"
#include "planner/src/pattern_db/build_options.h"
#include "planner/src/task/task.h"

namespace goap::internal::inline planner {

// A task's states as points on independent variables, which is what PDBs are cut from. Facts that
// depend on others, and conditions between facts, are left out. That can only make plans cheaper.
struct FiniteDomainTask {
  // A fact, or a group of flags whose value is the number of the flag that holds.
  struct Variable {
    std::vector<FactId> facts;
    uint64_t top = 0;
    // Whether it is a number, so that a window of its values can stand for all of them.
    bool ordered = false;
    // If set, the variable is the fact as `NumericGoal::Offset` gives it. The fact has a plain
    // variable as well.
    std::optional<uint32_t> numeric_goal = {};
  };

  // What an operator needs of one variable and does to it.
  struct PrePost {
    uint32_t var = 0;
    ValueSet allowed;
    Change change = {.kind = Change::Kind::kAdd};  // Adds nothing.
  };

  using Valuation = std::vector<uint64_t>;

  FiniteDomainTask(const Task& task, std::span<const NumericGoal> numeric_goals,
                   const State& start_state);

  // Points like those that searches will pass through. The same ones every time.
  std::vector<Valuation> Sample(StartStates starts, size_t count) const;

  // About what it takes to make this and to sample it.
  Ticks ticks() const {
    return 50'000 + 2000 * std::ssize(operators) + 1000 * std::ssize(variables);
  }

  std::vector<Variable> variables;
  std::vector<std::vector<PrePost>> operators;
  std::vector<PrePost> goal;
  Valuation start;
};

// For each variable, the window of values that a PDB tells apart. Values beyond an end count as
// that end, so a variable whose window is one value is not in the PDB at all.
using Pattern = std::vector<Range>;

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_PATTERN_DB_FINITE_DOMAIN_TASK_H_
