#include "agents/src/timeline.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "agents/src/changes.h"
#include "agents/src/cycle.h"
#include "agents/src/jump.h"
#include "agents/src/pursuit.h"
#include "agents/src/step.h"
#include "agents/src/summary_changes.h"

namespace goap::internal {
namespace {

// Whether what is shared, or what is not, is this agent's to look after.
bool Keeps(const AgentData& agent, bool shared) {
  return agent.group == nullptr || shared == (&agent == &agent.group->commons);
}

// The next moment at which something is due, on the agent's clock.
Time NextDue(const AgentData& agent) {
  Time due = std::min(agent.next_timer, agent.next_retry);
  ForEachAlarm(agent, [&](const Alarm& alarm) { due = std::min(due, alarm.wake); });
  return due;
}

// Takes a team from event to event, online or offline.
class Timeline {
 public:
  Timeline(Team team, bool offline)
      : team_(team), runtime_(*team.keeper().runtime), offline_(offline) {
    runtime_.quiet = offline && !runtime_.options.offline_events;
    runtime_.loop.clear();
  }
  Timeline(const Timeline&) = delete;
  Timeline& operator=(const Timeline&) = delete;
  ~Timeline() { runtime_.quiet = false; }

  // Lets the game report what it sees.
  void Sense() {
    for (size_t i = 0; i < team_.size(); ++i) {
      AgentData& agent = team_[i];
      if (agent.paused) continue;
      if (agent.offline) SwitchMode(agent);
      AgentContext context(agent);
      const auto& sense = agent.type().options.sense;
      if (sense && !runtime_.abandoned()) sense(context);
      if (std::exchange(agent.awaiting_senses, false)) Stir(agent);
    }
  }

  // Counts `left` down to 0, unless the budget runs out, there is a loop or the team has to wait.
  AdvanceStatus Pass(Time& left, int64_t budget) {
    AdvanceStatus status = Settle();
    // The events of a skipped cycle could not be reported.
    const bool skips = offline_ && team_.keeper().type().options.jumps &&
                       (runtime_.quiet || runtime_.options.outbox == nullptr);
    CycleFinder cycles(team_);
    while (status == AdvanceStatus::kDone && left > Time::zero()) {
      Time span = skips ? cycles.Skip(left) : Time::zero();
      if (span == Time::zero()) span = TryJump(left);
      if (span == Time::zero()) {
        span = std::min(left, UntilDue(team_));
        MoveClocks(team_, span);
        if (!offline_ && span == left) EndFrame();
      }
      left -= span;
      status = Settle();
      if (status == AdvanceStatus::kDone && runtime_.work >= budget && left > Time::zero()) {
        return AdvanceStatus::kUnfinished;
      }
    }
    return status;
  }

  // Plays out an instant whose steps have ended and whose timers have fired. Each further round
  // ends the steps that took no time and decides again.
  AdvanceStatus FinishInstant() {
    bool due = true;
    for (int64_t round = 0; due && round <= kMaxStepsAtOnce; ++round) {
      ++runtime_.work;
      runtime_.suspects_loop = round > kMaxStepsAtOnce / 2;
      if (round > 0) InTurn(UpdateSteps);
      InTurn(UpdateFaculties);
      InTurn(Decide);
      due = false;
      InTurn([&](AgentData& agent) {
        agent.arriving = InputId::kNone;
        due = due || NextDue(agent) <= agent.now;
      });
      if (waits()) break;
      if (due) continue;
      // A message waits until all else has settled, so whatever is going to listen is listening.
      InTurn([&](AgentData& agent) {
        if (!HasMail(agent)) return;
        due = true;
        if (round < kMaxStepsAtOnce) Deliver(agent);
      });
    }
    runtime_.suspects_loop = false;
    if (waits()) return AdvanceStatus::kUnfinished;
    due ? ReportLoop() : runtime_.loop.clear();
    return due ? AdvanceStatus::kLoop : AdvanceStatus::kDone;
  }

  // A jump allocates, so a pass that is likely to be short does not begin with one.
  void ExpectFewEvents() { until_jump_ = kWorthwhileJump; }

 private:
  // A jump has to save this many events to pay for itself.
  static constexpr int64_t kWorthwhileJump = 16;
  static constexpr int64_t kLongestPatience = 1024;

  // Where jumps do not pay, they are tried ever more rarely. When one is tried changes no result.
  Time TryJump(Time left) {
    if (!offline_ || --until_jump_ > 0 || !team_.keeper().type().options.jumps) return {};
    const Jumped jumped = Jump(team_, left);
    patience_ = jumped.events >= kWorthwhileJump ? 1 : std::min(2 * patience_, kLongestPatience);
    until_jump_ = patience_ + 1;
    return jumped.span;
  }

  void EndFrame() {
    for (size_t i = 0; i < team_.size(); ++i) {
      AgentData& agent = team_[i];
      if (agent.paused) continue;
      ForEachAlarm(agent, [&](Alarm& alarm) {
        if (alarm.each_frame) alarm.wake = agent.now;
      });
    }
  }

