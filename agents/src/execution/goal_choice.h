#ifndef GOAP_AGENTS_SRC_EXECUTION_GOAL_CHOICE_H_
#define GOAP_AGENTS_SRC_EXECUTION_GOAL_CHOICE_H_

#include "agents/src/data/agent_data.h"

namespace goap::internal::inline agents {

// One decision of `ChooseGoal`. Leaves the pursuit with the most urgent goal that has a plan, or
// idle. To interrupt the current goal, another's priority must exceed its own by `margin`.
void UpdateGoalChoice(AgentData& agent, Pursuit& pursuit, double margin);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_EXECUTION_GOAL_CHOICE_H_
