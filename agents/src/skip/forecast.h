#ifndef GOAP_AGENTS_SRC_SKIP_FORECAST_H_
#define GOAP_AGENTS_SRC_SKIP_FORECAST_H_

#include <cstdint>
#include <numeric>
#include <span>

#include "agents/src/data/agent_data.h"
#include "worldstate/internal/run.h"
#include "worldstate/internal/scalar.h"
#include "worldstate/internal/state_box.h"

// What a jump must prove besides that no condition flips: that the plan would pass every check
// between steps, and that goals without a plan would stay so. Both are proven with intervals on the
// facts, and claim less where those are too coarse. Times count from now, in the jump's unit.

namespace goap::internal::inline agents {

// What a step or a timer adds to one fact each time that it is due. It is first due within one
// period.
struct PeriodicChange {
  FactId fact;
  Scalar amount;
  Pulse pulse;
  // Whether the pulse is the agent's running step.
  bool own;
  // It may stand for several members' changes, of which this is the largest.
  int64_t parts = 1;
  double largest_part = 0;
};

// How one agent's facts change up to `limit`, which is within the drift's horizon.
struct Forecast {
  const AgentData& agent;
  const Drift& drift;
  std::span<const PeriodicChange> increments;
  int64_t limit;
};

// Bounds that hold for every state up to `time`.
StateBox BoundsUntil(const Forecast& forecast, int64_t time);

// Binary search for a number from 0 to `limit` that passes the test, or -1. It is the greatest if
// the test is monotonic.
template <typename Test>
int64_t LargestPassing(int64_t limit, Test passes) {
  if (passes(limit)) return limit;
  if (limit == 0 || !passes(0)) return -1;
  int64_t good = 0;
  for (int64_t bad = limit; bad - good > 1;) {
    const int64_t middle = std::midpoint(good, bad);
    (passes(middle) ? good : bad) = middle;
  }
  return good;
}

// A time up to the limit until which the goal, which has no plan now, has none.
int64_t PlanlessUntil(const Forecast& forecast, const GoalInfo& goal);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_SKIP_FORECAST_H_
