#include "agents/src/data/agent_data.h"

#include <functional>
#include <utility>

#include "behaviors/internal/blackboard_store.h"

namespace goap::internal::inline agents {

AgentData::AgentData(AgentType agent_type, RuntimeData& runtime_data, const AgentOptions& options,
                     Time birth)
    : type_handle(std::move(agent_type)),
      entity(options.entity),
      now(birth),
      runtime(&runtime_data),
      facts(type().domain().start()),
      blackboard(facts.schema()),
      random(SeedOf(options)),
      timers_since(birth) {
  if (type().options.count_steps) completed = std::make_unique<int64_t[]>(type().actions.size());
  root.Reserve(*type().options.root);
  root.wake = root.updated = now;
  ScheduleTimers(*this);
  if (type().dynamics) {
    MakeExtras().drive = std::make_unique<Drive>(type().domain());
    std::ranges::fill(extras->drive->fired, birth);
  }
  if (type().faculty_bytes > 0) faculties = std::make_unique<std::byte[]>(type().faculty_bytes);
  ResetFaculties(*this);
}

GroupData::GroupData(AgentType type, RuntimeData& runtime, Time birth)
    : shared_data(std::move(type), runtime, {}, birth) {
  shared_data.paused = true;
  Attach(shared_data);
}

void GroupData::SetSharedData(AgentData data) {
  shared_data = std::move(data);
  shared_data.paused = true;
  Attach(shared_data);
}

AgentData GroupData::MakeMember(const AgentOptions& options) {
  AgentData agent(shared_data.type_handle, *shared_data.runtime, options, shared_data.now);
  agent.random = Random(SeedOf(options), joined++);
  CopyShared(shared_data.facts, agent.facts);
  const AwayRules* away = agent.type().away;
  if (away != nullptr && shared_data.extras && shared_data.extras->away_left) {
    std::ignore = agent.facts.Set(away->flag, true);
  }
  CopyVariables(shared_data, agent, /*shared_only=*/true);
  return agent;
}

void GroupData::AddMember(AgentData& agent) {
  agent.member = static_cast<uint32_t>(members.size());
  Attach(agent);
  members.push_back(&agent);
  if (log.is_open()) log.AddMember();
}

void GroupData::RemoveMember(const AgentData& agent) {
  members.erase(members.begin() + agent.member);
  MarkStale(shared_data, Drive::kCourses);
  for (size_t i = agent.member; i < members.size(); ++i) --members[i]->member;
}

void GroupData::Attach(AgentData& agent) {
  agent.group = this;
  RescheduleTimers(agent);
}

BackOffEntry* FindBackOff(const AgentData& agent, ActionId action, const Target& target) {
  if (!agent.extras) return nullptr;
  for (BackOffEntry& entry : agent.extras->back_offs) {
    if (entry.action == action && entry.target == target) return &entry;
  }
  return nullptr;
}

void CopyShared(const State& from, State& to) {
  const Schema& schema = from.schema();
  for (uint32_t i = 0; i < schema.fact_count(); ++i) {
    if (schema[FactId{i}].shared) std::ignore = to.Set(FactId{i}, from.Get(FactId{i}));
  }
}

void CopyVariables(const AgentData& from, AgentData& to, bool shared_only) {
  const Schema& schema = from.blackboard.schema();
  Datum scratch;
  for (uint32_t i = 0; i < schema.input_count(); ++i) {
    if (shared_only && !IsGroupWide(schema[InputId{i}])) continue;
    BlackboardStore::Store(to.blackboard, InputId{i},
                           BlackboardStore::Borrow(from.blackboard, InputId{i}, scratch));
  }
}

void ScheduleTimers(AgentData& agent) {
  if (agent.extras) agent.extras->timer_queue.clear();
  agent.next_timer = kNever;
  for (const TimerInfo& info : agent.type().timers) {
    if (!Owns(agent, info.timer->shared) || !info.period->fixed) continue;
    agent.next_timer = std::min(agent.next_timer, agent.now + UntilFiring(agent, info));
  }
}

void TakeDueTimers(AgentData& agent, std::vector<uint32_t>& due) {
  // Up to so many, looking at each is quicker than keeping a queue.
  constexpr size_t kFewTimers = 32;
  const std::vector<TimerInfo>& timers = agent.type().timers;
  auto* queue = timers.size() > kFewTimers ? &agent.MakeExtras().timer_queue : nullptr;
  if (queue != nullptr && !queue->empty()) {
    while (queue->front().first <= agent.now) {
      std::ranges::pop_heap(*queue, std::greater());
      auto& [time, timer] = queue->back();
      due.push_back(timer);
      time += *timers[timer].period->fixed;
      std::ranges::push_heap(*queue, std::greater());
    }
    agent.next_timer = std::min(queue->front().first, kNever);
    return;
  }
  agent.next_timer = kNever;
  for (uint32_t i = 0; i < timers.size(); ++i) {
    if (!Owns(agent, timers[i].timer->shared) || !timers[i].period->fixed) continue;
    const Time wait = UntilFiring(agent, timers[i]);
    if (wait == timers[i].period->fixed) due.push_back(i);
    agent.next_timer = std::min(agent.next_timer, agent.now + wait);
    if (queue != nullptr) queue->emplace_back(agent.now + wait, i);
  }
  if (queue != nullptr) std::ranges::make_heap(*queue, std::greater());
}

void ResetFaculties(AgentData& agent) {
  for (const FacultyInfo& info : agent.type().faculties) ResetFaculty(agent, info);
}

void ResetFaculty(AgentData& agent, const FacultyInfo& info) {
  new (agent.faculties.get() + info.offset) Alarm{.updated = agent.now};
  info.faculty->Create(FacultyState(agent, info));
  MakeDue(agent, info);
}

void MakeDue(AgentData& agent, const FacultyInfo& info) {
  agent.runtime->instant.eventful = true;
  if (!IsSuspended(agent, info)) AlarmOf(agent, info).wake = agent.now;
}

std::byte* FindFacultyState(AgentData& agent, const Faculty& faculty, bool edit) {
  for (const FacultyInfo& info : agent.type().faculties) {
    if (info.faculty.get() != &faculty) continue;
    if (edit) MakeDue(agent, info);
    return FacultyBytes(agent, info);
  }
  return nullptr;
}

}  // namespace goap::internal::inline agents
