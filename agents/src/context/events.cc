#include "agents/src/context/events.h"

#include <cstddef>
#include <span>

#include "agents/src/context/faculties.h"
#include "agents/src/data/lists.h"
#include "agents/src/data/summary_changes.h"

namespace goap::internal::inline agents {
namespace {

// For an event that a condition has caused by no longer holding.
BrokenCondition FindBroken(const AgentData& agent, const Event& event) {
  using enum BrokenCondition::List;
  const Domain& domain = agent.type().domain();
  const auto among = [&](std::span<const Expr> conditions, BrokenCondition broken) {
    for (; broken.index < conditions.size(); ++broken.index) {
      const Expr& condition = conditions[broken.index];
      const State* old = agent.pursuit.old.get();
      if (old == nullptr && !condition.OldReads().empty()) continue;
      if (!AllHold({&condition, 1}, agent.facts, old)) return broken;
    }
    return BrokenCondition();
  };
  const bool is_kept = event.reason == Reason::kKeepWhile;
  BrokenCondition broken;
  if (event.action != ActionId::kNone) {
    const Action& action = domain.action(event.action);
    broken = among(is_kept ? action.keep_while : action.needs,
                   {is_kept ? kKeepWhile : kNeeds, 0, event.action});
  }
  if (broken.list != kNone || !is_kept || IsOrder(event.goal)) return broken;
  return among(domain.goal(event.goal).keep_while, {kKeepWhile});
}

}  // namespace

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
  if (event.reason == Reason::kKeepWhile || event.reason == Reason::kNeedsUnmet) {
    event.broken = FindBroken(agent, event);
  }
  if (reported) runtime.outbox()->push_back(event);
  if (observed) NotifyEvent(agent, event);
}

int64_t* SkippedCount(const AgentData& agent, const TimerInfo& timer) {
  Summary* summary = agent.runtime->report.summary;
  if (summary == nullptr) return nullptr;
  return &CountsData::Of(summary->skipped)[&timer - agent.type().timers.data()];
}

}  // namespace goap::internal::inline agents
