#include "agents/src/execution/reset.h"

#include <algorithm>
#include <cstdint>

#include "agents/src/context/agent_context.h"
#include "agents/src/context/changes.h"
#include "agents/src/context/variables.h"
#include "agents/src/execution/back_off.h"
#include "agents/src/execution/goals.h"
#include "agents/src/execution/promises.h"

namespace goap::internal::inline agents {

void StopRoot(AgentData& agent) {
  Runner& root = agent.root;
  agent.stalled = false;
  DropSearch(agent);
  AgentContext context(agent);
  root.lifecycle.Stop(*agent.type().options.root, context, root.memory(), Reason::kCanceled);
  root.Await(Progress::RunningUntil(agent.now), agent.now);
  if (!agent.type().objects) return;
  ReturnUnusedShares(agent);
  agent.type().objects->Release(agent.entity, ObjectWorld::Reserved::kKept);
}

void Reset(AgentData& agent, std::span<const FactId> keep) {
  StopRoot(agent);
  if (agent.runtime->abandoned()) return;
  const Schema& schema = agent.facts.schema();
  const FactId away = agent.type().domain().away().flag.id();
  for (uint32_t i = 0; i < schema.fact_count(); ++i) {
    const FactId fact{i};
    if (fact != away && Owns(agent, schema[fact].shared) &&
        std::ranges::find(keep, fact) == keep.end()) {
      SetFact(agent, fact, schema[fact].start);
    }
  }
  ResetVariables(agent);
  if (agent.extras) {
    agent.extras->back_offs.clear();
    agent.extras->planless.clear();
    agent.extras->loops = {};
  }
  ResetFaculties(agent);
  agent.gait = {};
  agent.timers_since = agent.now;
  if (Drive* drive = DriveOf(agent)) std::ranges::fill(drive->fired, agent.now);
  MarkStale(agent, Drive::kCourses);
  ScheduleTimers(agent);
  ScheduleRetry(agent);
}

}  // namespace goap::internal::inline agents
