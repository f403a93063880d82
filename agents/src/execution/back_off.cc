#include "agents/src/execution/back_off.h"

#include <algorithm>
#include <vector>

#include "agents/src/context/changes.h"

namespace goap::internal::inline agents {
namespace {

// For each action. A check that makes up ever new targets then has its action set aside.
constexpr int64_t kMostBlockedTargets = 256;

FailingAction* FindFailing(const AgentData& agent, ActionId action, const Target& target) {
  if (!agent.extras) return nullptr;
  for (FailingAction& entry : agent.extras->failing) {
    if (entry.action == action && entry.target == target) return &entry;
  }
  return nullptr;
}

FailingAction& AddFailing(AgentData& agent, ActionId action, const Target& target) {
  std::vector<FailingAction>& failing = agent.MakeExtras().failing;
  failing.push_back({.action = action, .target = target, .until = agent.now});
  return failing.back();
}

// Forgets the oldest of the action's targets if there are too many, and then returns false.
bool HasRoomForTarget(AgentData& agent, ActionId action) {
  std::vector<FailingAction>& failing = agent.MakeExtras().failing;
  const auto blocked = [&](const FailingAction& entry) {
    return entry.action == action && IsTarget(entry.target);
  };
  if (std::ranges::count_if(failing, blocked) < kMostBlockedTargets) return true;
  failing.erase(std::ranges::find_if(failing, blocked));
  return false;
}

Time Doubled(Time time) { return std::min(2 * time, kNever); }

Time NextWait(const AgentData& agent, const FailingAction& entry) {
  const BackOff& rule = agent.type().options.back_off;
  const Time penalty = Seconds(entry.penalty.At(agent.now, rule.half_life));
  return std::min(std::max(penalty, rule.first), rule.max);
}

// Losing a race says nothing about the action, and the loser must not wait longer and longer.
void Impose(AgentData& agent, FailingAction& entry, Time wait, Reason reason, bool stubborn) {
  entry.until = std::min(agent.now + wait, kNever);
  // Waiting is not what earns forgiveness.
  if (reason != Reason::kRefused) entry.penalty = {2 * ToSeconds(wait), entry.until};
  if (stubborn) {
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
  const FailingAction* entry = FindFailing(agent, action, target);
  return entry != nullptr && entry->IsSetAside(agent.now);
}

bool Avoids(const AgentData& agent, const Target& target) {
  Avoidance& avoidance = agent.runtime->avoidance;
  const FailingAction* entry = FindFailing(agent, avoidance.action, target);
  if (entry == nullptr || !IsTarget(target)) return false;
  if (entry->IsSetAside(agent.now)) return true;
  avoidance.passed_over = true;
  return !avoidance.lenient;
}

void BackOffFrom(AgentData& agent, ActionId action, const Target& target, Reason reason,
                 Attempt attempt) {
  const bool blocked = reason == Reason::kBlocked && HasRoomForTarget(agent, action);
  const Target culprit = blocked ? target : Target();
  FailingAction* entry = FindFailing(agent, action, culprit);
  if (entry == nullptr) {
    AddFailing(agent, action, culprit);
    return;
  }
  const BackOff& rule = agent.type().options.back_off;
  const bool lost_race = reason == Reason::kRefused;
  const Time wait = lost_race ? std::min(rule.first, rule.max) : NextWait(agent, *entry);
  entry->at_once = attempt != Attempt::kUnderWay;
  // One that fails only after a while may just be unlucky, until its wait has grown to the longest.
  const bool stubborn =
      attempt == Attempt::kAtOnce || (attempt == Attempt::kUnderWay && wait == rule.max);
  Impose(agent, *entry, wait, reason, stubborn && !lost_race);
}

void SetAside(AgentData& agent, ActionId action, Time least, Reason reason) {
  FailingAction* known = FindFailing(agent, action, {});
  FailingAction& entry = known != nullptr ? *known : AddFailing(agent, action, {});
  entry.at_once = false;
  const Time wait = reason == Reason::kLoop ? least : std::max(least, NextWait(agent, entry));
  Impose(agent, entry, wait, reason, /*stubborn=*/true);
}

void Forgive(AgentData& agent, ActionId action, const Target& target) {
  if (!agent.extras) return;
  const Time memory = std::clamp(agent.type().options.back_off.half_life, Time::zero(), kNever);
  // A back-off that another pursuit earned runs its course.
  std::erase_if(agent.extras->failing, [&](const FailingAction& entry) {
    if (entry.action != action || entry.IsSetAside(agent.now)) return false;
    return !IsTarget(entry.target) || entry.target == target || entry.until + memory <= agent.now;
  });
}

void HoldBackRetries(AgentData& agent, const Pursuit& pursuit) {
  if (!agent.extras || pursuit.owner->choice() == nullptr) return;
  const bool timed = pursuit.phase == Phase::kTimed;
  for (FailingAction& entry : agent.extras->failing) {
    // One that was free to be tried before this step, and has not failed again, is trusted anew.
    if (entry.until <= agent.now) entry.patience = {};
    if (entry.patience == Time::zero() || (timed && entry.at_once)) continue;
    const Time hold = timed ? pursuit.Remaining() : std::max(pursuit.Remaining(), entry.patience);
    entry.held_until = std::min(agent.now + hold, kNever);
    ScheduleRetry(agent);
  }
}

void LengthenPatience(AgentData& agent, Time worked) {
  if (!agent.extras) return;
  for (FailingAction& entry : agent.extras->failing) {
    if (entry.patience > Time::zero()) entry.patience = std::max(entry.patience, Doubled(worked));
  }
}

void ReleaseRetries(AgentData& agent) {
  if (!agent.extras) return;
  bool released = false;
  for (FailingAction& entry : agent.extras->failing) {
    released = std::exchange(entry.held_until, {}) > agent.now || released;
  }
  if (!released) return;
  Wake(agent);
  ScheduleRetry(agent);
}

bool HoldsBackRetries(const AgentData& agent) {
  return agent.extras &&
         std::ranges::any_of(agent.extras->failing, [&](const FailingAction& entry) {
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
  for (const FailingAction& entry : agent.extras->failing) {
    consider(entry.until);
    consider(entry.held_until);
  }
  for (const PlanlessGoal& entry : agent.extras->planless) consider(entry.retry);
}

}  // namespace goap::internal::inline agents
