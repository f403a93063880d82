#include "agents/src/timeline/timeline.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "agents/src/context/changes.h"
#include "agents/src/data/summary_changes.h"
#include "agents/src/execution/back_off.h"
#include "agents/src/execution/pursuit.h"
#include "agents/src/execution/step.h"
#include "agents/src/skip/cycle.h"
#include "agents/src/skip/jump.h"
#include "agents/src/timeline/loops.h"

namespace goap::internal::inline agents {
namespace {

// Whether what is shared, or what is not, is this agent's to look after.
bool Keeps(const AgentData& agent, bool shared) {
  return agent.group == nullptr || shared == (&agent == &agent.group->commons);
}

// The next moment at which something is due, on the agent's clock.
Time NextDue(const AgentData& agent) {
  if (agent.stalled) return std::min(agent.next_timer, agent.extras->stalled_until);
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
      if (sense && !runtime_.abandoned()) runtime_.Guard([&] { sense(context); });
      if (std::exchange(agent.awaiting_senses, false)) Stir(agent);
    }
  }

  // Counts `left` down to 0. Returns false if the budget runs out first, or the team has to wait.
  bool Pass(Time& left, int64_t budget) {
    if (!Settle()) return false;
    // The events of a skipped cycle could not be reported.
    const bool skips = offline_ && team_.keeper().type().options.jumps &&
                       (runtime_.quiet || runtime_.options.outbox == nullptr);
    CycleFinder cycles(team_);
    while (left > Time::zero()) {
      Time span = skips ? cycles.Skip(left) : Time::zero();
      if (span == Time::zero()) span = TryJump(left);
      if (span == Time::zero()) {
        span = std::min(left, UntilDue(team_));
        MoveClocks(team_, span);
        if (!offline_ && span == left) EndFrame();
      }
      left -= span;
      if (!Settle() || (runtime_.work >= budget && left > Time::zero())) return false;
    }
    return true;
  }

  // Plays out an instant whose steps have ended and whose timers have fired. Each further round
  // ends the steps that took no time and decides again. Returns false if the team has to wait.
  bool FinishInstant() {
    for (;; InTurn(UpdateSteps)) {
      ++runtime_.work;
      InTurn(UpdateFaculties);
      InTurn(Decide);
      bool due = false;
      bool has_mail = false;
      InTurn([&](AgentData& agent) {
        agent.arriving = InputId::kNone;
        if (agent.lacks_body) ReportMissingBody(agent);
        due = due || NextDue(agent) <= agent.now;
        has_mail = has_mail || HasMail(agent);
      });
      if (!due && !has_mail && !waits()) break;
      WatchForLoop(team_, offline_);
      if (waits()) return Suspend();
      if (due) continue;
      // A message waits until all else has settled, so whatever is going to listen is listening.
      InTurn([](AgentData& agent) {
        if (HasMail(agent)) Deliver(agent);
      });
    }
    InTurn(ForgetDisplaced);
    return true;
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
      if (team_[i].active && !team_[i].stalled) turn(team_[i]);
    }
  }

  bool waits() const { return runtime_.waiting != Waiting::kNo; }

  bool Suspend() {
    SuspendLoopWatch(team_);
    return false;
  }

  void ReportMissingBody(AgentData& agent) {
    agent.lacks_body = false;
    AdvanceStatus& trouble = team_.keeper().MakeExtras().trouble;
    if (trouble == AdvanceStatus::kDone) trouble = AdvanceStatus::kNoBody;
    Emit(agent, {.kind = EventKind::kNoBody, .reason = Reason::kNoBody});
  }

  // Once time passes, a challenger's interruption stands.
  static void ForgetDisplaced(AgentData& agent) {
    ForEachPursuit(agent, [](Pursuit& pursuit) {
      if (pursuit.extras) pursuit.extras->displaced.goal = GoalId::kNone;
    });
  }

  // Plays the present instant out, unless the team has to wait.
  bool Settle() {
    StartLoopWatch(team_);
    for (size_t i = 0; i < team_.size(); ++i) {
      AgentData& agent = team_[i];
      agent.active = !agent.paused;
      if (agent.stalled && agent.extras->stalled_until <= agent.now) agent.stalled = false;
      if (agent.active && agent.restored) Reconsider(agent);
      if (agent.active && agent.offline != offline_) SwitchMode(agent);
    }
    if (waits()) return Suspend();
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
    if (agent.next_retry <= agent.now) {
      Wake(agent);
      ScheduleRetry(agent);
    }
    ForEachPursuit(agent, [&](Pursuit& pursuit) {
      if (pursuit.runner.wake <= agent.now) UpdateStep(agent, pursuit);
    });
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
      if (wait != info.period || !AllHold(info.timer->when, agent.facts)) continue;
      if (!Apply(agent, info.landing.effects(offline_))) CountSkipped(agent, info, 1);
    }
  }

  Team team_;
  RuntimeData& runtime_;
  bool offline_;
  int64_t patience_ = 1;
  int64_t until_jump_ = 1;
};

}  // namespace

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
  AgentData& keeper = team.keeper();
  if (keeper.extras) keeper.extras->unreported = nullptr;
  if (keeper.backlog > Time::zero() && !PassBacklog(team, kNoBudget)) {
    return AdvanceStatus::kUnfinished;
  }
  Timeline timeline(team, options.offline);
  timeline.ExpectFewEvents();
  if (options.sense && !options.offline) timeline.Sense();
  return timeline.Pass(left, kNoBudget) ? StatusAtEnd(team) : AdvanceStatus::kUnfinished;
}

bool PassBacklog(Team team, int64_t budget) {
  return Timeline(team, /*offline=*/true).Pass(team.keeper().backlog, budget);
}

AdvanceStatus StatusAtEnd(Team team) {
  Extras* extras = team.keeper().extras.get();
  return extras != nullptr ? std::exchange(extras->trouble, {}) : AdvanceStatus::kDone;
}

AdvanceStatus FinishInstant(Team team) {
  StartLoopWatch(team);
  const bool finished = Timeline(team, /*offline=*/false).FinishInstant();
  return finished ? StatusAtEnd(team) : AdvanceStatus::kUnfinished;
}

Time UntilDue(const AgentData& agent) {
  return HasMail(agent) && !agent.stalled ? Time() : std::max(NextDue(agent) - agent.now, Time());
}

Time UntilDue(Team team) {
  const AgentData& keeper = team.keeper();
  Time span = team.is_group() ? keeper.next_timer - keeper.now : kNever;
  for (size_t i = 0; i < team.size(); ++i) {
    if (!team[i].paused) span = std::min(span, UntilDue(team[i]));
  }
  return span;
}

void MoveClocks(Team team, Time span) {
  if (team.is_group()) team.keeper().now += span;
  for (size_t i = 0; i < team.size(); ++i) {
    if (!team[i].paused) team[i].now += span;
  }
}

void CountSkipped(AgentData& agent, const TimerInfo& timer, int64_t firings) {
  Summary* summary = agent.runtime->summary;
  if (summary == nullptr) return;
  AddToCount(CountsData::Of(summary->skipped)[&timer - agent.type().timers.data()], firings);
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
  agent.stalled = false;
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
    agent.extras->loops = {};
  }
  CreateFaculties(agent);
  agent.gait = {};
  agent.timers_since = agent.now;
  ScheduleTimers(agent);
  ScheduleRetry(agent);
}

}  // namespace goap::internal::inline agents
