#include "agents/src/skip/situation.h"

#include <span>

#include "agents/src/context/changes.h"
#include "agents/src/context/events.h"
#include "agents/src/data/summary_changes.h"
#include "agents/src/execution/back_off.h"
#include "agents/src/execution/simulated_plan.h"
#include "agents/src/execution/step.h"
#include "worldstate/internal/packing.h"

namespace goap::internal::inline agents {
namespace {

void SetFacts(AgentData& agent, const State& facts) {
  for (uint32_t i = 0; i < facts.schema().fact_count(); ++i) {
    const FactId fact{i};
    if (!agent.type().rates().Flows(fact))
      SetValue(agent, fact, ValueOf(facts, fact), {.counted = true});
  }
}

// For a clock that has been moved, and whose periods have stayed as they are unless it is a cycle.
void MoveVariableTimers(AgentData& clock, const Skip& skip) {
  Drive* drive = DriveOf(clock);
  if (drive == nullptr) return;
  for (const uint32_t timer : clock.type().dynamics->variable_timers) {
    const TimerInfo& info = clock.type().timers[timer];
    if (!Owns(clock, info.timer->shared) || info.period->is_over) continue;
    Time& fired = drive->fired[timer];
    const Time period = info.period->In(clock.facts);
    fired += skip.cyclic ? skip.span : (clock.now - fired) / period * period;
  }
  MarkStale(clock, Drive::kCourses);
}

void SetPursuit(AgentData& agent, const Situation& end) {
  Pursuit& pursuit = agent.pursuit;
  if (end.old) *pursuit.old = *end.old;
  pursuit.plan = end.plan;
  if (pursuit.running()) {
    pursuit.step.duration = end.duration;
    pursuit.step.spent = end.spent;
    TimeStep(agent, pursuit, end.began);
  } else if (pursuit.step.phase == Phase::kWaiting) {
    pursuit.step.began = end.began;
    StartWaiting(agent, pursuit);
  }
  if (pursuit.extras) {
    pursuit.extras->review = end.review;
    pursuit.extras->wait = end.wait;
  }
  if (agent.extras) agent.extras->back_offs = end.back_offs;
}

void SetClockwork(AgentData& agent, const State& facts, const Clockwork& clockwork) {
  Drive* drive = DriveOf(agent);
  if (drive == nullptr) return;
  agent.facts = facts;
  drive->flows = clockwork.flows;
  for (const uint32_t timer : agent.type().dynamics->variable_timers) {
    drive->fired[timer] = clockwork.fired[timer];
  }
  MarkStale(agent, Drive::kTurns);
}

void ReportCompleted(AgentData& agent, std::span<const Step> runs) {
  const Pursuit& pursuit = agent.pursuit;
  const GoalId goal = pursuit.goal->id;
  for (const Step& run : runs) {
    if (agent.type().action(run.action).draws()) agent.runtime->report.log.draws = true;
    Emit(agent, {.kind = EventKind::kStepCompleted,
                 .goal = goal,
                 .action = run.action,
                 .times = run.times});
  }
  if (!pursuit.running()) return;
  Emit(agent,
       {.kind = EventKind::kStepStarted, .goal = goal, .action = pursuit.action(), .times = 1});
}

}  // namespace

Situation::Situation(const AgentData& agent)
    : facts(agent.facts),
      plan(agent.pursuit.plan),
      duration(agent.pursuit.step.duration),
      spent(agent.pursuit.step.spent),
      began(agent.pursuit.step.began),
      random(agent.random) {
  const Pursuit& pursuit = agent.pursuit;
  if (pursuit.goal != nullptr && !pursuit.goal->old_reads.empty()) old = *pursuit.old;
  if (pursuit.extras) {
    review = pursuit.extras->review;
    wait = pursuit.extras->wait;
  }
  if (agent.extras) back_offs = agent.extras->back_offs;
}

void ApplySkip(Team team, const Skip& skip) {
  // All clocks move first, since a change of a shared fact makes every member due at its own time.
  MoveClocks(team, skip.span);
  if (team.is_group()) {
    ScheduleTimers(team.clock_owner());
    MoveVariableTimers(team.clock_owner(), skip);
  }
  for (const auto& [agent, end, completed, is_as_planned, clockwork] : skip.members) {
    ChangeMasks& changed = agent->pursuit.changed;
    const FactMask unchecked = changed.since_plan_check;
    SetFacts(*agent, end.facts);
    if (agent->paused) continue;
    SetPursuit(*agent, end);
    agent->random = end.random;
    ScheduleTimers(*agent);
    clockwork ? SetClockwork(*agent, end.facts, *clockwork) : MoveVariableTimers(*agent, skip);
    ScheduleRetry(*agent);
    if (!completed.empty()) {
      changed.since_plan_check = kAllFacts;
      ReportCompleted(*agent, completed);
    }
    if ((!completed.empty() || skip.cyclic) && agent->pursuit.extras)
      agent->pursuit.extras->wait.plan_held = is_as_planned;
    if (is_as_planned && OpenWait(agent->pursuit) == nullptr) changed.since_plan_check = unchecked;
  }
  for (const auto& [count, times] : skip.counts) AddToCount(*count, times);
}

}  // namespace goap::internal::inline agents
