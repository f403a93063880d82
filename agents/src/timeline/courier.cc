#include "agents/src/timeline/courier.h"

#include <algorithm>

#include "agents/src/context/changes.h"
#include "agents/src/timeline/catch_up.h"

namespace goap::internal::inline agents {
namespace {

InputId InputNamed(const AgentData& agent, std::string_view name) {
  return agent.blackboard.schema().FindInput(name).value_or(InputId::kNone);
}

bool RefuseStep(AgentData& agent, ActionId action) {
  bool found = false;
  ForEachPursuit(agent, [&](Pursuit& pursuit) {
    if (!pursuit.running() || (action != ActionId::kNone && action != pursuit.action())) return;
    found = pursuit.refused = true;
    pursuit.runner.wake = agent.now;
  });
  if (found) agent.runtime->eventful = true;
  return found;
}

}  // namespace

bool AgentCourier::Send(Entity to, std::string_view channel, const Datum& payload) {
  AgentData* agent = Reach(to);
  return agent != nullptr && FromOutside(*agent, [&](AgentData& reached) {
           return Post(reached, InputNamed(reached, channel), payload);
         });
}

bool AgentCourier::Set(Entity of, std::string_view variable, const Datum& value) {
  AgentData* agent = Reach(of);
  return agent != nullptr && FromOutside(*agent, [&](AgentData& reached) {
           return SetVariable(reached, InputNamed(reached, variable), value);
         });
}

bool AgentCourier::Wake(Entity entity) {
  AgentData* agent = Reach(entity);
  return agent != nullptr && FromOutside(*agent, [](AgentData& reached) {
           internal::Wake(reached);
           return true;
         });
}

bool AgentCourier::Refuse(Entity entity, ActionId action) {
  AgentData* agent = Reach(entity);
  return agent != nullptr &&
         FromOutside(*agent, [&](AgentData& reached) { return RefuseStep(reached, action); });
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

}  // namespace goap::internal::inline agents
