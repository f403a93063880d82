#ifndef GOAP_AGENTS_SRC_STEP_H_
#define GOAP_AGENTS_SRC_STEP_H_

#include <limits>
#include <variant>

#include "agents/src/agent_data.h"
#include "agents/src/changes.h"
#include "behaviors/src/data.h"

// The life of one step of a plan, from its check to its effects, and of the idle behavior that
// stands in for one.

namespace goap::internal {

// The action's callback, or what the game has set. Offline, every action that is allowed passes.
Check RunCheck(AgentData& agent, ActionId action);

// An extra cost that is infinite or NaN rules the action out, as in a request. So does a target
// that is nowhere.
inline bool Passes(const Check& check) {
  const auto* point = std::get_if<glm::vec3>(&check.target);
  return check.available && check.extra_cost < std::numeric_limits<double>::infinity() &&
         (point == nullptr || IsFinite(*point));
}

// Starts the first step of the plan, whose needs must hold. It may fail at once.
void StartStep(AgentData& agent, Pursuit& pursuit);
// `behavior` may be null.
void StartIdling(AgentData& agent, Pursuit& pursuit, const Behavior* behavior);

inline AgentContext ContextOf(AgentData& agent, const Pursuit& pursuit) {
  return AgentContext(agent, agent.now - pursuit.runner.updated, pursuit.Remaining(),
                      pursuit.target);
}

// Acts on what the update of the step's behavior, or of the idle one, has returned.
void ActOn(AgentData& agent, Pursuit& pursuit, Progress progress);

// Continues what is due. A step that ends lands its effects; one that fails takes the plan with it.
void UpdateStep(AgentData& agent, Pursuit& pursuit);

// Tells the faculties that the pursuit lets go of its target, if it has one.
void DropTarget(AgentData& agent, Pursuit& pursuit);

// Cuts short whatever is running.
void StopStep(AgentData& agent, Pursuit& pursuit, Reason reason);

// Hands what is running over to the rules of the mode that the agent has just entered.
void SwitchStep(AgentData& agent, Pursuit& pursuit);

// Makes the step one that takes what is left of its duration, counted from `began`.
void TimeStep(AgentData& agent, Pursuit& pursuit, Time began);

// How long the running step has been at work.
Time Worked(const AgentData& agent, const Pursuit& pursuit);

// Sets `next_retry` from the back-offs and the goals whose checks failed.
void ScheduleRetry(AgentData& agent);

}  // namespace goap::internal

#endif  // GOAP_AGENTS_SRC_STEP_H_
