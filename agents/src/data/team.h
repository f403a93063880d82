#ifndef GOAP_AGENTS_SRC_DATA_TEAM_H_
#define GOAP_AGENTS_SRC_DATA_TEAM_H_

#include <algorithm>
#include <cstddef>

#include "agents/src/data/agent_data.h"

namespace goap::internal::inline agents {

// The agents that go through time together: a group's members, or one agent on its own.
class Team {
 public:
  explicit Team(AgentData& agent) : clock_owner_(&agent) {}
  explicit Team(GroupData& group) : clock_owner_(&group.shared_data), group_(&group) {}

  // A callback may add a member, so loops go by index.
  size_t size() const { return group_ != nullptr ? group_->members.size() : 1; }
  AgentData& operator[](size_t i) const {
    return group_ != nullptr ? *group_->members[i] : *clock_owner_;
  }

  bool is_group() const { return group_ != nullptr; }
  // As `ClockOwnerOf`.
  AgentData& clock_owner() const { return *clock_owner_; }
  // The agent on whose facts shared timers fire.
  AgentData& first() const { return size() > 0 ? (*this)[0] : *clock_owner_; }

 private:
  AgentData* clock_owner_;
  GroupData* group_ = nullptr;
};

inline Team TeamOf(AgentData& agent) {
  return agent.group != nullptr ? Team(*agent.group) : Team(agent);
}

// The next moment at which something is due, on the agent's clock.
inline Time NextDue(const AgentData& agent) {
  if (agent.stalled) return std::min(agent.next_timer, agent.extras->stalled_until);
  Time due = std::min(agent.next_timer, agent.next_retry);
  ForEachAlarm(agent, [&](const Alarm& alarm) { due = std::min(due, alarm.wake); });
  return due;
}

inline Time UntilDriveEvent(const AgentData& agent) {
  const Drive* drive = DriveOf(agent);
  if (drive == nullptr) return kNever;
  return drive->stale != Drive::kNothing ? Time::zero()
                                         : std::max(drive->next_event - agent.now, Time());
}

// Whether the team has come back from time away, and has yet to play since.
inline bool HasReturned(const AgentData& clock_owner) {
  return clock_owner.extras && clock_owner.extras->away_left && !clock_owner.catching_up;
}

// The time until a message, a timer or anything else is due, apart from the end of a frame.
inline Time UntilDue(const AgentData& agent) {
  if (agent.resumes_at != Stage::kNone || (HasMail(agent) && !agent.stalled)) return Time::zero();
  return std::min(std::max(NextDue(agent) - agent.now, Time()), UntilDriveEvent(agent));
}

inline Time UntilDue(Team team) {
  const AgentData& clock_owner = team.clock_owner();
  if (HasReturned(clock_owner)) return Time::zero();
  Time span = kNever;
  if (team.is_group()) {
    span = std::min(clock_owner.next_timer - clock_owner.now, UntilDriveEvent(clock_owner));
  }
  for (size_t i = 0; i < team.size(); ++i) {
    if (!team[i].paused) span = std::min(span, UntilDue(team[i]));
  }
  return span;
}

// Gives the flowing facts their present values. That counts as no change.
void WriteFlowingFacts(Team team);

// Lets time pass in which nothing is due.
inline void MoveClocks(Team team, Time span) {
  if (team.is_group()) team.clock_owner().now += span;
  for (size_t i = 0; i < team.size(); ++i) {
    if (!team[i].paused) team[i].now += span;
  }
  if (DriveOf(team.clock_owner()) != nullptr && span > Time::zero()) WriteFlowingFacts(team);
}

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_DATA_TEAM_H_
