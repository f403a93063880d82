#include "agents/src/context/faculties.h"

#include <cmath>
#include <utility>

#include "agents/src/context/agent_context.h"

namespace goap::internal::inline agents {
namespace {

// Calls `visit` for each faculty, unless a callback destroys the agent on the way.
template <typename Visit>
void ForEachFaculty(const AgentData& agent, Visit visit) {
  for (const FacultyInfo& info : agent.type().faculties) {
    if (agent.runtime->abandoned()) return;
    agent.runtime->Guard([&] { visit(info); });
  }
}

}  // namespace

void UpdateFaculties(AgentData& agent) {
  if (!agent.faculties) return;
  ForEachFaculty(agent, [&](const FacultyInfo& info) {
    Alarm& alarm = AlarmOf(agent, info);
    if (alarm.wake > agent.now) return;
    AgentContext context(agent, agent.now - std::exchange(alarm.updated, agent.now));
    // If it throws, it is updated again in the next frame.
    Progress progress = Progress::Running();
    agent.runtime->Guard(
        [&] { progress = info.faculty->Update(context, FacultyState(agent, info)); });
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

void NotifyEvent(AgentData& agent, const Event& event) {
  ForEachFaculty(agent, [&](const FacultyInfo& info) {
    if ((info.events & MaskOf(event.kind)) == 0 || IsSuspended(agent, info)) return;
    AgentContext context(agent);
    info.faculty->Observe(context, FacultyState(agent, info), event);
    MakeDue(agent, info);
  });
}

void NotifyTarget(AgentData& agent, ActionId action, const Target& target) {
  ForEachFaculty(agent, [&](const FacultyInfo& info) {
    AgentContext context(agent, {}, {}, target);
    info.faculty->Aim(context, FacultyState(agent, info), action);
  });
}

double FacultyCost(AgentData& agent, ActionId action) {
  double sum = 0;
  ForEachFaculty(agent, [&](const FacultyInfo& info) {
    if (!info.faculty->options().costs || IsSuspended(agent, info)) return;
    const double cost =
        info.faculty->ExtraCost(AgentContext(agent), FacultyState(agent, info), action);
    if (cost > 0 && std::isfinite(sum + cost)) sum += cost;
  });
  return sum;
}

}  // namespace goap::internal::inline agents
