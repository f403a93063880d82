#include "agents/src/courier.h"

#include <algorithm>

#include "agents/src/changes.h"

namespace goap::internal {
namespace {

InputId InputNamed(const AgentData& agent, std::string_view name) {
  return agent.blackboard.schema().FindInput(name).value_or(InputId::kNone);
}

}  // namespace

bool AgentCourier::Send(Entity to, std::string_view channel, const Datum& payload) {
  AgentData* agent = Reach(to);
  return agent != nullptr && Post(*agent, InputNamed(*agent, channel), payload);
}

bool AgentCourier::Set(Entity of, std::string_view variable, const Datum& value) {
  AgentData* agent = Reach(of);
  return agent != nullptr && SetVariable(*agent, InputNamed(*agent, variable), value);
}

bool AgentCourier::Wake(Entity entity) {
  AgentData* agent = Reach(entity);
  if (agent != nullptr) internal::Wake(*agent);
  return agent != nullptr;
}

bool AgentCourier::Refuse(Entity entity, ActionId action) {
  AgentData* agent = Reach(entity);
  if (agent == nullptr) return false;
  bool found = false;
  ForEachPursuit(*agent, [&](Pursuit& pursuit) {
    if (!pursuit.running() || (action != ActionId::kNone && action != pursuit.action())) return;
    found = pursuit.refused = true;
    pursuit.runner.wake = agent->now;
  });
  if (found) agent->runtime->eventful = true;
  return found;
}

void Directory::Add(AgentData& agent) {
  if (agent.entity != Entity::kNone) agents_.emplace(agent.entity, &agent);
}

void Directory::Remove(const AgentData& agent) {
  const auto [first, last] = agents_.equal_range(agent.entity);
  const auto found =
      std::find_if(first, last, [&](const auto& entry) { return entry.second == &agent; });
  if (found != last) agents_.erase(found);
}

AgentData* Directory::Reach(Entity entity) {
  const auto found = agents_.lower_bound(entity);
  return found != agents_.end() && found->first == entity ? found->second : nullptr;
}

}  // namespace goap::internal
