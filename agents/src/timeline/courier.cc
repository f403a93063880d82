#include "agents/src/timeline/courier.h"

#include "agents/src/context/variables.h"
#include "agents/src/timeline/catch_up.h"

namespace goap::internal::inline agents {
namespace {

InputId InputNamed(const AgentData& agent, std::string_view name) {
  return agent.blackboard.schema().FindInput(name).value_or(InputId::kNone);
}

// False if there is no agent.
template <typename Change>
bool ChangeIfFound(AgentData* agent, Change change) {
  return agent != nullptr && FromOutside(*agent, change);
}

bool RefuseStep(AgentData& agent, ActionId action) {
  bool found = false;
  ForEachPursuit(agent, [&](Pursuit& pursuit) {
    if (!pursuit.running() || (action != ActionId::kNone && action != pursuit.action())) return;
    found = pursuit.step.refused = true;
    pursuit.step.runner.wake = agent.now;
  });
  if (found) agent.runtime->instant.eventful = true;
  return found;
}

}  // namespace

bool AgentCourier::Send(Entity to, std::string_view channel, const Datum& payload) {
  return ChangeIfFound(Reach(to), [&](AgentData& agent) {
    return QueueMessage(agent, InputNamed(agent, channel), payload);
  });
}

bool AgentCourier::Set(Entity of, std::string_view variable, const Datum& value) {
  return ChangeIfFound(Reach(of), [&](AgentData& agent) {
    return SetVariable(agent, InputNamed(agent, variable), value);
  });
}

bool AgentCourier::Wake(Entity entity) { return ChangeIfFound(Reach(entity), WakeFromOutside); }

bool AgentCourier::Refuse(Entity entity, ActionId action) {
  return ChangeIfFound(Reach(entity), [&](AgentData& agent) { return RefuseStep(agent, action); });
}

}  // namespace goap::internal::inline agents
