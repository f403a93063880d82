#include "agents/src/data/team.h"

#include "worldstate/internal/packing.h"

namespace goap::internal::inline agents {

void WriteFlowingFacts(Team team) {
  AgentData& owner = team.clock_owner();
  if (team.is_group()) DriveOf(owner)->flows.WriteValues(owner.now, owner.facts);
  for (size_t i = 0; i < team.size(); ++i) {
    AgentData& agent = team[i];
    if (!agent.paused) {
      DriveOf(agent)->flows.WriteValues(agent.now, agent.facts);
    } else if (team.is_group()) {
      DriveOf(owner)->flows.WriteValues(owner.now, agent.facts);
    }
    ForEachPursuit(agent, [&](Pursuit& pursuit) {
      pursuit.changed.since_goal_choice |= agent.type().dynamics->flowing;
    });
  }
}

}  // namespace goap::internal::inline agents