  template <typename Turn>
  void InTurn(Turn turn) {
    for (size_t i = 0; i < team_.size(); ++i) {
      if (team_[i].active) turn(team_[i]);
    }
  }

  bool waits() const { return runtime_.waiting != Waiting::kNo; }

  // Plays the present instant out.
  AdvanceStatus Settle() {
    for (size_t i = 0; i < team_.size(); ++i) {
      AgentData& agent = team_[i];
      agent.active = !agent.paused;
      if (agent.active && agent.restored) Reconsider(agent);
      if (agent.active && agent.offline != offline_) SwitchMode(agent);
    }
    if (waits()) return AdvanceStatus::kUnfinished;
    runtime_.timers_pending = true;
    InTurn(UpdateSteps);
    FireTimers();
    runtime_.timers_pending = false;

    return FinishInstant();
  }

  // Makes whatever plans due. With the content that was saved, that changes nothing.
  static void Reconsider(AgentData& agent) {
    agent.restored = false;
    ForEachPursuit(agent, [&](Pursuit& pursuit) {
      agent.root.wake = agent.now;
      const bool plans_inside = pursuit.next && pursuit.next->owner && pursuit.runner.watch;
      if (plans_inside) pursuit.runner.wake = agent.now;
    });
  }

  void SwitchMode(AgentData& agent) const {
    agent.offline = offline_;
    if (!offline_) agent.online_since = agent.now;
    agent.awaiting_senses = false;
    SwitchFaculties(agent);
    ForEachPursuit(agent, [&](Pursuit& pursuit) { SwitchStep(agent, pursuit); });
    agent.root.wake = agent.now;
    Wake(agent);
  }

  static void UpdateSteps(AgentData& agent) {
    ForEachPursuit(agent, [&](Pursuit& pursuit) {
      if (pursuit.runner.wake <= agent.now) UpdateStep(agent, pursuit);
    });
    if (agent.next_retry <= agent.now) {
      Wake(agent);
      ScheduleRetry(agent);
    }
  }

  static void Decide(AgentData& agent) {
    Runner& root = agent.root;
    if (root.wake > agent.now) return;
    FreeOrders(agent);
    AgentContext context(agent, agent.now - std::exchange(root.updated, agent.now));
    const Progress progress =
        root.lifecycle.Update(*agent.type().options.root, context, root.memory());
    root.Await(progress.running() ? progress : Progress::Running(), agent.now);
  }

  void FireTimers() {
    FireTimers(team_.first(), /*shared=*/true);
    for (size_t i = 1; i < team_.size(); ++i) FireTimers(team_[i], /*shared=*/false);
  }

  // Fires the agent's own timers and, if asked, the shared ones, all in file order.
  void FireTimers(AgentData& agent, bool shared) {
    AgentData& keeper = team_.keeper();
    const bool own_due = agent.active && agent.next_timer <= agent.now;
    const bool shared_due =
        shared && (team_.is_group() ? keeper.next_timer <= keeper.now : own_due);
    if (!own_due && !shared_due) return;
    if (own_due) agent.next_timer = kNever;
    if (shared_due) keeper.next_timer = kNever;
    for (const TimerInfo& info : agent.type().timers) {
      if (!(info.timer->shared ? shared_due : own_due)) continue;
      AgentData& clock = info.timer->shared ? keeper : agent;
      const Time wait = UntilFiring(clock, info);
      clock.next_timer = std::min(clock.next_timer, clock.now + wait);
      if (wait == info.period && AllHold(info.timer->when, agent.facts)) {
        Apply(agent, info.landing.effects(offline_));
      }
    }
  }

  void ReportLoop() {
    std::ranges::sort(runtime_.loop);
    for (size_t i = 0; i < team_.size(); ++i) {
      AgentData& agent = team_[i];
      if (!agent.active || (NextDue(agent) > agent.now && !HasMail(agent))) continue;
      // A behavior can also spin by itself.
      if (runtime_.loop.empty()) Emit(agent, {.kind = EventKind::kLoop});
      for (const ActionId action : runtime_.loop) {
        Emit(agent, {.kind = EventKind::kLoop, .action = action});
      }
      return;
    }
  }

