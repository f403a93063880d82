#include "agents/src/context/api_call.h"

#include <algorithm>
#include <exception>
#include <map>
#include <utility>

namespace goap::internal::inline agents {
namespace {

// Keeps the data alive until the call under way returns, and has that make no further callback.
void Abandon(RuntimeData& runtime, std::shared_ptr<void> data) {
  runtime.turn.waiting = Waiting::kAbandoned;
  runtime.call.destroyed.push_back(std::move(data));
}

void Unlist(const AgentData& agent) {
  std::multimap<Entity, AgentData*>& agents = agent.runtime->by_entity;
  const auto [first, last] = agents.equal_range(agent.entity);
  const auto found =
      std::find_if(first, last, [&](const auto& entry) { return entry.second == &agent; });
  if (found != last) agents.erase(found);
}

void EndCall(RuntimeData& runtime) {
  runtime.call.open = false;
  runtime.call.subject = nullptr;
  if (runtime.call.destroyed.empty()) return;
  runtime.turn.waiting = Waiting::kNo;
  // In the order in which the game destroyed them, so the runtime itself is the last.
  for (std::shared_ptr<void>& data : std::exchange(runtime.call.destroyed, {})) data.reset();
}

}  // namespace

void RunApiCall(RuntimeData& runtime, const AgentData* agent, absl::FunctionRef<void()> work) {
  if (runtime.call.open) return work();
  runtime.call.open = true;
  runtime.call.subject = agent;
  runtime.Guard(work);
  const std::exception_ptr thrown = std::exchange(runtime.call.thrown, nullptr);
  EndCall(runtime);
  if (thrown) std::rethrow_exception(thrown);
}

void Dispose(std::unique_ptr<AgentData> agent) {
  RuntimeData& runtime = *agent->runtime;
  Unlist(*agent);
  if (agent->type().objects && !runtime.by_entity.contains(agent->entity)) {
    agent->type().objects->Release(agent->entity, ObjectWorld::Reserved::kAll);
  }
  if (runtime.call.subject == agent.get()) Abandon(runtime, std::move(agent));
}

void Dispose(std::unique_ptr<GroupData> group) {
  if (group == nullptr) return;
  RuntimeData& runtime = *group->shared_data.runtime;
  if (runtime.call.subject == nullptr || runtime.call.subject->group != group.get()) return;
  for (const AgentData* member : group->members) Unlist(*member);
  Abandon(runtime, std::move(group));
}

void Dispose(std::unique_ptr<RuntimeData> runtime) {
  if (runtime == nullptr || !runtime->call.open) return;
  RuntimeData& kept = *runtime;
  Abandon(kept, std::move(runtime));
}

}  // namespace goap::internal::inline agents
