#include "agents/src/execution/back_off.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "agents/src/context/changes.h"
#include "agents/src/context/events.h"

namespace goap::internal::inline agents {
namespace {

// How many blocked targets are remembered for one action. Past that the action itself backs off, so
// that a check which makes up ever new targets cannot fill the memory.
constexpr int64_t kMostBlockedTargets = 256;

BackOffEntry& AddBackOff(AgentData& agent, ActionId action, const Target& target) {
  std::vector<BackOffEntry>& back_offs = agent.MakeExtras().back_offs;
  back_offs.push_back({.action = action, .target = target, .until = agent.now});
  return back_offs.back();
}

// Forgets the oldest of the action's targets if there are too many, and then returns false.
bool HasRoomForTarget(AgentData& agent, ActionId action) {
  std::vector<BackOffEntry>& back_offs = agent.MakeExtras().back_offs;
  const auto blocked = [&](const BackOffEntry& entry) {
    return entry.action == action && IsTarget(entry.target);
  };
  if (std::ranges::count_if(back_offs, blocked) < kMostBlockedTargets) return true;
  back_offs.erase(std::ranges::find_if(back_offs, blocked));
  return false;
}

Time Doubled(Time time) { return std::min(2 * time, kNever); }

Time NextWait(const AgentData& agent, const BackOffEntry& entry) {
  const BackOff& rule = agent.type().options.back_off;
  const Time penalty = Seconds(entry.penalty.At(agent.now, rule.half_life));
  return std::min(std::max(penalty, rule.first), rule.max);
}

// Sets the entry aside for `wait`, and doubles the next wait. A refusal by a shared object doubles
// nothing: losing a race says nothing about the action. A `persistent` failure also has its retries
// held back.
void StartBackOff(AgentData& agent, BackOffEntry& entry, Time wait, Reason reason,
                  bool persistent) {
  entry.until = std::min(agent.now + wait, kNever);
  // The penalty starts to fade only when the wait is over.
  if (reason != Reason::kRefused) entry.penalty = {2 * ToSeconds(wait), entry.until};
  if (persistent) {
    entry.patience = std::max(entry.patience, Doubled(agent.type().options.back_off.max));
  }
  ScheduleRetry(agent);
  if (reason == Reason::kLoop) return;
  Emit(agent,
       {.kind = EventKind::kBackedOff,
        .reason = IsTarget(entry.target) || reason == Reason::kInVain ? reason : Reason::kNone,
        .action = entry.action,
        .value = ToSeconds(wait)});
}

}  // namespace

bool IsSetAside(const AgentData& agent, ActionId action, const Target& target) {
  const BackOffEntry* entry = FindBackOff(agent, action, target);
  return entry != nullptr && entry->IsSetAside(agent.now);
}

void BackOffFrom(AgentData& agent, ActionId action, const Target& target, Reason reason,
                 Attempt attempt) {
  const bool blocked = reason == Reason::kBlocked && HasRoomForTarget(agent, action);
  const Target culprit = blocked ? target : Target();
  BackOffEntry* entry = FindBackOff(agent, action, culprit);
  if (entry == nullptr) {
    AddBackOff(agent, action, culprit);
    return;
  }
  const BackOff& rule = agent.type().options.back_off;
  const bool lost_race = reason == Reason::kRefused;
  const Time wait = lost_race ? std::min(rule.first, rule.max) : NextWait(agent, *entry);
  entry->at_once = attempt != Attempt::kUnderWay;
  // One that fails only after a while may just be unlucky, until its wait has grown to the longest.
  const bool persistent =
      attempt == Attempt::kAtOnce || (attempt == Attempt::kUnderWay && wait == rule.max);
  StartBackOff(agent, *entry, wait, reason, persistent && !lost_race);
}

void SetAside(AgentData& agent, ActionId action, Time least, Reason reason) {
  BackOffEntry* known = FindBackOff(agent, action, {});
  BackOffEntry& entry = known != nullptr ? *known : AddBackOff(agent, action, {});
  entry.at_once = false;
  const Time wait = reason == Reason::kLoop ? least : std::max(least, NextWait(agent, entry));
  StartBackOff(agent, entry, wait, reason, /*persistent=*/true);
}

void ClearBackOff(AgentData& agent, ActionId action, const Target& target) {
  if (!agent.extras) return;
  const Time memory = std::clamp(agent.type().options.back_off.half_life, Time::zero(), kNever);
  // A back-off that another pursuit earned runs its course.
  std::erase_if(agent.extras->back_offs, [&](const BackOffEntry& entry) {
    if (entry.action != action || entry.IsSetAside(agent.now)) return false;
    return !IsTarget(entry.target) || entry.target == target || entry.until + memory <= agent.now;
  });
}

void HoldBackRetries(AgentData& agent, const Pursuit& pursuit) {
  if (!agent.extras || pursuit.owner->choice() == nullptr) return;
  const bool timed = pursuit.step.phase == Phase::kTimed;
  for (BackOffEntry& entry : agent.extras->back_offs) {
    // An action that could have been retried before this step, and has not failed again, is no
    // longer held back.
    if (entry.until <= agent.now) entry.patience = {};
    if (entry.patience == Time::zero() || (timed && entry.at_once)) continue;
    const Time hold =
        timed ? pursuit.step.Remaining() : std::max(pursuit.step.Remaining(), entry.patience);
    entry.held_until = std::min(agent.now + hold, kNever);
    ScheduleRetry(agent);
  }
}

void LengthenPatience(AgentData& agent, Time worked) {
  if (!agent.extras) return;
  for (BackOffEntry& entry : agent.extras->back_offs) {
    if (entry.patience > Time::zero()) entry.patience = std::max(entry.patience, Doubled(worked));
  }
}

void ReleaseRetries(AgentData& agent) {
  if (!agent.extras) return;
  bool released = false;
  Extras* const team = ClockOwnerOf(agent).extras.get();
  for (BackOffEntry& entry : agent.extras->back_offs) {
    // A loop's wait lasts for as long as its retry is held, or it would seem to be a new loop.
    if (team != nullptr && entry.held_until > Time::zero() && entry.until == team->loops.until) {
      team->loops.until = std::max(entry.until, agent.now);
    }
    released = std::exchange(entry.held_until, {}) > agent.now || released;
  }
  if (!released) return;
  Wake(agent);
  ScheduleRetry(agent);
}

bool HoldsBackRetries(const AgentData& agent) {
  return agent.extras &&
         std::ranges::any_of(agent.extras->back_offs, [&](const BackOffEntry& entry) {
           return entry.held_until > Time::zero() ||
                  (entry.patience > Time::zero() && (!entry.at_once || entry.until <= agent.now));
         });
}

void ScheduleRetry(AgentData& agent) {
  agent.next_retry = kNever;
  if (!agent.extras) return;
  const auto consider = [&](Time time) {
    if (time > agent.now) agent.next_retry = std::min(agent.next_retry, time);
  };
  for (const BackOffEntry& entry : agent.extras->back_offs) {
    consider(entry.until);
    consider(entry.held_until);
  }
  for (const PlanlessGoal& entry : agent.extras->planless) {
    consider(entry.retry);
    consider(entry.until);
  }
}

bool IsRetryDue(const AgentData& agent) {
  if (agent.next_retry > agent.now) return false;
  const auto due = [&](Time time) { return agent.next_retry <= time && time <= agent.now; };
  return std::ranges::any_of(agent.extras->planless, due, &PlanlessGoal::retry) ||
         std::ranges::any_of(agent.extras->back_offs, [&](const BackOffEntry& entry) {
           return due(entry.until) || due(entry.held_until);
         });
}

}  // namespace goap::internal::inline agents
