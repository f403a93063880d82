#include "agents/src/context/drive.h"

#include <algorithm>

#include "absl/container/inlined_vector.h"
#include "actions/internal/turns.h"
#include "agents/src/context/changes.h"
#include "behaviors/internal/blackboard_store.h"

namespace goap::internal::inline agents {
namespace {

Flows::Party PartyOf(const AgentData& agent) {
  return {&DriveOf(agent)->flows, &agent.facts, agent.now};
}

// The flow as it is by a clock that is `lag` behind.
Flow ByLaggingClock(Flow flow, Time lag) {
  flow.course.since -= lag;
  if (flow.course.until != kNever) flow.course.until -= lag;
  return flow;
}

void UpdateGroupsCourses(Team team) {
  AgentData& owner = team.clock_owner();
  const Flows::Party shared = PartyOf(owner);
  absl::InlinedVector<Flows::Party, 16> members;
  for (size_t i = 0; i < team.size(); ++i) {
    if (!team[i].paused) members.push_back(PartyOf(team[i]));
  }
  const std::vector<Rate>& rates = owner.type().rates().all;
  for (size_t place = 0; place < rates.size(); ++place) {
    if (!rates[place].shared) {
      for (const Flows::Party& member : members) Flows::Update(place, member, {&member, 1});
      continue;
    }
    Flows::Update(
        place, shared,
        rates[place].per_member ? std::span<const Flows::Party>(members) : std::span(&shared, 1));
    for (const Flows::Party& member : members) {
      member.flows->all()[place] =
          ByLaggingClock(shared.flows->all()[place], owner.now - member.now);
    }
  }
}

Outlook OutlookOf(const AgentData& agent) {
  return {.state = agent.facts,
          .flows = DriveOf(agent)->flows,
          .now = agent.now,
          .inputs = BlackboardStore::Words(agent.blackboard)};
}

// Finds the first turn of the conditions that it is shown.
class TurnFinder {
 public:
  explicit TurnFinder(const AgentData& agent)
      : agent_(agent), outlook_(OutlookOf(agent)), last_(outlook_.flows.End()) {
    outlook_.operations = &operations_;
  }

  Time Find() {
    const Dynamics& dynamics = *agent_.type().dynamics;
    Watch(dynamics.conditions, nullptr);
    for (const std::unique_ptr<GoalInfo>& order : agent_.extras->orders) {
      if (order->over) continue;
      Watch(order->goal.when, nullptr);
      if (!order->old_reads.empty()) continue;
      Watch(order->goal.keep_while, nullptr);
      Watch(order->goal.wants, nullptr);
    }
    ForEachPursuit(agent_, [&](const Pursuit& pursuit) {
      if (pursuit.goal != nullptr) WatchGoal(pursuit);
    });
    agent_.runtime->turn.work += operations_ / kOperationsPerUnit;
    return turn_;
  }

 private:
  void Watch(std::span<const Expr> conditions, const State* old) {
    outlook_.old = old;
    for (const Expr& condition : conditions) {
      if (!agent_.type().rates().ReadsFlow(condition)) continue;
      turn_ = std::min(turn_, NextTurn(condition, outlook_, std::min(last_, turn_)));
    }
  }

  void WatchGoal(const Pursuit& pursuit) {
    const GoalInfo& current = *pursuit.goal;
    if (!current.old_reads.empty()) {
      Watch(current.goal.keep_while, pursuit.old.get());
      Watch(current.goal.wants, pursuit.old.get());
    }
    if (pursuit.owner->choice() == nullptr) return;
    const Rates& rates = agent_.type().rates();
    for (size_t i = 0; i < GoalCount(agent_); ++i) {
      const GoalInfo& other = GoalAt(agent_, i);
      if (&other == &current || IsOver(agent_, other) ||
          !(rates.ReadsFlow(other.goal.priority) || rates.ReadsFlow(current.goal.priority))) {
        continue;
      }
      // In reals, as the chooser compares them.
      const Expr beats =
          other.goal.priority * 1.0 > current.goal.priority * 1.0 + DriveOf(agent_)->margin;
      if (beats.error().empty()) Watch({&beats, 1}, nullptr);
    }
  }

