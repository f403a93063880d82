#include "agents/src/skip/planless.h"

#include <algorithm>

#include "agents/src/execution/back_off.h"

namespace goap::internal::inline agents {
namespace {

// The time up to the limit until which no fact that the finding depends on changes.
int64_t UnchangedUntil(const Forecast& forecast, const PlanlessGoal& entry) {
  int64_t limit = forecast.limit;
  for (const PeriodicChange& increment : forecast.increments) {
    if (entry.DependsOn(increment.fact)) limit = std::min(limit, increment.pulse.first - 1);
  }
  return limit;
}

// Asks a jump's own proof about the present state, as if one of the goal's facts changed by 0.
bool IsHopeless(const AgentData& agent, const GoalInfo& goal) {
  const std::span<const FactId> facts = goal.prepared.facts();
  const auto number = std::ranges::find_if(
      facts, [&](FactId fact) { return IsNumber(agent.facts.schema()[fact].type()); });
  if (goal.has_objects || (number == facts.end() && goal.old_reads.empty())) return false;
  const PeriodicChange nothing = {number != facts.end() ? *number : goal.old_reads.front(), kZero,
                                  Pulse(), /*own=*/false};
  const Drift still(agent.facts, {}, 1);
  return PlanlessUntil({agent, still, {&nothing, 1}, 1}, goal) == 1;
}

}  // namespace

int64_t NoNewsUntil(const Forecast& forecast, std::span<const PlanlessGoal* const> candidates) {
  if (!forecast.agent.extras) return forecast.limit;
  Forecast rest = forecast;
  for (const PlanlessGoal& entry : forecast.agent.extras->planless) {
    // The first change is played, since later ones might hide it.
    if (entry.gave_up() && !entry.stale) rest.limit = UnchangedUntil(rest, entry);
  }
  for (const PlanlessGoal* entry : candidates) {
    if (rest.limit > 0 && !entry->gave_up() && UnchangedUntil(rest, *entry) < rest.limit) {
      rest.limit = PlanlessUntil(rest, *entry->goal);
    }
  }
  return rest.limit;
}

void ExemptHopelessGoals(AgentData& agent) {
  if (!agent.extras) return;
  for (PlanlessGoal& entry : agent.extras->planless) {
    const bool just_begun = entry.gave_up() ? entry.until - entry.wait == agent.now
                                            : agent.offline && entry.retry == RetryTime(agent);
    if (!just_begun || !IsHopeless(agent, *entry.goal)) continue;
    entry = {.goal = entry.goal};
    ScheduleRetry(agent);
  }
}

}  // namespace goap::internal::inline agents
