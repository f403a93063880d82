#include "agents/src/skip/forecast.h"

#include <algorithm>
#include <vector>

#include "actions/internal/domain_data.h"
#include "worldstate/internal/interval.h"
#include "worldstate/internal/packing.h"
#include "worldstate/internal/postfix.h"
#include "worldstate/internal/scalar.h"
#include "worldstate/internal/state_box.h"

namespace goap::internal::inline agents {
namespace {

// Relaxed reachability: whether the goal is out of reach from every state in `start`, even if
// actions could never undo each other and a fact that can move at all could go to the end of its
// range. `written` gets the facts that an action might change.
bool OutOfReach(const AgentData& agent, const GoalInfo& goal, const StateBox& start,
                std::vector<bool>& written) {
  const AgentTypeData& type = agent.type();
  const std::span<const Field> fields = Packing::Fields(type.domain().schema());
  written.assign(fields.size(), false);
  StateBox reach = start;
  const auto never = [&](const Expr& condition) { return reach.NeverHolds(condition, &start); };
  const auto never_fits = [&](const Effect& effect) {
    const Field& field = fields[Index(effect.fact)];
    const Interval value = reach.Enclose(Postfix::Nodes(effect.value));
    return !field.clamp && !value.may_fail() &&
           (IsLess(value.high, RangeOf(field).low) || IsLess(RangeOf(field).high, value.low));
  };
  for (bool grew = true; grew;) {
    grew = false;
    for (const ActionId action : goal.prepared.actions()) {
      const ActionInfo& info = type.action(action);
      const std::vector<Effect>& effects = PlannedEffects(type.domain(), action);
      if (!info.Usable(agent.offline) || std::ranges::any_of(info.conditions, never) ||
          std::ranges::any_of(effects, never_fits)) {
        continue;
      }
      for (const Effect& effect : effects) {
        written[Index(effect.fact)] = true;
        const Interval range = RangeOf(fields[Index(effect.fact)]);
        const Interval value = reach.Enclose(Postfix::Nodes(effect.value));
        Interval& bounds = reach[effect.fact];
        const bool falls = value.may_fail() || IsLess(value.low, bounds.low);
        const bool rises = value.may_fail() || IsLess(bounds.high, value.high);
        const Interval wider = {falls ? range.low : bounds.low, rises ? range.high : bounds.high};
        grew = grew || IsLess(wider.low, bounds.low) || IsLess(bounds.high, wider.high);
        bounds = wider;
      }
    }
  }
  return std::ranges::any_of(goal.goal.wants, never);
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
  if (unchanged == forecast.limit) return unchanged;

  const AgentData& agent = forecast.agent;
  std::vector<bool> written;
  const auto planless = [&](int64_t time) {
    if (OutOfReach(agent, goal, BoundsUntil(forecast, time), written)) return true;
    // A want that no action touches stays as it is when the goal is taken up.
    return std::ranges::any_of(goal.fresh_wants, [&](const Expr& want) {
      if (ReadsAny(Postfix::Nodes(want), written) || want.Holds(agent.facts)) return false;
      Drift drift = forecast.drift;
      drift.Watch(want);
      return drift.horizon() >= time;
    });
  };
  return std::max(unchanged, LargestPassing(forecast.limit, planless));
}

}  // namespace goap::internal::inline agents