  const AgentData& agent_;
  int64_t operations_ = 0;
  Outlook outlook_;
  Time last_;
  Time turn_ = kNever;
};

// For an agent whose courses are up to date.
void FindNextEvent(AgentData& agent, bool decides) {
  Drive& drive = *DriveOf(agent);
  const bool restarted = std::ranges::any_of(drive.flows.all(), &Flow::restarted);
  if (restarted || drive.stale == Drive::kTurns) {
    ++drive.searches;
    drive.next_turn = decides ? TurnFinder(agent).Find() : kNever;
  }
  // Another member may have changed a rate by which a wait was timed.
  if (restarted) {
    ForEachPursuit(agent, [&](Pursuit& pursuit) {
      if (pursuit.step.phase != Phase::kWaiting || agent.group == nullptr) return;
      pursuit.changed.since_plan_check = kAllFacts;
      MarkChanged(agent);
    });
  }
  drive.stale = Drive::kNothing;
  drive.next_event = std::min(drive.next_turn, drive.flows.End());
  for (const uint32_t timer : agent.type().dynamics->variable_timers) {
    if (!Owns(agent, agent.type().timers[timer].timer->shared)) continue;
    drive.next_event = std::min(drive.next_event, NextVariableFiring(agent, timer));
  }
}

bool IsDue(const AgentData& agent, uint32_t timer) {
  const TimerInfo& info = agent.type().timers[timer];
  return Owns(agent, info.timer->shared) &&
         agent.now - DriveOf(agent)->fired[timer] >= info.period->In(agent.facts);
}

}  // namespace

void UpdateDrives(Team team) {
  AgentData& owner = team.clock_owner();
  bool due = UntilDriveEvent(owner) == Time::zero();
  for (size_t i = 0; i < team.size(); ++i) {
    due = due || (!team[i].paused && UntilDriveEvent(team[i]) == Time::zero());
  }
  if (!due) return;
  owner.runtime->turn.work +=
      owner.type().rates().operations * static_cast<int64_t>(team.size()) / kOperationsPerUnit;
  if (!team.is_group()) {
    DriveOf(owner)->flows.Update(owner.facts, owner.now);
    return FindNextEvent(owner, /*decides=*/true);
  }
  UpdateGroupsCourses(team);
  FindNextEvent(owner, /*decides=*/false);
  for (size_t i = 0; i < team.size(); ++i) {
    if (!team[i].paused) FindNextEvent(team[i], /*decides=*/true);
  }
}

void RejoinFlows(AgentData& member) {
  for (const Rate& rate : member.type().rates().all) {
    if (!rate.sources.empty()) DriveOf(member)->flows.NoteSet(rate.fact);
  }
  MarkStale(member, Drive::kTurns);
}

void WakeAtTurn(AgentData& agent) {
  Drive& drive = *DriveOf(agent);
  if (drive.next_turn > agent.now) return;
  drive.next_turn = kNever;
  MarkStale(agent, Drive::kTurns);
  // A proof that there is no plan has allowed for the flows.
  for (PlanlessGoal& entry : agent.extras->planless) {
    entry.stale = entry.stale || (entry.goal->simulated && entry.gave_up());
  }
  ChooseAgain(agent);
}

bool HasVariableTimerDue(const AgentData& agent) {
  return std::ranges::any_of(agent.type().dynamics->variable_timers,
                             [&](uint32_t timer) { return IsDue(agent, timer); });
}

void TakeVariableTimers(AgentData& agent, std::vector<uint32_t>& due) {
  for (const uint32_t timer : agent.type().dynamics->variable_timers) {
    if (!IsDue(agent, timer)) continue;
    due.push_back(timer);
    DriveOf(agent)->fired[timer] = agent.now;
    MarkStale(agent, Drive::kCourses);
  }
}

Time NextVariableFiring(const AgentData& clock, uint32_t timer) {
  return NextFiring(*clock.type().timers[timer].period, DriveOf(clock)->fired[timer],
                    OutlookOf(clock));
}

Clockwork ClockworkOf(const AgentData& agent) {
  const AgentTypeData& type = agent.type();
  const AgentData& owner = agent.group != nullptr ? agent.group->shared_data : agent;
  Clockwork clockwork(type.domain());
  clockwork.now = agent.now;
  for (size_t i = 0; i < type.timers.size(); ++i) {
    const TimerInfo& info = type.timers[i];
    const AgentData& clock = info.timer->shared ? owner : agent;
    const Time since = info.period->fixed ? *info.period->fixed - UntilFiring(clock, info)
                                          : clock.now - DriveOf(clock)->fired[i];
    clockwork.fired[i] = agent.now - since;
  }
  if (DriveOf(agent) == nullptr) return clockwork;
  clockwork.flows = DriveOf(agent)->flows;
  for (size_t place = 0; agent.group != nullptr && place < type.rates().all.size(); ++place) {
    const Rate& rate = type.rates().all[place];
    if (!rate.shared) continue;
    Flow& flow = clockwork.flows.all()[place];
    flow = ByLaggingClock(DriveOf(owner)->flows.all()[place], owner.now - agent.now);
    if (!rate.per_member) continue;
    // It keeps the group's course until the member's own part of the rate changes, so that a wait
    // ends at the same moment whenever that is worked out.
    const auto own_size = 1 + std::ssize(rate.sources);
    const auto all = flow.settings;
    flow.settings.clear();
    ptrdiff_t first = 1;
    for (const AgentData* member : agent.group->members) {
      if (member->paused) continue;
      if (member != &agent) {
        flow.from_others += Flows::RateOf(place, PartyOf(*member));
      } else if (first + own_size <= std::ssize(all)) {
        flow.settings.push_back(all.front());
        flow.settings.insert(flow.settings.end(), all.begin() + first,
                             all.begin() + first + own_size);
      }
      first += own_size;
    }
  }
  return clockwork;
}

}  // namespace goap::internal::inline agents
