#include "bindings/c/src/instance/event_queue.h"

#include <algorithm>
#include <utility>

namespace goap::c {

std::vector<Event>* EventQueue::outbox() {
  constexpr uint32_t kAll = (2U << GOAP_EVENT_NO_BODY) - 1;
  return (ignored_ & kAll) == kAll ? nullptr : &outbox_;
}

void EventQueue::Announce(AgentId agent) {
  const std::lock_guard lock(mutex_);
  announced_.push_back(agent);
}

void EventQueue::Collect(AgentEntries& agents) {
  // An agent's events mostly follow one another, so its handle is looked up once for them.
  AgentId last = AgentId::kNone;
  goap_agent handle = 0;
  for (Event& event : outbox_) {
    if (!Keeps(static_cast<uint32_t>(event.kind))) continue;
    if (std::exchange(last, event.agent) != event.agent) handle = agents.at(last).handle;
    events_.push_back(
        {.kind = static_cast<uint32_t>(event.kind),
         .reason = static_cast<uint32_t>(event.reason),
         .goal = ToC(event.goal),
         .action = ToC(event.action),
         .channel = ToC(event.channel),
         .agent = handle,
         .entity = ToC(event.entity),
         .time = event.time.count(),
         .times = event.times,
         .value = event.value,
         .payload = event.channel != InputId::kNone ? Keep(event.payload) : goap_value()});
  }
  outbox_.clear();

  std::ranges::sort(announced_);
  for (const AgentId agent : announced_) {
    for (HostStep& step : agents.at(agent).host_steps) {
      if (step.request && Keeps(GOAP_EVENT_PERFORM)) events_.push_back(*step.request);
      step.request.reset();
    }
  }
  announced_.clear();
}

goap_value EventQueue::Keep(Datum& payload) {
  if (IsPlain(payload)) return ToC(payload, waiting_.lists);
  waiting_.data.push_front(std::move(payload));
  return ToC(waiting_.data.front(), waiting_.lists);
}

Result EventQueue::Drain(goap_event* events, uint32_t capacity, uint32_t* count) {
  Result result = Fill(events_, events, capacity, count);
  if (result.ok()) {
    events_.clear();
    drained_ = std::exchange(waiting_, {});
  }
  return result;
}

}  // namespace goap::c
