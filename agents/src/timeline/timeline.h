#ifndef GOAP_AGENTS_SRC_TIMELINE_TIMELINE_H_
#define GOAP_AGENTS_SRC_TIMELINE_TIMELINE_H_

#include <cstddef>
#include <cstdint>
#include <span>

#include "agents/src/data/agent_data.h"

namespace goap::internal::inline agents {

// The agents that go through time together: a group's members, or one agent on its own.
class Team {
 public:
  explicit Team(AgentData& agent) : keeper_(&agent) {}
  explicit Team(GroupData& group) : keeper_(&group.commons), group_(&group) {}

  // A callback may add a member, so loops go by index.
  size_t size() const { return group_ != nullptr ? group_->members.size() : 1; }
  AgentData& operator[](size_t i) const {
    return group_ != nullptr ? *group_->members[i] : *keeper_;
  }

  bool is_group() const { return group_ != nullptr; }
  // Has the backlog, and the clock by which shared timers fire.
  AgentData& keeper() const { return *keeper_; }
  // The agent on whose facts shared timers fire.
  AgentData& first() const { return size() > 0 ? (*this)[0] : *keeper_; }

 private:
  AgentData* keeper_;
  GroupData* group_ = nullptr;
};

inline Team TeamOf(AgentData& agent) {
  return agent.group != nullptr ? Team(*agent.group) : Team(agent);
}

// `kDone` if a call of the game's may let that much more time pass.
AdvanceStatus Admit(Team team, Time time);

// As `Agent::Advance`.
AdvanceStatus Advance(Team team, Time elapsed);

// For a crowd, whose runtime is busy already. They stop with `kUnfinished` where the team has to
// wait, and can be called again to go on.
struct TurnOptions {
  bool offline = false;
  bool sense = true;
};
// Counts `left` down, after any backlog.
AdvanceStatus TakeTurn(Team team, Time& left, const TurnOptions& options);
// Counts the backlog down, and returns whether it is over. `StatusAtEnd` is then yet to be asked.
bool PassBacklog(Team team, int64_t budget);
// What has gone wrong since it was last asked, or `kDone`.
AdvanceStatus StatusAtEnd(Team team);
// Plays out an online instant in which the steps have been updated and no timer is due.
AdvanceStatus FinishInstant(Team team);

// The time until a message, a timer or anything else is due, apart from the end of a frame.
Time UntilDue(Team team);
Time UntilDue(const AgentData& agent);
// Lets time pass in which nothing is due.
void MoveClocks(Team team, Time span);

// The time from now until the timer next fires by that agent's clock. Never 0.
inline Time UntilFiring(const AgentData& clock, const TimerInfo& timer) {
  return timer.period - (clock.now - clock.timers_since) % timer.period;
}

// Adds to the summary, if there is one.
void CountSkipped(AgentData& agent, const TimerInfo& timer, int64_t firings);

// Sets `next_timer`, given that those due now have fired.
void ScheduleTimers(AgentData& agent);
// The same, unless some are due now and have yet to fire.
void RescheduleTimers(AgentData& agent);

// Stops the root behavior. It starts again with the next advance.
void StopRoot(AgentData& agent);

// Prestige. A member resets its own facts, a group's commons the shared ones, and an agent on its
// own both.
void Reset(AgentData& agent, std::span<const FactId> keep);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_TIMELINE_TIMELINE_H_
