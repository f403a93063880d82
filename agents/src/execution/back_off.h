#ifndef GOAP_AGENTS_SRC_EXECUTION_BACK_OFF_H_
#define GOAP_AGENTS_SRC_EXECUTION_BACK_OFF_H_

#include <cstdint>

#include "agents/src/data/agent_data.h"

// Exponential back-off: actions and targets that keep failing are left out of plans for a while.
// Their retries are also held back, so that they do not cost a running step its progress again and
// again.

namespace goap::internal::inline agents {

// How far a step had got when it failed.
enum class Attempt : uint8_t {
  kForeseen,  // It was known to fail, so nothing was interrupted for it.
  kAtOnce,    // No time had passed.
  kUnderWay,
};

// Without a target, it is about the action as a whole.
bool IsSetAside(const AgentData& agent, ActionId action, const Target& target = {});

// Notes a failure. If the way to `target` was blocked, it is that which is set aside.
void BackOffFrom(AgentData& agent, ActionId action, const Target& target, Reason reason,
                 Attempt attempt);
// Leaves the action out at once, and for at least that long.
void SetAside(AgentData& agent, ActionId action, Time least, Reason reason);
// Forgets the action's failures, after a success.
void ClearBackOff(AgentData& agent, ActionId action, const Target& target);

// Call it as a step starts its work. Actions that keep failing then stay out of plans until the
// step is over, or has had its `patience`.
void HoldBackRetries(AgentData& agent, const Pursuit& pursuit);
// Call it before another goal interrupts a step that has `worked` so long. Later steps get twice
// that time before a retry.
void LengthenPatience(AgentData& agent, Time worked);
// Call it as the step ends.
void ReleaseRetries(AgentData& agent);
// Whether those would change anything for timed steps that start before `next_retry`.
bool HoldsBackRetries(const AgentData& agent);

// When a check that fails now is due again.
inline Time RetryTime(const AgentData& agent) {
  return std::min(agent.now + agent.type().options.check_retry, kNever);
}

// Sets `next_retry` from the back-offs and the goals without a plan.
void ScheduleRetry(AgentData& agent);
// Whether an action or a check is due to be tried again. The end of a goal's back-off is not that,
// since it gives no search anything new.
bool IsRetryDue(const AgentData& agent);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_EXECUTION_BACK_OFF_H_
