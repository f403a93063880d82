#ifndef GOAP_AGENTS_SRC_SKIP_FORECAST_H_
#define GOAP_AGENTS_SRC_SKIP_FORECAST_H_

#include <cstdint>
#include <numeric>
#include <span>

#include "agents/src/data/agent_data.h"
#include "worldstate/internal/run.h"
#include "worldstate/internal/scalar.h"
#include "worldstate/internal/state_box.h"

// What a jump must know besides that no condition flips: that the plan would pass every check
// between steps, and that goals without a plan would stay so. Both are proven over bounds on the
// facts, and claim less where bounds are too coarse. Times are microseconds from now.

namespace goap::internal::inline agents {

// What each landing of one pulse adds to one fact. The pulse is first due within its period.
struct Motion {
  FactId fact;
  Scalar amount;
  Pulse pulse;
  // Whether the pulse is the agent's running step.
  bool own;
  // It may stand for several members' changes, of which this is the largest.
  int64_t parts = 1;
  double largest_part = 0;
};

// The drift of one agent's facts up to `limit`, which is within the drift's horizon.
struct Outlook {
  const AgentData& agent;
  const Drift& drift;
  std::span<const Motion> motions;
  int64_t limit;
};

// Every state that comes about by `time`.
StateBox Sweep(const Outlook& outlook, int64_t time);

// A number up to `limit` that passes, the greatest if none passes after one that fails; or -1.
template <typename Test>
int64_t Longest(int64_t limit, Test passes) {
  if (passes(limit)) return limit;
  if (limit == 0 || !passes(0)) return -1;
  int64_t good = 0;
  for (int64_t bad = limit; bad - good > 1;) {
    const int64_t middle = std::midpoint(good, bad);
    (passes(middle) ? good : bad) = middle;
  }
  return good;
}

// A time up to the limit such that the rest of the plan holds whenever `step` has landed by then.
int64_t PlanHoldsUntil(const Outlook& outlook, const Pulse& step);

// A time up to the limit until which the goal, which has no plan now, has none.
int64_t PlanlessUntil(const Outlook& outlook, const GoalInfo& goal);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_SKIP_FORECAST_H_
