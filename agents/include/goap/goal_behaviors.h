#ifndef GOAP_GOAL_BEHAVIORS_H_
#define GOAP_GOAL_BEHAVIORS_H_

#include <string>

#include "goap/behavior.h"

// The two behaviors that plan. They run only in an `Agent`: as its root, as a step, or as a child
// of either.

namespace goap {

struct ChooseGoalOptions {
  // Runs while there is no goal to take up and the agent is online. It starts again a frame after
  // it finishes.
  BehaviorPtr idle = {};
  // By how much a priority must exceed the current goal's to interrupt it. Negative counts as 0.
  double margin = 0;
};

// Pursues the most urgent goal or order that has a plan, and never finishes.
BehaviorPtr ChooseGoal(ChooseGoalOptions options = {});

// Pursues the domain's goal of that name, whatever its `when` and priority. Succeeds when it is
// met. Fails when it has no plan or its `keep_while` fails, or if there is no such goal.
BehaviorPtr ReachGoal(std::string goal);

}  // namespace goap

#endif  // GOAP_GOAL_BEHAVIORS_H_
