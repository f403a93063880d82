#include "agents/src/execution/simulated_plan.h"

#include <utility>

#include "agents/src/context/drive.h"
#include "agents/src/execution/checks.h"
#include "agents/src/execution/rehearsal.h"

namespace goap::internal::inline agents {
void StartWaiting(AgentData& agent, Pursuit& pursuit) {
  StepState& step = pursuit.step;
  if (std::exchange(step.phase, Phase::kWaiting) != Phase::kWaiting) step.began = agent.now;
  step.spent = Time::zero();
  step.duration = pursuit.plan.front().wait;
  step.runner.Await(Progress::RunningUntil(step.began + step.duration), agent.now);
}

void StopWaiting(const AgentData& agent, Pursuit& pursuit) {
  if (pursuit.step.phase != Phase::kWaiting) return;
  const Step wait = pursuit.plan.front();
  pursuit.plan.SetWait(wait.wait - (agent.now - pursuit.step.began), wait.deliberate);
  pursuit.step.phase = Phase::kBetween;
  pursuit.step.runner.Sleep();
}

bool RetimePlan(AgentData& agent, Pursuit& pursuit) {
  const bool waiting = pursuit.step.phase == Phase::kWaiting;
  if (waiting && pursuit.changed.since_plan_check == 0) return true;
  Rehearsal rehearsal(agent, pursuit, SurroundingsFor(agent, pursuit.plan));
  // What follows a member's wait is a guess at the others' rates, which differs by the moment.
  const int64_t steps = waiting && agent.group != nullptr ? 0 : kStepsRetimed;
  if (rehearsal.Play(pursuit.plan, steps) == Rehearsal::Result::kFails) return false;
  pursuit.changed.since_plan_check = 0;
  const bool has_wait = !pursuit.plan.empty() && pursuit.plan.front().is_wait();
  const std::optional<Time> wait = rehearsal.first_wait();
  if (!wait) return has_wait;
  const bool deliberate = has_wait && pursuit.plan.front().deliberate;
  if (*wait == Time::zero()) StopWaiting(agent, pursuit);
  const Time waited = waiting && *wait > Time::zero() ? agent.now - pursuit.step.began : Time();
  pursuit.plan.SetWait(waited + *wait, deliberate);
  if (pursuit.step.phase == Phase::kWaiting) StartWaiting(agent, pursuit);
  return !pursuit.plan.empty();
}

}  // namespace goap::internal::inline agents
