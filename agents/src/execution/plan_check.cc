#include "agents/src/execution/plan_check.h"

#include <cstddef>
#include <vector>

#include "actions/internal/domain_data.h"
#include "agents/src/data/lists.h"
#include "agents/src/execution/simulated_plan.h"
#include "worldstate/internal/run.h"

namespace goap::internal::inline agents {
namespace {

// Fewer repeats than this are quicker one by one.
constexpr int64_t kShortRun = 4;

// Whether the plan is seen to hold without a replay. If all that was disturbed is facts that it
// only tests, such as a hunger that a timer raises, those tests are as they are now all along.
bool IsUnaffected(const AgentData& agent, const Pursuit& pursuit) {
  if (pursuit.changed.since_plan_check == 0) return true;
  if (pursuit.changed.since_plan_check == kAllFacts ||
      (pursuit.changed.since_plan_check & pursuit.plan_computes) != 0) {
    return false;
  }
  for (int steps = 0; const Step& step : pursuit.plan) {
    if (++steps > kMaxStepsChecked) return false;
    const ActionInfo& info = agent.type().action(step.action);
    for (size_t i = 0; i < info.conditions.size(); ++i) {
      const FactMask reads = info.condition_reads[i];
      if ((reads & pursuit.changed.since_plan_check) == 0) continue;
      if ((reads & pursuit.plan_computes) != 0 || !info.conditions[i].Holds(agent.facts))
        return false;
    }
  }
  return true;
}

}  // namespace

int64_t Stride(const AgentData& agent, ActionId action, int64_t limit, State& state,
               const Expr* steady) {
  const AgentTypeData& type = agent.type();
  const std::vector<Expr>& conditions = type.action(action).conditions;
  const std::vector<Effect>& effects = PlannedEffects(type.domain(), action);
  agent.runtime->turn.work += (limit < kShortRun ? 1 : 2) * (1 + std::ssize(effects) / 4);
  if (!AllHold(conditions, state)) return 0;
  if (limit < kShortRun) return ApplyEffects(effects, state) ? 1 : 0;
  Run run(state, effects, limit);
  run.Watch(conditions);
  if (steady != nullptr) run.Watch(*steady);
  const int64_t times = run.times();
  run.Apply(times, state);
  return times;
}

bool PlanHolds(AgentData& agent, Pursuit& pursuit) {
  if (pursuit.goal->simulated) return RetimePlan(agent, pursuit);
  if (pursuit.plan.empty()) return false;
  if (IsUnaffected(agent, pursuit)) {
    pursuit.changed.since_plan_check = 0;
    return true;
  }
  State& state = agent.runtime->scratch.draft = agent.facts;
  int64_t strides = kMaxExtraStrides;
  for (int steps = 0; const Step& step : pursuit.plan) {
    if (++steps > kMaxStepsChecked) return true;
    if (!agent.type().action(step.action).Usable(agent.offline)) return false;
    for (int64_t left = step.times; left > 0;) {
      const int64_t times = Stride(agent, step.action, left, state);
      if (times == 0) return false;
      left -= times;
      if (left > 0 && --strides == 0) return true;
    }
  }
  if (!AllHold(pursuit.goal->goal.wants, state, pursuit.old.get())) return false;
  pursuit.changed.since_plan_check = 0;
  return true;
}

std::optional<double> CostOfRest(AgentData& agent, const Pursuit& pursuit,
                                 const SearchCosts& costs) {
  if (pursuit.goal->simulated) return SimulatedCostOfRest(agent, pursuit, costs);
  State& state = agent.runtime->scratch.draft = agent.facts;
  int64_t strides = kMaxExtraStrides;
  double total = 0;
  for (const Step& step : pursuit.plan) {
    const Expr& cost = agent.type().action(step.action).action->cost;
    const double extra = costs.ExtraOf(step.action);
    for (int64_t left = step.times; left > 0;) {
      const double each = cost.Number(state).value_or(0) + extra;
      const int64_t times = Stride(agent, step.action, left, state, &cost);
      left -= times;
      if (times == 0 || (left > 0 && --strides == 0)) return std::nullopt;
      total += each * static_cast<double>(times);
    }
  }
  return total;
}

}  // namespace goap::internal::inline agents
