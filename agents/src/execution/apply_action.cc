#include "agents/src/execution/apply_action.h"

#include <algorithm>
#include <cstdint>

#include "agents/src/context/agent_context.h"
#include "agents/src/context/changes.h"
#include "agents/src/context/outcomes.h"
#include "worldstate/internal/packing.h"

namespace goap::internal::inline agents {
namespace {

bool RunOutcome(AgentData& agent, const Binding& binding, const Target& target, bool offline) {
  RuntimeData& runtime = *agent.runtime;
  const Random random = agent.random;
  runtime.scratch.before = runtime.scratch.draft = agent.facts;
  AgentContext context(agent, {}, {}, target);
  context.WorkOn(runtime.scratch.draft);
  bool succeeded = false;
  if (!runtime.abandoned()) runtime.Guard([&] { succeeded = binding.outcome(context); });
  if (!succeeded) {
    agent.random = random;
    return false;
  }
  for (uint32_t i = 0; i < agent.facts.schema().fact_count(); ++i) {
    const Scalar value = ValueOf(runtime.scratch.draft, FactId{i});
    if (value != ValueOf(runtime.scratch.before, FactId{i}) &&
        (offline || !std::ranges::binary_search(agent.type().sensed, FactId{i}))) {
      SetValue(agent, FactId{i}, value);
    }
  }
  return true;
}

}  // namespace

Reason ApplyAction(AgentData& agent, ActionId action, const Target& target, bool offline,
                   const Pursuit* plan) {
  const ActionInfo& info = agent.type().action(action);
  if (info.binding.outcome) {
    return RunOutcome(agent, info.binding, target, offline) ? Reason::kSucceeded : Reason::kFailed;
  }
  const bool applied = ApplyToAgent(agent, info.effects.For(offline), {.plan = plan});
  agent.runtime->report.log.Add({info.effects.all, info.outcomes, applied});
  if (!applied) return Reason::kEffectsFailed;
  if (!info.outcomes.empty()) ApplyOutcomes(agent, info.outcomes, offline, plan);
  return Reason::kSucceeded;
}

}  // namespace goap::internal::inline agents