  Team team_;
  RuntimeData& runtime_;
  bool offline_;
  int64_t patience_ = 1;
  int64_t until_jump_ = 1;
};

// `kDone` if that much more time may pass.
AdvanceStatus Admit(Team team, Time time) {
  const AgentData& keeper = team.keeper();
  if (keeper.runtime->busy || keeper.id != AgentId::kNone ||
      (!team.is_group() && keeper.group != nullptr)) {
    return AdvanceStatus::kRefused;
  }
  if (time < Time::zero() || time > kEndOfTime - keeper.now - keeper.backlog) {
    return AdvanceStatus::kInvalidTime;
  }
  return keeper.paused && !team.is_group() ? AdvanceStatus::kPaused : AdvanceStatus::kDone;
}

}  // namespace

AdvanceStatus Advance(Team team, Time elapsed) {
  if (const AdvanceStatus status = Admit(team, elapsed); status != AdvanceStatus::kDone) {
    return status;
  }
  RuntimeData& runtime = *team.keeper().runtime;
  const BusyScope busy(runtime);
  runtime.work = 0;
  const AdvanceStatus status = TakeTurn(team, elapsed, {});
  return runtime.abandoned() ? AdvanceStatus::kDone : status;
}

AdvanceStatus TakeTurn(Team team, Time& left, const TurnOptions& options) {
  if (team.keeper().backlog > Time::zero()) {
    const AdvanceStatus status = PassBacklog(team, kNoBudget);
    if (status != AdvanceStatus::kDone) return status;
  }
  Timeline timeline(team, options.offline);
  timeline.ExpectFewEvents();
  if (options.sense && !options.offline) timeline.Sense();
  return timeline.Pass(left, kNoBudget);
}

AdvanceStatus PassBacklog(Team team, int64_t budget) {
  Time& backlog = team.keeper().backlog;
  const AdvanceStatus status = Timeline(team, /*offline=*/true).Pass(backlog, budget);
  if (status == AdvanceStatus::kLoop) backlog = Time::zero();
  return status;
}

AdvanceStatus FinishInstant(Team team) { return Timeline(team, /*offline=*/false).FinishInstant(); }

Time UntilDue(Team team) {
  const AgentData& keeper = team.keeper();
  Time span = team.is_group() ? keeper.next_timer - keeper.now : kNever;
  for (size_t i = 0; i < team.size(); ++i) {
    const AgentData& agent = team[i];
    if (!agent.paused) span = std::min(span, HasMail(agent) ? Time() : NextDue(agent) - agent.now);
  }
  return span;
}

void MoveClocks(Team team, Time span) {
  if (team.is_group()) team.keeper().now += span;
  for (size_t i = 0; i < team.size(); ++i) {
    if (!team[i].paused) team[i].now += span;
  }
}

AdvanceStatus CatchUp(Team team, Time away, Summary& summary, int64_t budget) {
  if (const AdvanceStatus status = Admit(team, away); status != AdvanceStatus::kDone) return status;
  AgentData& keeper = team.keeper();
  RuntimeData& runtime = *keeper.runtime;
  const BusyScope busy(runtime);
  Access::Data(summary.completed).resize(keeper.type().actions.size());
  Access::Data(summary.failed).resize(keeper.type().actions.size());
  std::vector<State> before = {team.first().facts};
  for (size_t i = 1; i < team.size(); ++i) before.push_back(team[i].facts);
  const Time start = keeper.now;

  keeper.backlog += away;
  runtime.summary = &summary;
  runtime.work = 0;
  const AdvanceStatus status = Timeline(team, /*offline=*/true).Pass(keeper.backlog, budget);
  runtime.summary = nullptr;

  summary.elapsed += keeper.now - start;
  summary.remaining = keeper.backlog;
  summary.work += runtime.work;
  summary.loop = runtime.loop;
  for (uint32_t i = 0; i < before.size(); ++i) {
    AddChanges(i, before[i], i == 0 ? team.first().facts : team[i].facts, summary);
  }
  if (status == AdvanceStatus::kLoop) keeper.backlog = Time::zero();
  return runtime.abandoned() ? AdvanceStatus::kDone : status;
}

void RescheduleTimers(AgentData& agent) {
  if (agent.next_timer > agent.now) ScheduleTimers(agent);
}

void ScheduleTimers(AgentData& agent) {
  agent.next_timer = kNever;
  for (const TimerInfo& info : agent.type().timers) {
    if (!Keeps(agent, info.timer->shared)) continue;
    agent.next_timer = std::min(agent.next_timer, agent.now + UntilFiring(agent, info));
  }
}

void StopRoot(AgentData& agent) {
  Runner& root = agent.root;
  AgentContext context(agent);
  root.lifecycle.Stop(*agent.type().options.root, context, root.memory(), Reason::kCanceled);
  root.Await(Progress::RunningUntil(agent.now), agent.now);
}

void Reset(AgentData& agent, std::span<const FactId> keep) {
  StopRoot(agent);
  if (agent.runtime->abandoned()) return;
  const Schema& schema = agent.facts.schema();
  for (uint32_t i = 0; i < schema.fact_count(); ++i) {
    const FactId fact{i};
    if (Keeps(agent, schema[fact].shared) && std::ranges::find(keep, fact) == keep.end()) {
      SetFact(agent, fact, schema[fact].start);
    }
  }
  ResetVariables(agent);
  if (agent.extras) {
    agent.extras->failing.clear();
    agent.extras->planless.clear();
  }
  CreateFaculties(agent);
  agent.gait = {};
  agent.timers_since = agent.now;
  ScheduleTimers(agent);
  ScheduleRetry(agent);
}

}  // namespace goap::internal
