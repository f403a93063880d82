#include "agents/src/execution/checks.h"

#include <algorithm>
#include <utility>

#include "agents/src/context/agent_context.h"
#include "agents/src/data/lists.h"
#include "agents/src/execution/back_off.h"

namespace goap::internal::inline agents {
namespace {

// A target that was blocked is tried again only if there is no other.
Check AskCallback(AgentData& agent, ActionId action, const Target& held) {
  RuntimeData& runtime = *agent.runtime;
  const auto ask = [&](bool lenient) {
    runtime.instant.avoidance = {action, lenient};
    Check check = {.available = false};
    if (runtime.abandoned()) return check;
    runtime.Guard([&] {
      check = agent.type().action(action).binding.check(AgentContext(agent, {}, {}, held));
    });
    return check;
  };
  Check check = ask(/*lenient=*/false);
  if (!Passes(check) && runtime.instant.avoidance.passed_over) check = ask(/*lenient=*/true);
  runtime.instant.avoidance = {};
  return check;
}

Check GivenCheck(const AgentData& agent, ActionId action) {
  if (!agent.extras) return {};
  const auto* given = FindEntry(agent.extras->checks, action, &std::pair<ActionId, Check>::first);
  return given != nullptr ? given->second : Check();
}

}  // namespace

Check RunCheck(AgentData& agent, ActionId action, const Target& held) {
  const ActionInfo& info = agent.type().action(action);
  if (agent.runtime->abandoned() || !info.Usable(agent.offline)) return {.available = false};
  if (!info.InWorld(agent.offline)) return {};
  Check check = info.binding.check ? AskCallback(agent, action, held) : GivenCheck(agent, action);
  if (info.has_object()) check.target = held;
  if (IsTarget(check.target) && IsSetAside(agent, action, check.target)) check.available = false;
  return check;
}

double SurchargeOf(AgentData& agent, ActionId action, Check* result) {
  if (IsSetAside(agent, action)) return kLeftOut;
  const Check check = RunCheck(agent, action);
  if (agent.extras) std::erase(agent.extras->refusing, action);
  if (result != nullptr) *result = check;
  if (Passes(check)) return std::max(check.extra_cost + check.travel_cost, 0.0);
  agent.MakeExtras().refusing.push_back(action);
  return kLeftOut;
}

}  // namespace goap::internal::inline agents
