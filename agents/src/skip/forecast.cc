#include "agents/src/skip/forecast.h"

#include <algorithm>

#include "actions/internal/domain_data.h"
#include "worldstate/internal/interval.h"
#include "worldstate/internal/postfix.h"
#include "worldstate/internal/reachability.h"
#include "worldstate/internal/scalar.h"
#include "worldstate/internal/state_box.h"

namespace goap::internal::inline agents {
namespace {

// Whether the goal is out of reach from every state in `start`.
bool OutOfReach(const AgentData& agent, const GoalInfo& goal, const StateBox& start,
                Reachability& reach) {
  const AgentTypeData& type = agent.type();
  reach.Start(type.domain().schema(), start, start);
  for (const ActionId action : goal.prepared.actions()) {
    const ActionInfo& info = type.action(action);
    if (!info.Usable(agent.offline)) continue;
    goal.simulated ? AddTransitions(type.domain(), action, ForesightOf(goal.goal), reach)
                   : reach.AddTransition(info.conditions, PlannedEffects(type.domain(), action));
  }
  if (goal.simulated) AddTimeTransitions(type.domain(), ForesightOf(goal.goal), reach);
  reach.Finish();
  return !reach.MayHold(goal.goal.wants);
}

}  // namespace

StateBox BoundsUntil(const Forecast& forecast, int64_t time) {
  StateBox box(forecast.agent.facts);
  for (const PeriodicChange& increment : forecast.increments) {
    const Interval count = {kZero, Scalar::Whole(increment.pulse.CountBy(time))};
    box[increment.fact] =
        Compute(Op::kAdd, box[increment.fact],
                Compute(Op::kMultiply, Interval::Exactly(increment.amount), count));
  }
  return box;
}

int64_t PlanlessUntil(const Forecast& forecast, const GoalInfo& goal) {
  // Until a fact that matters moves, another search would give the same.
  int64_t unchanged = forecast.limit;
  for (const PeriodicChange& increment : forecast.increments) {
    if (std::ranges::binary_search(goal.prepared.facts(), increment.fact) ||
        std::ranges::binary_search(goal.old_reads, increment.fact)) {
      unchanged = std::min(unchanged, increment.pulse.first - 1);
    }
  }
  // The proof knows nothing of objects.
  if (unchanged == forecast.limit || goal.has_objects) return unchanged;

  const AgentData& agent = forecast.agent;
  Reachability reach;
  const auto planless = [&](int64_t time) {
    if (OutOfReach(agent, goal, BoundsUntil(forecast, time), reach)) return true;
    // A want that no action touches stays as it is when the goal is taken up.
    return std::ranges::any_of(goal.fresh_wants, [&](const Expr& want) {
      if (ReadsAny(Postfix::Nodes(want), reach.written()) || want.Holds(agent.facts)) return false;
      Drift drift = forecast.drift;
      drift.Watch(want);
      return drift.horizon() >= time;
    });
  };
  return std::max(unchanged, LargestPassing(forecast.limit, planless));
}

}  // namespace goap::internal::inline agents
