#include "agents/src/step.h"

#include <algorithm>
#include <utility>
#include <variant>

#include "agents/src/changes.h"

namespace goap::internal {
namespace {

bool HasTarget(const Pursuit& pursuit) {
  return !std::holds_alternative<std::monostate>(pursuit.target);
}

void Report(AgentData& agent, const Pursuit& pursuit, EventKind kind,
            Reason reason = Reason::kNone) {
  Emit(agent,
       {.kind = kind, .reason = reason, .goal = pursuit.goal->id, .action = pursuit.action()});
}

// Leaves the present phase, telling the mover or the behavior.
void Leave(AgentData& agent, Pursuit& pursuit, Reason reason) {
  const Phase phase = std::exchange(pursuit.phase, Phase::kBetween);
  Runner& runner = pursuit.runner;
  if (phase == Phase::kMoving) ContextOf(agent, pursuit).Halt();
  if (runner.lifecycle.running()) {
    AgentContext context = ContextOf(agent, pursuit);
    const bool stopping = std::exchange(agent.runtime->stopping, true);
    runner.lifecycle.Stop(*pursuit.behavior, context, runner.memory(), reason);
    agent.runtime->stopping = stopping;
  }
  runner.Sleep();
  pursuit.refused = false;
  DropTarget(agent, pursuit);
}

void Enter(AgentData& agent, Pursuit& pursuit, Phase phase) {
  pursuit.phase = phase;
  pursuit.began = pursuit.runner.updated = agent.now;
  pursuit.runner.Await(Progress::RunningUntil(agent.now), agent.now);
}

void BackOffFrom(AgentData& agent, ActionId action, Reason reason) {
  const BackOff& rule = agent.type().options.back_off;
  std::vector<FailingAction>& failing = agent.MakeExtras().failing;
  FailingAction* entry = FindEntry(failing, action, &FailingAction::action);
  if (entry == nullptr) {
    failing.push_back({.action = action, .until = agent.now});
    return;
  }
  // Losing a race says nothing about the action, and the loser must not wait longer and longer.
  const bool lost_race = reason == Reason::kRefused;
  const Time penalty = lost_race ? Time() : Seconds(entry->penalty.At(agent.now, rule.half_life));
  const Time wait = std::min(std::max(penalty, rule.first), rule.max);
  entry->until = std::min(agent.now + wait, kNever);
  // Waiting is not what earns forgiveness.
  if (!lost_race) entry->penalty = {.value = 2 * ToSeconds(wait), .since = entry->until};
  ScheduleRetry(agent);
  Emit(agent, {.kind = EventKind::kBackedOff, .action = action, .value = ToSeconds(wait)});
}

void Fail(AgentData& agent, Pursuit& pursuit, Reason reason) {
  Leave(agent, pursuit, reason);
  Report(agent, pursuit, EventKind::kStepFailed, reason);
  BackOffFrom(agent, pursuit.action(), reason);
  pursuit.plan.Clear();
  pursuit.step_failed = true;
  Stir(agent);
}

void Land(AgentData& agent, Pursuit& pursuit) {
  const ActionId action = pursuit.action();
  const ActionInfo& info = agent.type().action(action);
  const bool sensed = !agent.offline && info.landing.unsensed;
  const bool as_planned = !sensed && !info.binding.outcome && info.action->expects.empty();
  const Digest disturbed = as_planned ? pursuit.disturbed : kAllFacts;
  const Reason result = ApplyAction(agent, action, pursuit.target, agent.offline);
  if (result != Reason::kSucceeded) return Fail(agent, pursuit, result);

  pursuit.disturbed = disturbed;
  Leave(agent, pursuit, result);
  Report(agent, pursuit, EventKind::kStepCompleted);
  pursuit.plan.CountDown(1);
  if (sensed) agent.awaiting_senses = true;
  if (agent.extras) {
    // A back-off that another pursuit earned runs its course.
    std::erase_if(agent.extras->failing, [&](const FailingAction& entry) {
      return entry.action == action && entry.until <= agent.now;
    });
  }
  Stir(agent);
}

void StartWork(AgentData& agent, Pursuit& pursuit) {
  pursuit.behavior = agent.type().action(pursuit.action()).binding.behavior.get();
  if (agent.offline || pursuit.behavior == nullptr) return TimeStep(agent, pursuit, agent.now);
  pursuit.runner.Reserve(*pursuit.behavior);
  Enter(agent, pursuit, Phase::kPerforming);
}

void Arrive(AgentData& agent, Pursuit& pursuit) {
  if (!AllHold(agent.type().action(pursuit.action()).action->needs, agent.facts)) {
    return Fail(agent, pursuit, Reason::kNeedsUnmet);
  }
  StartWork(agent, pursuit);
}

// Runs the check, and sets off for the target or gets to work.
void Engage(AgentData& agent, Pursuit& pursuit) {
  const Check check = RunCheck(agent, pursuit.action());
  if (!Passes(check)) return Fail(agent, pursuit, Reason::kCheckFailed);
  pursuit.target = check.target;
  if (!agent.offline && agent.type().action(pursuit.action()).binding.range) {
    Enter(agent, pursuit, Phase::kMoving);
  } else {
    StartWork(agent, pursuit);
  }
  if (HasTarget(pursuit)) ShowTarget(agent, pursuit.action(), pursuit.target);
}

// A game without a world cannot lose a target.
bool CanLoseTarget(const AgentData& agent, const Pursuit& pursuit) {
  return std::holds_alternative<Entity>(pursuit.target) && agent.runtime->options.world != nullptr;
}

bool LostTarget(AgentData& agent, const Pursuit& pursuit) {
  return CanLoseTarget(agent, pursuit) && !AgentContext(agent).Locate(pursuit.target);
}

void Travel(AgentData& agent, Pursuit& pursuit) {
  AgentContext context = ContextOf(agent, pursuit);
  pursuit.runner.updated = agent.now;
  if (!context.Locate(pursuit.target) || !context.Locate(agent.entity)) {
    return Fail(agent, pursuit, Reason::kTargetLost);
  }
  const float range = *agent.type().action(pursuit.action()).binding.range;
  switch (context.MoveToward(pursuit.target, range)) {
    case MoveStatus::kMoving:
      return pursuit.runner.Await(Progress::Running(), agent.now);
    case MoveStatus::kBlocked:
      return Fail(agent, pursuit, Reason::kBlocked);
    case MoveStatus::kArrived:
      pursuit.phase = Phase::kBetween;
      return Arrive(agent, pursuit);
  }
}

Progress UpdateBehavior(AgentData& agent, Pursuit& pursuit) {
  Runner& runner = pursuit.runner;
  AgentContext context = ContextOf(agent, pursuit);
  runner.updated = agent.now;
  return runner.lifecycle.Update(*pursuit.behavior, context, runner.memory());
}

}  // namespace

void ActOn(AgentData& agent, Pursuit& pursuit, Progress progress) {
  if (pursuit.phase == Phase::kIdle) {
    return pursuit.runner.Await(progress.running() ? progress : Progress::Running(), agent.now);
  }
  if (pursuit.refused) return Fail(agent, pursuit, Reason::kRefused);
  // Success comes first, because doing away with its target may be what it was after.
  if (progress.status == Progress::Status::kSuccess) return Land(agent, pursuit);
  if (LostTarget(agent, pursuit)) return Fail(agent, pursuit, Reason::kTargetLost);
  if (!progress.running()) return Fail(agent, pursuit, Reason::kFailed);
  if (CanLoseTarget(agent, pursuit)) progress.each_frame = true;
  pursuit.runner.Await(progress, agent.now);
}

Check RunCheck(AgentData& agent, ActionId action) {
  const ActionInfo& info = agent.type().action(action);
  if (agent.runtime->abandoned()) return {.available = false};
  if (agent.offline) return {.available = info.action->offline};
  if (info.binding.check) return info.binding.check(AgentContext(agent));
  if (!agent.extras) return {};
  const auto* given = FindEntry(agent.extras->checks, action, &std::pair<ActionId, Check>::first);
  return given != nullptr ? given->second : Check();
}

void StartStep(AgentData& agent, Pursuit& pursuit) {
  const ActionId action = pursuit.action();
  RuntimeData& runtime = *agent.runtime;
  if (runtime.suspects_loop && std::ranges::find(runtime.loop, action) == runtime.loop.end()) {
    runtime.loop.push_back(action);
  }
  Report(agent, pursuit, EventKind::kStepStarted);
  const std::optional<Time> duration = agent.type().action(action).Duration(agent.facts);
  if (!duration) return Fail(agent, pursuit, Reason::kBadDuration);
  pursuit.duration = *duration;
  pursuit.spent = Time::zero();
  Engage(agent, pursuit);
}

void StartIdling(AgentData& agent, Pursuit& pursuit, const Behavior* behavior) {
  pursuit.behavior = behavior;
  pursuit.duration = pursuit.spent = Time::zero();
  pursuit.phase = Phase::kIdle;
  if (behavior == nullptr || agent.offline) return;
  pursuit.runner.Reserve(*behavior);
  Enter(agent, pursuit, Phase::kIdle);
}

void UpdateStep(AgentData& agent, Pursuit& pursuit) {
  if (pursuit.refused) return Fail(agent, pursuit, Reason::kRefused);
  switch (pursuit.phase) {
    case Phase::kBetween:
      return;
    case Phase::kMoving:
      return Travel(agent, pursuit);
    case Phase::kTimed:
      if (LostTarget(agent, pursuit)) return Fail(agent, pursuit, Reason::kTargetLost);
      if (agent.now - pursuit.began >= pursuit.Remaining()) return Land(agent, pursuit);
      return TimeStep(agent, pursuit, pursuit.began);
    case Phase::kIdle:
    case Phase::kPerforming:
      return ActOn(agent, pursuit, UpdateBehavior(agent, pursuit));
  }
}

void DropTarget(AgentData& agent, Pursuit& pursuit) {
  if (!HasTarget(pursuit)) return;
  pursuit.target = {};
  ShowTarget(agent, pursuit.plan.empty() ? ActionId::kNone : pursuit.action(), {});
}

void StopStep(AgentData& agent, Pursuit& pursuit, Reason reason) {
  const bool running = pursuit.running();
  Leave(agent, pursuit, reason);
  if (running) Report(agent, pursuit, EventKind::kStepStopped, reason);
}

void SwitchStep(AgentData& agent, Pursuit& pursuit) {
  pursuit.disturbed = kAllFacts;
  if (pursuit.phase == Phase::kIdle) {
    Leave(agent, pursuit, Reason::kOffline);
    return StartIdling(agent, pursuit, pursuit.behavior);
  }
  if (!pursuit.running()) return;
  if (agent.offline && !agent.type().action(pursuit.action()).action->offline) {
    return StopStep(agent, pursuit, Reason::kOffline);
  }
  const bool moving = pursuit.phase == Phase::kMoving;
  const Time worked = Worked(agent, pursuit);
  Leave(agent, pursuit, Reason::kOffline);
  pursuit.spent = worked;
  moving ? Arrive(agent, pursuit) : Engage(agent, pursuit);
}

void TimeStep(AgentData& agent, Pursuit& pursuit, Time began) {
  pursuit.phase = Phase::kTimed;
  pursuit.began = began;
  pursuit.runner.Await(
      {.each_frame = CanLoseTarget(agent, pursuit), .wake = began + pursuit.Remaining()},
      agent.now);
}

Time Worked(const AgentData& agent, const Pursuit& pursuit) {
  if (!pursuit.running()) return Time::zero();
  return pursuit.spent + (pursuit.phase == Phase::kMoving ? Time() : agent.now - pursuit.began);
}

void ScheduleRetry(AgentData& agent) {
  agent.next_retry = kNever;
  if (!agent.extras) return;
  const auto consider = [&](Time time) {
    if (time > agent.now) agent.next_retry = std::min(agent.next_retry, time);
  };
  for (const FailingAction& entry : agent.extras->failing) consider(entry.until);
  for (const PlanlessGoal& entry : agent.extras->planless) consider(entry.retry);
}

}  // namespace goap::internal
