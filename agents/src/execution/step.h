#ifndef GOAP_AGENTS_SRC_EXECUTION_STEP_H_
#define GOAP_AGENTS_SRC_EXECUTION_STEP_H_

#include "agents/src/context/agent_context.h"

// The life of one step of a plan, from its check to its effects, and of the idle behavior that
// stands in for one.

namespace goap::internal::inline agents {

// Why a step of the action would fail before it called any of the game's code; or `kNone`.
Reason WhyItCannotStart(const AgentData& agent, ActionId action);

// Starts the first step of the plan, whose needs must hold. It may fail at once.
void StartStep(AgentData& agent, Pursuit& pursuit);
// The same for one that has its `duration`, and has `spent` some of it.
void ResumeStep(AgentData& agent, Pursuit& pursuit);
// `behavior` may be null.
void StartIdling(AgentData& agent, Pursuit& pursuit, const Behavior* behavior);

inline AgentContext ContextOf(AgentData& agent, const Pursuit& pursuit) {
  return AgentContext(agent, agent.now - pursuit.step.runner.updated, pursuit.step.Remaining(),
                      pursuit.step.target);
}

// Acts on what the update of the step's behavior, or of the idle one, has returned. The behavior
// must be stopped if it has finished.
void ActOn(AgentData& agent, Pursuit& pursuit, Progress progress);

// Continues what is due. A step that ends applies its effects; one that fails takes the plan with
// it.
void UpdateStep(AgentData& agent, Pursuit& pursuit);

// Interrupts the running step if its `keep_while` fails, or if it is still on its way and its needs
// fail or its effects have come about.
void ReviewStep(AgentData& agent, Pursuit& pursuit);

// Tells the faculties that the pursuit lets go of its target, if it has one.
void DropTarget(AgentData& agent, Pursuit& pursuit);

// Cuts short whatever is running.
void StopStep(AgentData& agent, Pursuit& pursuit, Reason reason);

// Hands what is running over to the rules of the mode that the agent has just entered.
void SwitchStep(AgentData& agent, Pursuit& pursuit);

// Makes the step one that takes what is left of its duration, counted from `began`.
void TimeStep(AgentData& agent, Pursuit& pursuit, Time began);

// Whether no other goal may interrupt the running step.
inline bool IsCommitted(const AgentData& agent, const Pursuit& pursuit) {
  return pursuit.step.phase > Phase::kMoving &&
         agent.type().action(pursuit.action()).action->committed;
}

// How long the running step, or the wait, has been at work.
Time Worked(const AgentData& agent, const Pursuit& pursuit);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_EXECUTION_STEP_H_
