#include "agents/src/context/api_call.h"

#include <exception>
#include <utility>
#include <vector>

namespace goap::internal::inline agents {
namespace {

// Lets the call under way run out without a further callback.
void Abandon(RuntimeData& runtime, std::shared_ptr<void> remains) {
  runtime.waiting = Waiting::kAbandoned;
  runtime.remains.push_back(std::move(remains));
}

void EndCall(RuntimeData& runtime) {
  runtime.in_call = false;
  runtime.served = nullptr;
  if (runtime.remains.empty()) return;
  runtime.waiting = Waiting::kNo;
  // In the order in which the game destroyed them, so the runtime itself is the last.
  for (std::shared_ptr<void>& remains : std::exchange(runtime.remains, {})) remains.reset();
}

}  // namespace

void Serve(RuntimeData& runtime, const AgentData* agent, absl::FunctionRef<void()> work) {
  if (runtime.in_call) return work();
  runtime.in_call = true;
  runtime.served = agent;
  runtime.Guard(work);
  const std::exception_ptr thrown = std::exchange(runtime.thrown, nullptr);
  EndCall(runtime);
  if (thrown) std::rethrow_exception(thrown);
}

void Dispose(std::unique_ptr<AgentData> agent) {
  RuntimeData& runtime = *agent->runtime;
  runtime.directory.Remove(*agent);
  if (runtime.served == agent.get()) Abandon(runtime, std::move(agent));
}

void Dispose(std::unique_ptr<GroupData> group) {
  if (group == nullptr) return;
  RuntimeData& runtime = *group->commons.runtime;
  if (runtime.served == nullptr || runtime.served->group != group.get()) return;
  for (const AgentData* member : group->members) runtime.directory.Remove(*member);
  Abandon(runtime, std::move(group));
}

void Dispose(std::unique_ptr<RuntimeData> runtime) {
  if (runtime == nullptr || !runtime->in_call) return;
  RuntimeData& data = *runtime;
  Abandon(data, std::move(runtime));
}

}  // namespace goap::internal::inline agents
