#include "agents/src/replay.h"

#include "worldstate/src/run.h"

namespace goap::internal {
namespace {

// Fewer repeats than this are quicker one by one.
constexpr int64_t kShortRun = 4;

}  // namespace

int64_t Stride(const AgentTypeData& type, ActionId action, int64_t limit, State& state) {
  const std::vector<Expr>& conditions = type.action(action).conditions;
  const std::vector<Effect>& effects = type.domain().planned_effects(action);
  if (!AllHold(conditions, state)) return 0;
  if (limit < kShortRun) return ApplyEffects(effects, state) ? 1 : 0;
  Run run(state, effects, limit);
  run.Watch(conditions);
  const int64_t times = run.times();
  run.Apply(times, state);
  return times;
}

bool PlanHolds(AgentData& agent, Pursuit& pursuit) {
  if (pursuit.plan().empty()) return false;
  if (pursuit.plan_verified) return true;
  const AgentTypeData& type = agent.type();
  for (const Step& step : pursuit.plan()) {
    if (agent.offline && !type.action(step.action).action->offline) return false;
  }
  State& state = agent.runtime->draft = agent.facts;
  int64_t strides = kMaxExtraStrides;
  for (const Step& step : pursuit.plan()) {
    for (int64_t left = step.times; left > 0;) {
      const int64_t times = Stride(type, step.action, left, state);
      if (times == 0) return false;
      left -= times;
      if (left > 0 && --strides == 0) return true;
    }
  }
  return pursuit.plan_verified = AllHold(pursuit.goal->goal.wants, state, pursuit.old.get());
}

}  // namespace goap::internal
