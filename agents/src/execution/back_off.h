#ifndef GOAP_AGENTS_SRC_EXECUTION_BACK_OFF_H_
#define GOAP_AGENTS_SRC_EXECUTION_BACK_OFF_H_

#include <cstdint>

#include "agents/src/data/agent_data.h"

// Actions and targets that keep failing are left out of plans for a while. Nor do the tries that
// follow cost a running step its progress again and again.

namespace goap::internal::inline agents {

// How far a step had got when it failed.
enum class Attempt : uint8_t {
  kForeseen,  // It was known to fail, so nothing was interrupted for it.
  kAtOnce,    // No time had passed.
  kUnderWay,
};

// Without a target, it is about the action as a whole.
bool IsSetAside(const AgentData& agent, ActionId action, const Target& target = {});
// As `Context::Avoids`.
bool Avoids(const AgentData& agent, const Target& target);

// Notes a failure. If the way to `target` was blocked, it is that which is set aside.
void BackOffFrom(AgentData& agent, ActionId action, const Target& target, Reason reason,
                 Attempt attempt);
// Leaves the action out at once, and for at least that long.
void SetAside(AgentData& agent, ActionId action, Time least, Reason reason);
// After a success.
void Forgive(AgentData& agent, ActionId action, const Target& target);

// Call these as a step gets to work, as a challenger is about to interrupt it after `worked`, and
// as it is over.
void HoldBackRetries(AgentData& agent, const Pursuit& pursuit);
void LengthenPatience(AgentData& agent, Time worked);
void ReleaseRetries(AgentData& agent);
// Whether they would do anything for timed steps that start before `next_retry`.
bool HoldsBackRetries(const AgentData& agent);

// Sets `next_retry` from the back-offs and the goals whose checks failed.
void ScheduleRetry(AgentData& agent);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_EXECUTION_BACK_OFF_H_
