#include "agents/src/execution/step.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <variant>

#include "agents/src/context/changes.h"
#include "agents/src/execution/back_off.h"
#include "agents/src/execution/checks.h"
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
  const Phase phase = std::exchange(pursuit.phase, Phase::kBetween);
  Runner& runner = pursuit.runner;
  if (phase == Phase::kMoving) EndJourney(agent, pursuit);
  if (runner.lifecycle.running()) {
    AgentContext context = ContextOf(agent, pursuit);
    const bool stopping = std::exchange(agent.runtime->stopping, true);
    runner.lifecycle.Stop(*pursuit.behavior, context, runner.memory(), reason);
    agent.runtime->stopping = stopping;
  }
  runner.Sleep();
  if (phase > Phase::kMoving && pursuit.owner->choice() != nullptr) ReleaseRetries(agent);
}

// The same, and lets go of the target.
void Leave(AgentData& agent, Pursuit& pursuit, Reason reason) {
  LeavePhase(agent, pursuit, reason);
  pursuit.refused = pursuit.consumes_target = pursuit.unchecked = false;
  pursuit.retargets = 0;
  DropTarget(agent, pursuit);
}

void Enter(AgentData& agent, Pursuit& pursuit, Phase phase) {
  pursuit.phase = phase;
  pursuit.began = pursuit.runner.updated = agent.now;
  pursuit.runner.Await(Progress::RunningUntil(agent.now), agent.now);
}

void NoteForLoops(AgentData& agent, ActionId action) {
  LoopWatch& watch = agent.runtime->loop_watch;
  const std::pair step(agent.member, action);
  if (watch.has_checkpoint() && std::ranges::find(watch.steps, step) == watch.steps.end()) {
    watch.steps.push_back(step);
  }
}

void Fail(AgentData& agent, Pursuit& pursuit, Reason reason) {
  const Target target = pursuit.target;
  const bool at_once = pursuit.began == agent.now && pursuit.spent == Time::zero();
  const bool foreseen = reason == WhyItCannotStart(agent, pursuit.action());
  Leave(agent, pursuit, reason);
  Report(agent, pursuit, EventKind::kStepFailed, reason);
  NoteForLoops(agent, pursuit.action());
  BackOffFrom(agent, pursuit.action(), target, reason,
              foreseen  ? Attempt::kForeseen
              : at_once ? Attempt::kAtOnce
                        : Attempt::kUnderWay);
  pursuit.plan.Clear();
  pursuit.step_failed = true;
  Stir(agent);
}

void Land(AgentData& agent, Pursuit& pursuit) {
  RuntimeData& runtime = *agent.runtime;
  const ActionId action = pursuit.action();
  const ActionInfo& info = agent.type().action(action);
  const bool sensed = !agent.offline && info.landing.unsensed;
  const bool expects = !info.action->expects.empty();
  const bool as_planned = !sensed && !info.binding.outcome && !expects;
  const Digest disturbed = as_planned ? pursuit.disturbed : kAllFacts;
  const Target target = pursuit.target;
  runtime.landing = info.binding.outcome ? nullptr : &pursuit;
  const Reason result = ApplyAction(agent, action, target, agent.offline);
  runtime.landing = nullptr;
  if (result != Reason::kSucceeded) return Fail(agent, pursuit, result);

  pursuit.disturbed = disturbed;
  if (expects) EndWait(pursuit, Worked(agent, pursuit));
  Leave(agent, pursuit, result);
  Report(agent, pursuit, EventKind::kStepCompleted);
  runtime.loop_watch.landed = true;
  NoteForLoops(agent, action);
  pursuit.plan.CountDown(1);
  if (sensed) agent.awaiting_senses = true;
  if (!expects) Forgive(agent, action, target);
  Stir(agent);
}

bool LacksDuration(const AgentData& agent, const ActionInfo& info, Time duration) {
  return agent.offline && info.needs_duration && duration == Time::zero();
}

