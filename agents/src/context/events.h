#ifndef GOAP_AGENTS_SRC_CONTEXT_EVENTS_H_
#define GOAP_AGENTS_SRC_CONTEXT_EVENTS_H_

#include <cstdint>

#include "agents/src/data/agent_data.h"
#include "goap/event.h"

namespace goap::internal::inline agents {

// Fills in who and when, and hands the event to the counts, the summary, the outbox and faculties.
void Emit(AgentData& agent, Event event);

// The summary's count of the timer's firings whose effects could not apply. Null without a summary.
int64_t* SkippedCount(const AgentData& agent, const TimerInfo& timer);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_CONTEXT_EVENTS_H_
