#include "agents/src/context/agent_context.h"

namespace goap::internal::inline agents {

bool AgentContext::Avoids(const Target& target) const {
  Avoidance& avoidance = agent_.runtime->instant.avoidance;
  const BackOffEntry* entry = FindBackOff(agent_, avoidance.action, target);
  if (entry == nullptr || !IsTarget(target)) return false;
  if (entry->IsSetAside(agent_.now)) return true;
  avoidance.passed_over = true;
  return !avoidance.lenient;
}

void AgentContext::Submit(const SharedWrite& write, bool wait) {
  RuntimeData& runtime = *agent_.runtime;
  const Writer writer = {agent_.entity, agent_.id, agent_.now};
  has_called_game_ = true;
  if (runtime.turn.deferred == nullptr) {
    return write.apply(write.shared, write.change, writer, *runtime.courier);
  }
  runtime.turn.deferred->Add(write, writer);
  // What an outcome writes may use up what a check looks for. So may any write offline, where one
  // turn can last for days.
  if (agent_.type().has_checks && (draft_ != nullptr || agent_.offline)) {
    wait = runtime.turn.world_stale = true;
  }
  if (!wait || runtime.turn.waiting != Waiting::kNo) return;
  runtime.turn.waiting = Waiting::kForAnswer;
  runtime.instant.eventful = true;
}

}  // namespace goap::internal::inline agents