void StartWork(AgentData& agent, Pursuit& pursuit) {
  pursuit.behavior = InfoOfStep(agent, pursuit).Performer(agent.offline);
  if (pursuit.behavior == nullptr) {
    TimeStep(agent, pursuit, agent.now);
  } else {
    pursuit.runner.Reserve(*pursuit.behavior);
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
void Engage(AgentData& agent, Pursuit& pursuit, const Target& held = {}) {
  const ActionInfo& info = InfoOfStep(agent, pursuit);
  const Check check = RunCheck(agent, pursuit.action(), held);
  if (!Passes(check)) return Fail(agent, pursuit, Reason::kCheckFailed);
  pursuit.target = check.target;
  if (info.binding.range && info.InWorld(agent.offline)) {
    Enter(agent, pursuit, Phase::kMoving);
  } else {
    StartWork(agent, pursuit);
  }
  if (IsTarget(pursuit.target)) ShowTarget(agent, pursuit.action(), pursuit.target);
}

// Goes on from the check, with the progress that the step has made.
void EngageAgain(AgentData& agent, Pursuit& pursuit) {
  const Target held = pursuit.target;
  const Time worked = Worked(agent, pursuit);
  Leave(agent, pursuit, Reason::kOffline);
  pursuit.spent = worked;
  Engage(agent, pursuit, held);
}

// A game without a world cannot lose a target.
bool CanLoseTarget(const AgentData& agent, const Pursuit& pursuit) {
  return std::holds_alternative<Entity>(pursuit.target) && !pursuit.consumes_target &&
         agent.runtime->options.world != nullptr;
}

bool LostTarget(AgentData& agent, const Pursuit& pursuit) {
  if (!CanLoseTarget(agent, pursuit)) return false;
  bool found = false;
  agent.runtime->Guard([&] { found = AgentContext(agent).Locate(pursuit.target).has_value(); });
  return !found;
}

void UpdateBehavior(AgentData& agent, Pursuit& pursuit) {
  Runner& runner = pursuit.runner;
  const bool has_target = CanLoseTarget(agent, pursuit) && !LostTarget(agent, pursuit);
  AgentContext context = ContextOf(agent, pursuit);
  runner.updated = agent.now;
  const Progress progress = runner.lifecycle.Update(*pursuit.behavior, context, runner.memory());
  if (has_target && progress.running()) {
    // A target that goes during the update is the behavior's doing. One that goes later may be, if
    // the behavior has told the game something or is waiting for it.
    const bool delegates = context.has_told_game() || progress.watch;
    pursuit.consumes_target =
        (delegates && InfoOfStep(agent, pursuit).action->committed) || LostTarget(agent, pursuit);
  }
  ActOn(agent, pursuit, progress);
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

Reason WhyItCannotStart(const AgentData& agent, ActionId action) {
  const ActionInfo& info = agent.type().action(action);
  if (info.lacks_behavior) return Reason::kNoBehavior;
  const std::optional<Time> duration = info.Duration(agent.facts);
  if (!duration) return Reason::kBadDuration;
  return LacksDuration(agent, info, *duration) ? Reason::kNoDuration : Reason::kNone;
}

void StartStep(AgentData& agent, Pursuit& pursuit) {
  const ActionInfo& info = InfoOfStep(agent, pursuit);
  Report(agent, pursuit, EventKind::kStepStarted);
  pursuit.began = agent.now;
  pursuit.spent = Time::zero();
  const std::optional<Time> duration = info.Duration(agent.facts);
  if (!duration || info.lacks_behavior || LacksDuration(agent, info, *duration)) {
    return Fail(agent, pursuit, WhyItCannotStart(agent, pursuit.action()));
  }
  pursuit.duration = *duration;
  BeginWait(agent, pursuit, agent.facts);
  Engage(agent, pursuit);
}

void ResumeStep(AgentData& agent, Pursuit& pursuit) {
  Report(agent, pursuit, EventKind::kStepStarted, Reason::kResumed);
  BeginWait(agent, pursuit, agent.facts);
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
      if (const Reason result = Travel(agent, pursuit); result != Reason::kNone) {
        result == Reason::kSucceeded ? Arrive(agent, pursuit) : Fail(agent, pursuit, result);
      }
      return;
    case Phase::kTimed:
      if (pursuit.unchecked) return EngageAgain(agent, pursuit);
      if (LostTarget(agent, pursuit)) return Fail(agent, pursuit, Reason::kTargetLost);
      if (agent.now - pursuit.began >= pursuit.Remaining()) return Land(agent, pursuit);
      return TimeStep(agent, pursuit, pursuit.began);
    case Phase::kIdle:
    case Phase::kPerforming:
      return UpdateBehavior(agent, pursuit);
  }
}

void ReviewStep(AgentData& agent, Pursuit& pursuit) {
  const Action& action = *InfoOfStep(agent, pursuit).action;
  if (!AllHold(action.keep_while, agent.facts)) {
    StopStep(agent, pursuit, Reason::kKeepWhile);
    pursuit.plan.Clear();
  } else if (pursuit.phase == Phase::kMoving && IsNeedless(agent, pursuit)) {
    StopStep(agent, pursuit, Reason::kNeedless);
    pursuit.plan.CountDown(pursuit.plan.front().times);
    pursuit.disturbed = kAllFacts;
  } else if (pursuit.phase == Phase::kMoving && !AllHold(action.needs, agent.facts)) {
    Fail(agent, pursuit, Reason::kNeedsUnmet);
  }
}

void DropTarget(AgentData& agent, Pursuit& pursuit) {
  if (!IsTarget(pursuit.target)) return;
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
  const ActionInfo& info = InfoOfStep(agent, pursuit);
  if (!info.Usable(agent.offline) || LacksDuration(agent, info, pursuit.duration)) {
    return StopStep(agent, pursuit, Reason::kOffline);
  }
  if (!agent.offline || pursuit.phase == Phase::kMoving || info.action->refills) {
    return EngageAgain(agent, pursuit);
  }
  // Live play would not ask the check again at work, and the world has not changed.
  const Time worked = Worked(agent, pursuit);
  LeavePhase(agent, pursuit, Reason::kOffline);
  pursuit.spent = worked;
  StartWork(agent, pursuit);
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

}  // namespace goap::internal::inline agents
