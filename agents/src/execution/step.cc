#include "agents/src/execution/step.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <variant>

#include "agents/src/context/events.h"
#include "agents/src/context/faculties.h"
#include "agents/src/execution/apply_action.h"
#include "agents/src/execution/back_off.h"
#include "agents/src/execution/checks.h"
#include "agents/src/execution/object_step.h"
#include "agents/src/execution/promises.h"
#include "agents/src/execution/simulated_plan.h"
#include "agents/src/execution/travel.h"
#include "agents/src/execution/waits.h"

namespace goap::internal::inline agents {
namespace {

const ActionInfo& InfoOfStep(const AgentData& agent, const Pursuit& pursuit) {
  return agent.type().action(pursuit.action());
}

void Report(AgentData& agent, const Pursuit& pursuit, EventKind kind,
            Reason reason = Reason::kNone) {
  Emit(agent,
       {.kind = kind, .reason = reason, .goal = pursuit.goal->id, .action = pursuit.action()});
}

// Leaves the present phase, telling the mover or the behavior.
void LeavePhase(AgentData& agent, Pursuit& pursuit, Reason reason) {
  StopWaiting(agent, pursuit);
  const Phase phase = std::exchange(pursuit.step.phase, Phase::kBetween);
  Runner& runner = pursuit.step.runner;
  if (phase == Phase::kMoving) EndJourney(agent, pursuit);
  if (runner.lifecycle.running()) {
    AgentContext context = ContextOf(agent, pursuit);
    const bool stopping = std::exchange(agent.runtime->instant.stopping, true);
    runner.lifecycle.Stop(*pursuit.step.behavior, context, runner.memory(), reason);
    agent.runtime->instant.stopping = stopping;
  }
  runner.Sleep();
  if (phase > Phase::kMoving && pursuit.owner->choice() != nullptr) ReleaseRetries(agent);
}

// The same, and lets go of the target.
void Leave(AgentData& agent, Pursuit& pursuit, Reason reason) {
  LeavePhase(agent, pursuit, reason);
  if (agent.type().shares_objects()) LeaveObject(agent);
  pursuit.step.landing = LandingState::kNone;
  pursuit.step.refused = pursuit.step.consumes_target = pursuit.step.unchecked = false;
  pursuit.step.retargets = 0;
  DropTarget(agent, pursuit);
}

void Enter(AgentData& agent, Pursuit& pursuit, Phase phase) {
  pursuit.step.phase = phase;
  pursuit.step.began = pursuit.step.runner.updated = agent.now;
  pursuit.step.runner.Await(Progress::RunningUntil(agent.now), agent.now);
}

void NoteForLoops(AgentData& agent, ActionId action) {
  LoopWatch& watch = agent.runtime->instant.loop_watch;
  const std::pair step(agent.member, action);
  if (watch.has_checkpoint() && std::ranges::find(watch.steps, step) == watch.steps.end()) {
    watch.steps.push_back(step);
  }
}

void Fail(AgentData& agent, Pursuit& pursuit, Reason reason) {
  const Target target = pursuit.step.target;
  const bool at_once = pursuit.step.began == agent.now && pursuit.step.spent == Time::zero();
  const bool foreseen = reason == WhyItCannotStart(agent, pursuit.action());
  Leave(agent, pursuit, reason);
  Report(agent, pursuit, EventKind::kStepFailed, reason);
  NoteForLoops(agent, pursuit.action());
  BackOffFrom(agent, pursuit.action(), target, reason,
              foreseen  ? Attempt::kForeseen
              : at_once ? Attempt::kAtOnce
                        : Attempt::kUnderWay);
  pursuit.plan.Clear();
  pursuit.step.failed = true;
  MarkChanged(agent);
}

// Its `keep_while` no longer holds.
void GiveUp(AgentData& agent, Pursuit& pursuit) {
  StopStep(agent, pursuit, Reason::kKeepWhile);
  pursuit.plan.Clear();
  pursuit.step.failed = pursuit.goal->share.has_value();
}

// Objects change without the agent's being told, so it looks in each of the step's updates.
bool HasObjectBrokenKeepWhile(AgentData& agent, const Pursuit& pursuit) {
  const ActionInfo& info = InfoOfStep(agent, pursuit);
  return info.has_object() && !info.action->keep_while.empty() && FaceObject(agent, pursuit) &&
         !AllHold(info.action->keep_while, agent.facts);
}

// Returns `kNone` if the agent has to wait to hear how they have landed.
Reason ApplyAtObject(AgentData& agent, Pursuit& pursuit) {
  const ActionInfo& info = InfoOfStep(agent, pursuit);
  StepState& step = pursuit.step;
  if (info.changes_object && !info.binding.outcome) {
    if (step.landing == LandingState::kNone) LandEffects(agent, pursuit);
    if (step.landing == LandingState::kLanded) return Reason::kSucceeded;
    if (step.landing == LandingState::kLost) return Reason::kTargetLost;
    if (step.landing == LandingState::kFailed) return Reason::kEffectsFailed;
    step.duration = step.spent;
    TimeStep(agent, pursuit, agent.now);
    return Reason::kNone;
  }
  if (!FaceObject(agent, pursuit) && !step.consumes_target) return Reason::kTargetLost;
  if (info.binding.outcome && !PrepareObjectEffects(agent, pursuit)) return Reason::kEffectsFailed;
  const Reason result = ApplyAction(agent, pursuit.action(), step.target, agent.offline, &pursuit);
  if (info.binding.outcome && result == Reason::kSucceeded) LandObjectEffects(agent, pursuit);
  return result;
}

void Complete(AgentData& agent, Pursuit& pursuit) {
  RuntimeData& runtime = *agent.runtime;
  const ActionId action = pursuit.action();
  const ActionInfo& info = agent.type().action(action);
  const bool sensed = !agent.offline && info.effects.unsensed;
  const bool expects = !info.action->expects.empty();
  const bool as_planned =
      !info.has_object() && !sensed && !info.binding.outcome && !expects && !info.draws();
  const FactMask disturbed = as_planned ? pursuit.changed.since_plan_check : kAllFacts;
  const Target target = pursuit.step.target;
  const Reason result = info.has_object()
                            ? ApplyAtObject(agent, pursuit)
                            : ApplyAction(agent, action, target, agent.offline, &pursuit);
  if (result == Reason::kNone) return;
  if (result != Reason::kSucceeded) return Fail(agent, pursuit, result);
  if (info.has_object()) NoteObject(agent, pursuit);

  pursuit.changed.since_plan_check = disturbed;
  if (expects) EndWait(pursuit, Worked(agent, pursuit));
  Leave(agent, pursuit, result);
  Report(agent, pursuit, EventKind::kStepCompleted);
  runtime.instant.loop_watch.completed = true;
  NoteForLoops(agent, action);
  pursuit.plan.CountDown(1);
  if (sensed) agent.awaiting_senses = true;
  if (!expects) ClearBackOff(agent, action, target);
  MarkChanged(agent);
}

bool LacksDuration(const AgentData& agent, const ActionInfo& info, Time duration) {
  return agent.offline && info.needs_duration && duration == Time::zero();
}

void StartWork(AgentData& agent, Pursuit& pursuit) {
  pursuit.step.behavior = InfoOfStep(agent, pursuit).Performer(agent.offline);
  if (pursuit.step.behavior == nullptr) {
    TimeStep(agent, pursuit, agent.now);
  } else {
    pursuit.step.runner.Reserve(*pursuit.step.behavior);
    Enter(agent, pursuit, Phase::kPerforming);
  }
  HoldBackRetries(agent, pursuit);
}

void Arrive(AgentData& agent, Pursuit& pursuit) {
  if (!AllHold(InfoOfStep(agent, pursuit).action->needs, agent.facts)) {
    return Fail(agent, pursuit, Reason::kNeedsUnmet);
  }
  StartWork(agent, pursuit);
}

// Runs the check, and sets off for the target or gets to work. `held` is the target that it had.
void CheckAndBegin(AgentData& agent, Pursuit& pursuit, const Target& held = {}) {
  const ActionInfo& info = InfoOfStep(agent, pursuit);
  if (info.has_object() && !FaceObject(agent, pursuit)) {
    return Fail(agent, pursuit, Reason::kTargetLost);
  }
  const Entity planned = pursuit.plan.front().target;
  const Check check = RunCheck(agent, pursuit.action(),
                               IsTarget(held) || planned == Entity::kNone ? held : planned);
  if (!Passes(check)) return Fail(agent, pursuit, Reason::kCheckFailed);
  pursuit.step.target = check.target;
  if (info.binding.range && info.InWorld(agent.offline)) {
    Enter(agent, pursuit, Phase::kMoving);
  } else {
    StartWork(agent, pursuit);
  }
  if (IsTarget(pursuit.step.target)) NotifyTarget(agent, pursuit.action(), pursuit.step.target);
  if (agent.type().objects) UpdatePromises(agent);
}

// Goes on from the check, with the progress that the step has made.
void CheckAndContinue(AgentData& agent, Pursuit& pursuit) {
  const Target held = pursuit.step.target;
  const Time worked = Worked(agent, pursuit);
  Leave(agent, pursuit, Reason::kOffline);
  pursuit.step.spent = worked;
  CheckAndBegin(agent, pursuit, held);
}

// A game without a world cannot lose a target.
bool CanLoseTarget(const AgentData& agent, const Pursuit& pursuit) {
  return std::holds_alternative<Entity>(pursuit.step.target) && !pursuit.step.consumes_target &&
         agent.runtime->options.world != nullptr;
}

bool LostTarget(AgentData& agent, const Pursuit& pursuit) {
  if (!CanLoseTarget(agent, pursuit)) return false;
  bool found = false;
  agent.runtime->Guard(
      [&] { found = AgentContext(agent).Locate(pursuit.step.target).has_value(); });
  return !found;
}

void UpdateBehavior(AgentData& agent, Pursuit& pursuit) {
  Runner& runner = pursuit.step.runner;
  const bool has_target = CanLoseTarget(agent, pursuit) && !LostTarget(agent, pursuit);
  AgentContext context = ContextOf(agent, pursuit);
  runner.updated = agent.now;
  const Progress progress =
      runner.lifecycle.Update(*pursuit.step.behavior, context, runner.memory());
  if (has_target && progress.running()) {
    // A step does not fail for a target that it has used up itself. One that vanishes during the
    // update was removed by the behavior. One that vanishes later may have been, if the behavior
    // has told the game something or is waiting for it.
    const bool delegates = context.has_called_game() || progress.watch;
    pursuit.step.consumes_target =
        (delegates && InfoOfStep(agent, pursuit).action->committed) || LostTarget(agent, pursuit);
  }
  ActOn(agent, pursuit, progress);
}

}  // namespace

void ActOn(AgentData& agent, Pursuit& pursuit, Progress progress) {
  if (pursuit.step.phase == Phase::kIdle) {
    return pursuit.step.runner.Await(progress.running() ? progress : Progress::Running(),
                                     agent.now);
  }
  if (pursuit.step.refused) return Fail(agent, pursuit, Reason::kRefused);
  // Success comes first, because doing away with its target may be what it was after.
  if (progress.status == Progress::Status::kSuccess) return Complete(agent, pursuit);
  if (LostTarget(agent, pursuit)) return Fail(agent, pursuit, Reason::kTargetLost);
  if (!progress.running()) return Fail(agent, pursuit, Reason::kFailed);
  if (CanLoseTarget(agent, pursuit)) progress.each_frame = true;
  pursuit.step.runner.Await(progress, agent.now);
}

Reason WhyItCannotStart(const AgentData& agent, ActionId action) {
  const ActionInfo& info = agent.type().action(action);
  if (info.lacks_behavior) return Reason::kNoBehavior;
  const std::optional<Time> duration = info.Duration(agent.facts);
  if (!duration) return Reason::kBadDuration;
  return LacksDuration(agent, info, *duration) ? Reason::kNoDuration : Reason::kNone;
}

void StartStep(AgentData& agent, Pursuit& pursuit) {
  if (pursuit.plan.front().is_wait()) return StartWaiting(agent, pursuit);
  const ActionInfo& info = InfoOfStep(agent, pursuit);
  Report(agent, pursuit, EventKind::kStepStarted);
  pursuit.step.began = agent.now;
  pursuit.step.spent = Time::zero();
  if (const Reason reason = CheckObject(agent, pursuit); reason != Reason::kNone) {
    return Fail(agent, pursuit, reason);
  }
  const std::optional<Time> duration = info.Duration(agent.facts);
  if (!duration || info.lacks_behavior || LacksDuration(agent, info, *duration)) {
    return Fail(agent, pursuit, WhyItCannotStart(agent, pursuit.action()));
  }
  pursuit.step.duration = *duration;
  BeginWait(agent, pursuit);
  CheckAndBegin(agent, pursuit);
}

void ResumeStep(AgentData& agent, Pursuit& pursuit) {
  Report(agent, pursuit, EventKind::kStepStarted, Reason::kResumed);
  BeginWait(agent, pursuit);
  CheckAndBegin(agent, pursuit);
}

void StartIdling(AgentData& agent, Pursuit& pursuit, const Behavior* behavior) {
  pursuit.step.behavior = behavior;
  pursuit.step.duration = pursuit.step.spent = Time::zero();
  pursuit.step.phase = Phase::kIdle;
  if (behavior == nullptr || agent.offline) return;
  pursuit.step.runner.Reserve(*behavior);
  Enter(agent, pursuit, Phase::kIdle);
}

void UpdateStep(AgentData& agent, Pursuit& pursuit) {
  if (pursuit.step.landing != LandingState::kNone) return Complete(agent, pursuit);
  if (pursuit.step.refused) return Fail(agent, pursuit, Reason::kRefused);
  if (pursuit.running() && HasObjectBrokenKeepWhile(agent, pursuit)) {
    GiveUp(agent, pursuit);
    return MarkChanged(agent);
  }
  switch (pursuit.step.phase) {
    case Phase::kBetween:
      return;
    case Phase::kWaiting:
      StopWaiting(agent, pursuit);
      return MarkChanged(agent);
    case Phase::kMoving:
      if (const Reason result = Travel(agent, pursuit); result != Reason::kNone) {
        result == Reason::kSucceeded ? Arrive(agent, pursuit) : Fail(agent, pursuit, result);
      }
      return;
    case Phase::kTimed:
      if (pursuit.step.unchecked) return CheckAndContinue(agent, pursuit);
      if (LostTarget(agent, pursuit)) return Fail(agent, pursuit, Reason::kTargetLost);
      if (agent.now - pursuit.step.began >= pursuit.step.Remaining())
        return Complete(agent, pursuit);
      return TimeStep(agent, pursuit, pursuit.step.began);
    case Phase::kIdle:
    case Phase::kPerforming:
      return UpdateBehavior(agent, pursuit);
  }
}

void ReviewStep(AgentData& agent, Pursuit& pursuit) {
  const Action& action = *InfoOfStep(agent, pursuit).action;
  if (pursuit.step.landing != LandingState::kNone) return;
  if (!AllHold(action.keep_while, agent.facts)) {
    GiveUp(agent, pursuit);
  } else if (pursuit.step.phase == Phase::kMoving && IsNeedless(agent, pursuit)) {
    StopStep(agent, pursuit, Reason::kNeedless);
    pursuit.plan.CountDown(pursuit.plan.front().times);
    pursuit.changed.since_plan_check = kAllFacts;
  } else if (pursuit.step.phase == Phase::kMoving && !AllHold(action.needs, agent.facts)) {
    Fail(agent, pursuit, Reason::kNeedsUnmet);
  }
}

void DropTarget(AgentData& agent, Pursuit& pursuit) {
  if (!IsTarget(pursuit.step.target)) return;
  pursuit.step.target = {};
  NotifyTarget(agent, pursuit.plan.empty() ? ActionId::kNone : pursuit.action(), {});
}

void StopStep(AgentData& agent, Pursuit& pursuit, Reason reason) {
  const bool running = pursuit.running();
  Leave(agent, pursuit, reason);
  if (running) Report(agent, pursuit, EventKind::kStepStopped, reason);
}

void SwitchStep(AgentData& agent, Pursuit& pursuit) {
  pursuit.ForgetChecks();
  if (pursuit.step.phase == Phase::kIdle) {
    Leave(agent, pursuit, Reason::kOffline);
    return StartIdling(agent, pursuit, pursuit.step.behavior);
  }
  if (!pursuit.running() || pursuit.step.landing != LandingState::kNone) return;
  const ActionInfo& info = InfoOfStep(agent, pursuit);
  if (!info.Usable(agent.offline) || LacksDuration(agent, info, pursuit.step.duration)) {
    return StopStep(agent, pursuit, Reason::kOffline);
  }
  if (!agent.offline || pursuit.step.phase == Phase::kMoving || info.action->refills) {
    return CheckAndContinue(agent, pursuit);
  }
  // Live play would not ask the check again at work, and the world has not changed.
  const Time worked = Worked(agent, pursuit);
  LeavePhase(agent, pursuit, Reason::kOffline);
  pursuit.step.spent = worked;
  StartWork(agent, pursuit);
}

void TimeStep(AgentData& agent, Pursuit& pursuit, Time began) {
  pursuit.step.phase = Phase::kTimed;
  pursuit.step.began = began;
  pursuit.step.runner.Await(
      {.each_frame = CanLoseTarget(agent, pursuit), .wake = began + pursuit.step.Remaining()},
      agent.now);
}

Time Worked(const AgentData& agent, const Pursuit& pursuit) {
  if (pursuit.step.phase < Phase::kWaiting) return Time::zero();
  return pursuit.step.spent +
         (pursuit.step.phase == Phase::kMoving ? Time() : agent.now - pursuit.step.began);
}

}  // namespace goap::internal::inline agents
