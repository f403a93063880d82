#include "agents/src/context/faculties.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "agents/src/context/changes.h"
#include "agents/src/save/agent_record.h"
#include "agents/src/save/save_reader.h"
#include "base/internal/text.h"
#include "behaviors/internal/archive_records.h"

namespace goap::internal::inline agents {
namespace {

std::byte* StateBytes(const AgentData& agent, const FacultyInfo& info) {
  return agent.faculties.get() + info.offset + sizeof(Alarm);
}

RunState StateOf(const AgentData& agent, const FacultyInfo& info) {
  return RunState(StateBytes(agent, info));
}

bool Rests(const AgentData& agent, const FacultyInfo& info) {
  return agent.offline && !info.faculty->options().offline;
}

// Calls `visit` for each faculty, unless a callback destroys the agent on the way.
template <typename Visit>
void ForEachFaculty(const AgentData& agent, Visit visit) {
  for (const FacultyInfo& info : agent.type().faculties) {
    if (agent.runtime->abandoned()) return;
    agent.runtime->Guard([&] { visit(info); });
  }
}

void MakeDue(AgentData& agent, const FacultyInfo& info) {
  agent.runtime->eventful = true;
  if (!Rests(agent, info)) AlarmOf(agent, info).wake = agent.now;
}

void StartAfresh(AgentData& agent, const FacultyInfo& info) {
  new (agent.faculties.get() + info.offset) Alarm{.updated = agent.now};
  info.faculty->Create(StateOf(agent, info));
  MakeDue(agent, info);
}

}  // namespace

void CreateFaculties(AgentData& agent) {
  for (const FacultyInfo& info : agent.type().faculties) StartAfresh(agent, info);
}

void UpdateFaculties(AgentData& agent) {
  if (!agent.faculties) return;
  ForEachFaculty(agent, [&](const FacultyInfo& info) {
    Alarm& alarm = AlarmOf(agent, info);
    if (alarm.wake > agent.now) return;
    AgentContext context(agent, agent.now - std::exchange(alarm.updated, agent.now));
    // If it throws, it is updated again in the next frame.
    Progress progress = Progress::Running();
    agent.runtime->Guard([&] { progress = info.faculty->Update(context, StateOf(agent, info)); });
    alarm.Await(progress.running() ? progress : Progress(), agent.now);
  });
}

void SwitchFaculties(AgentData& agent) {
  for (const FacultyInfo& info : agent.type().faculties) {
    if (info.faculty->options().offline) continue;
    AlarmOf(agent, info).Sleep();
    MakeDue(agent, info);
  }
}

void ShowEvent(AgentData& agent, const Event& event) {
  ForEachFaculty(agent, [&](const FacultyInfo& info) {
    if ((info.events & MaskOf(event.kind)) == 0 || Rests(agent, info)) return;
    AgentContext context(agent);
    info.faculty->Observe(context, StateOf(agent, info), event);
    MakeDue(agent, info);
  });
}

void ShowTarget(AgentData& agent, ActionId action, const Target& target) {
  ForEachFaculty(agent, [&](const FacultyInfo& info) {
    AgentContext context(agent, {}, {}, target);
    info.faculty->Aim(context, StateOf(agent, info), action);
  });
}

double FacultyCost(AgentData& agent, ActionId action) {
  double sum = 0;
  ForEachFaculty(agent, [&](const FacultyInfo& info) {
    if (!info.faculty->options().costs || Rests(agent, info)) return;
    const double cost = info.faculty->ExtraCost(AgentContext(agent), StateOf(agent, info), action);
    if (cost > 0 && std::isfinite(sum + cost)) sum += cost;
  });
  return sum;
}

std::byte* FindFacultyState(AgentData& agent, const Faculty& faculty, bool edit) {
  for (const FacultyInfo& info : agent.type().faculties) {
    if (info.faculty.get() != &faculty) continue;
    if (edit) MakeDue(agent, info);
    return StateBytes(agent, info);
  }
  return nullptr;
}

Time FacultyHorizon(const AgentData& agent, bool steps) {
  const EventMask seen =
      steps ? MaskOf(EventKind::kStepStarted) | MaskOf(EventKind::kStepCompleted) : 0;
  Time horizon = kNever;
  for (const FacultyInfo& info : agent.type().faculties) {
    if (Rests(agent, info)) continue;
    const Alarm& alarm = AlarmOf(agent, info);
    horizon = std::min(horizon, alarm.watch || (info.events & seen) != 0 ? agent.now : alarm.wake);
  }
  return horizon;
}

bool FacultiesAreStill(const AgentData& agent) {
  const auto still = [&](const FacultyInfo& info) {
    return Rests(agent, info) ||
           (!info.faculty->options().costs && (info.events & ~MaskOf(EventKind::kMessage)) == 0);
  };
  return FacultyHorizon(agent, /*steps=*/true) == kNever &&
         std::ranges::all_of(agent.type().faculties, still);
}

void SaveFaculties(AgentData& agent, Archive& archive) {
  for (const FacultyInfo& info : agent.type().faculties) {
    Archive part = archive.Part("faculties").Part(info.faculty->options().name);
    PersistWake(agent, AlarmOf(agent, info), part);
    Archive state = part.Part("state");
    info.faculty->Persist(StateOf(agent, info), state);
  }
}

void ReadFaculties(AgentData& agent, Archive& archive, Restoration& restoration) {
  CreateFaculties(agent);
  if (!archive.Has("faculties", false)) return;
  Archive all = archive.Part("faculties");
  if (!archive.ok()) return;
  const auto name_of = [](const FacultyInfo& info) { return info.faculty->options().name; };
  for (const auto& [name, saved] : *ArchiveRecords::In(all)->AsMap()) {
    const FacultyInfo* info = FindEntry(agent.type().faculties, name, name_of);
    if (info == nullptr) {
      restoration.Note(RestoreNote::Kind::kRemoved, name,
                       Cat("the faculty ", Quoted(name), " no longer exists"), saved);
      continue;
    }
    Archive part = all.Part(name);
    PersistWake(agent, AlarmOf(agent, *info), part);
    if (!archive.ok()) return;
    if (Rests(agent, *info)) AlarmOf(agent, *info).Sleep();
    absl::Status status;
    Archive state = ArchiveRecords::ReportingTo(part, status).Part("state");
    info->faculty->Persist(StateOf(agent, *info), state);
    if (status.ok()) continue;
    restoration.Note(
        RestoreNote::Kind::kRestarted, name,
        Cat("the faculty ", Quoted(name), " starts afresh, because ", status.message()), saved);
    StartAfresh(agent, *info);
  }
}

}  // namespace goap::internal::inline agents
