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

// A task's states as points on independent axes, which is what tables are cut from. Facts that
// depend on others, and conditions between facts, are left out. That can only make plans cheaper.
struct Space {
  // A fact, or a group of flags whose value is the number of the flag that holds.
  struct Axis {
    std::vector<FactId> facts;
    uint64_t top = 0;
    // Whether it is a number, so that a window of its values can stand for all of them.
    bool ordered = false;
    // If set, the axis is the fact as `Quota::Relative` gives it. The fact has a plain axis as
    // well.
    std::optional<uint32_t> quota = {};
  };

  // What an operator needs of one axis and does to it.
  struct Motion {
    uint32_t axis = 0;
    ValueSet allowed;
    Change change = {.kind = Change::Kind::kAdd};  // Adds nothing.
  };

  using Point = std::vector<uint64_t>;

  Space(const Task& task, std::span<const Quota> quotas, const State& start_state);

  // Points like those that searches will pass through. The same ones every time.
  std::vector<Point> Sample(Starts starts, size_t count) const;

  std::vector<Axis> axes;
  std::vector<std::vector<Motion>> operators;
  std::vector<Motion> goal;
  Point start;
};

// For each axis, the window of values that a table tells apart. Values beyond an end count as that
// end, so an axis whose window is one value is not in the table at all.
using Pattern = std::vector<Range>;

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_PATTERN_DB_FINITE_DOMAIN_TASK_H_
