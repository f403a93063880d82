#ifndef GOAP_PLANNER_SRC_TASK_WORK_H_
#define GOAP_PLANNER_SRC_TASK_WORK_H_

#include <cstdint>
#include <limits>

namespace goap::internal::inline planner {

// Work is counted, never timed, so that results are the same everywhere. A tick stands for about a
// nanosecond on a desktop processor.
using Ticks = int64_t;

// The units of `Budget::expansions` and `PrepareOptions::effort`.
inline constexpr Ticks kTicksPerExpansion = 250;
inline constexpr Ticks kTicksPerEffort = 1000;

// For one operation of an expression.
inline constexpr Ticks kTicksPerNode = 8;

inline constexpr Ticks kEndlessWork = std::numeric_limits<Ticks>::max();

// Whatever can take long does small pieces of work until this is `exhausted`, and can then be
// called again. The pieces do not depend on the limit, so neither does any result.
struct Work {
  bool exhausted() const { return used >= limit; }

  Ticks used = 0;
  Ticks limit = kEndlessWork;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_TASK_WORK_H_
