#ifndef GOAP_AGENTS_SRC_EXECUTION_CHECKS_H_
#define GOAP_AGENTS_SRC_EXECUTION_CHECKS_H_

#include <limits>
#include <variant>

#include "agents/src/data/agent_data.h"
#include "behaviors/internal/data.h"

// Procedural preconditions: what the game says about an action, by its callback or by `SetCheck`.

namespace goap::internal::inline agents {

inline constexpr double kLeftOut = std::numeric_limits<double>::infinity();

// An extra cost that is infinite or NaN rules the action out, as in a request. So does a target
// that is nowhere.
inline bool Passes(const Check& check) {
  const auto* point = std::get_if<glm::vec3>(&check.target);
  return check.available && check.extra_cost + check.travel_cost < kLeftOut &&
         (point == nullptr || IsFinite(*point));
}

// Whether `RunCheck` would call the game, so that its result can change at any time.
inline bool AsksCallback(const AgentData& agent, ActionId action) {
  const ActionInfo& info = agent.type().action(action);
  return (info.binding.check || info.has_object()) && info.InWorld(agent.offline) &&
         info.Usable(agent.offline);
}

// Fails too for an action that cannot be used in the agent's mode, and for a target that is set
// aside. `held` is the target that the step has already.
Check RunCheck(AgentData& agent, ActionId action, const Target& held = {});

// What its check adds to the action's cost in a plan, or `kLeftOut` if it fails or is backing off.
double SurchargeOf(AgentData& agent, ActionId action, Check* result = nullptr);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_EXECUTION_CHECKS_H_
