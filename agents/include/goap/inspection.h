#ifndef GOAP_INSPECTION_H_
#define GOAP_INSPECTION_H_

#include <cstdint>
#include <string>
#include <vector>

#include "goap/agent.h"
#include "goap/explain.h"

namespace goap {

// What a debugger shows of an agent, beyond what the agent's own accessors give.
struct Inspection {
  // As its events have them.
  Entity entity = Entity::kNone;
  uint32_t member = 0;
  // The domain's goals and then the standing orders. Nothing is searched for, so a goal is
  // `kNoPlan` or `kLimitReached` only if the agent has found it so.
  std::vector<GoalVerdict> goals = {};
  // The nodes of trees and machines that are running, each after its parent. A path is the name of
  // the tree and then the place of each child, counted from 1: "sentry", "sentry/2", "sentry/2/1".
  // A machine's has its state and the state's part: "monster/hunt", "monster/hunt/update/1".
  // The name of one that was compiled without a library is empty.
  std::vector<std::string> running = {};
};

// Changes nothing, and calls no callback. It allocates, so it is for tools and debug views. In a
// callback it lists no running nodes.
Inspection Inspect(const Agent& agent);

// Answers "why is it doing that, or nothing?" in lines of text: where each goal and order stands,
// and why there is no plan for those that the agent found to have none. It searches for the causes,
// but otherwise is as `Inspect`.
std::string ExplainAgent(const Agent& agent);

}  // namespace goap

#endif  // GOAP_INSPECTION_H_
