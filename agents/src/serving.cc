#include "agents/src/serving.h"

#include <utility>
#include <vector>

#include "planner/src/misuse.h"

namespace goap::internal {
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
  CallWatching(work, [&] {
    runtime.busy = true;  // For good, since the work was left half done.
    EndCall(runtime);
  });
  EndCall(runtime);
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

}  // namespace goap::internal
