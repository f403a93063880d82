#include "agents/src/skip/horizon.h"

#include <algorithm>

#include "agents/src/execution/rehearsal.h"

namespace goap::internal::inline agents {
namespace {

// Whether the faculty would be called because of what is skipped.
bool Reacts(const AgentData& agent, const FacultyInfo& info, Skipped skipped) {
  if (AlarmOf(agent, info).watch) return true;
  if (skipped == Skipped::kDecisions) {
    // Only the game sends messages.
    return info.faculty->options().costs || (info.events & ~MaskOf(EventKind::kMessage)) != 0;
  }
  const EventMask steps = MaskOf(EventKind::kStepStarted) | MaskOf(EventKind::kStepCompleted);
  return skipped == Skipped::kSteps && (info.events & steps) != 0;
}

// The same for the root. What `ChooseGoal` and `ReachGoal` would do is left to the proofs.
bool RootReacts(const AgentData& agent, Skipped skipped) {
  const PursuitOwner* owner = agent.pursuit.owner;
  const bool known = owner == agent.type().options.root.get();
  if (skipped == Skipped::kDecisions) return !known || owner->choice() == nullptr;
  bool plans = false;
  ForEachPursuit(agent, [&](const Pursuit&) { plans = true; });
  return !known && (agent.root.watch || plans);
}

bool RetriesChecks(const AgentData& agent) {
  const auto retries = [](const PlanlessGoal& entry) { return entry.retry != kNever; };
  return agent.extras && std::ranges::any_of(agent.extras->planless, retries);
}

}  // namespace

Time HorizonOf(const AgentData& agent, Skipped skipped) {
  const StepState& step = agent.pursuit.step;
  const bool timed = step.phase == Phase::kTimed;
  // One that is not active has just been added or resumed, and has yet to play this instant.
  if (!agent.active || agent.paused || agent.stalled || step.runner.watch || step.refused ||
      (agent.pursuit.running() && !timed) || RootReacts(agent, skipped) ||
      HasObjects(agent, agent.pursuit.plan) ||
      (skipped == Skipped::kDecisions && RetriesChecks(agent))) {
    return agent.now;
  }
  Time horizon = std::min(agent.root.wake, timed ? kNever : step.runner.wake);
  for (const FacultyInfo& info : agent.type().faculties) {
    if (IsSuspended(agent, info)) continue;
    horizon =
        std::min(horizon, Reacts(agent, info, skipped) ? agent.now : AlarmOf(agent, info).wake);
  }
  return horizon;
}

}  // namespace goap::internal::inline agents
