#ifndef GOAP_AGENTS_SRC_CONTEXT_API_CALL_H_
#define GOAP_AGENTS_SRC_CONTEXT_API_CALL_H_

#include <memory>
#include <type_traits>

#include "absl/functional/function_ref.h"
#include "agents/src/data/agent_data.h"

// Keeps what a call of the game's is working on alive until that call returns, whatever the game's
// callbacks destroy meanwhile.

namespace goap::internal::inline agents {

// Does the work of a call that may run callbacks. `agent` is the one that it is about, or a group's
// `shared_data`; null for a crowd. The work must not use the game's own objects after a callback,
// since they may have been moved or destroyed. The first exception that a callback threw is thrown
// again at the end.
void RunApiCall(RuntimeData& runtime, const AgentData* agent, absl::FunctionRef<void()> work);

// The same for one agent or group, and work that has a result.
template <typename Work>
auto RunApiCall(AgentData& agent, Work work) {
  auto result = std::invoke_result_t<Work, AgentData&>();
  RunApiCall(*agent.runtime, &agent, [&] { result = work(agent); });
  return result;
}

// Each frees the data, or else has it freed when the call that is using it returns.
void Dispose(std::unique_ptr<AgentData> agent);
void Dispose(std::unique_ptr<GroupData> group);
void Dispose(std::unique_ptr<RuntimeData> runtime);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_CONTEXT_API_CALL_H_
