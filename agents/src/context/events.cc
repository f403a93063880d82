#include "agents/src/context/events.h"

#include <cstddef>

#include "agents/src/context/faculties.h"
#include "agents/src/data/lists.h"
#include "agents/src/data/summary_changes.h"

namespace goap::internal::inline agents {

void Emit(AgentData& agent, Event event) {
  RuntimeData& runtime = *agent.runtime;
  if (runtime.abandoned()) return;
  runtime.instant.eventful = true;
  const size_t action = Index(event.action);
  if (event.kind == EventKind::kStepCompleted) {
    if (agent.completed) AddToCount(agent.completed[action], event.times);
    if (runtime.report.summary != nullptr)
      AddToCount(CountsData::Of(runtime.report.summary->completed)[action], event.times);
  } else if (event.kind == EventKind::kStepFailed && runtime.report.summary != nullptr) {
    AddToCount(CountsData::Of(runtime.report.summary->failed)[action], event.times);
    if (event.reason == Reason::kNoDuration)
      AddSorted(runtime.report.summary->untimed, event.action);
  }
  const bool reported = runtime.outbox() != nullptr;
  const bool observed = (agent.type().observed & MaskOf(event.kind)) != 0;
  if (!reported && !observed) return;
  Attribute(agent, event);
  if (reported) runtime.outbox()->push_back(event);
  if (observed) NotifyEvent(agent, event);
}

int64_t* SkippedCount(const AgentData& agent, const TimerInfo& timer) {
  Summary* summary = agent.runtime->report.summary;
  if (summary == nullptr) return nullptr;
  return &CountsData::Of(summary->skipped)[&timer - agent.type().timers.data()];
}

}  // namespace goap::internal::inline agents
