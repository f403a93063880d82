#include "agents/src/timeline/timeline.h"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "agents/src/context/agent_context.h"
#include "agents/src/context/changes.h"
#include "agents/src/context/events.h"
#include "agents/src/context/faculties.h"
#include "agents/src/context/variables.h"
#include "agents/src/data/summary_changes.h"
#include "agents/src/execution/back_off.h"
#include "agents/src/execution/goals.h"
#include "agents/src/execution/step.h"
#include "agents/src/skip/skipper.h"
#include "agents/src/timeline/loops.h"

namespace goap::internal::inline agents {
namespace {

// Takes a team from event to event, online or offline.
class Timeline {
 public:
  Timeline(Team team, bool offline)
      : team_(team), runtime_(*team.clock_owner().runtime), offline_(offline) {
    runtime_.report.quiet = offline && !runtime_.options.offline_events;
  }
  Timeline(const Timeline&) = delete;
  Timeline& operator=(const Timeline&) = delete;
  ~Timeline() { runtime_.report.quiet = false; }

  // Lets the game report what it sees.
  void Sense() {
    for (size_t i = 0; i < team_.size(); ++i) {
      AgentData& agent = team_[i];
      if (agent.paused) continue;
      if (agent.offline) SwitchMode(agent);
      AgentContext context(agent);
      const auto& sense = agent.type().options.sense;
      if (sense && !runtime_.abandoned()) runtime_.Guard([&] { sense(context); });
      if (std::exchange(agent.awaiting_senses, false)) MarkChanged(agent);
    }
  }

  // Counts `left` down to 0. Returns false if the budget runs out first, or the team has to wait.
  bool Pass(Time& left, int64_t budget, bool likely_short) {
    if (!Settle()) return false;
    Skipper skipper(team_, offline_, likely_short);
    while (left > Time::zero()) {
      Time span = skipper.SkipAhead(left);
      if (span == Time::zero()) {
        span = std::min(left, UntilDue(team_));
        MoveClocks(team_, span);
        if (!offline_ && span == left) EndFrame();
      }
      left -= span;
      if (!Settle() || (runtime_.turn.work >= budget && left > Time::zero())) return false;
    }
    return true;
  }

  // Plays out an instant whose steps have ended and whose timers have fired. Each further round
  // ends the steps that took no time and decides again. Returns false if the team has to wait.
  bool FinishInstant() {
    for (;; ForEachActive(UpdateSteps)) {
      ++runtime_.turn.work;
      ForEachActive(UpdateFaculties);
      ForEachActive(Decide);
      bool due = false;
      bool has_mail = false;
      ForEachActive([&](AgentData& agent) {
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
      ForEachActive(Deliver);
    }
    ForEachActive(ForgetDisplaced);
    return true;
  }

 private:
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
  void ForEachActive(Turn turn) {
    for (size_t i = 0; i < team_.size(); ++i) {
      if (team_[i].active && !team_[i].stalled) turn(team_[i]);
    }
  }

  bool waits() const { return runtime_.turn.waiting != Waiting::kNo; }

  bool Suspend() {
    SuspendLoopWatch(team_);
    return false;
  }

  void ReportMissingBody(AgentData& agent) {
    agent.lacks_body = false;
    AdvanceStatus& trouble = team_.clock_owner().MakeExtras().trouble;
    if (trouble == AdvanceStatus::kDone) trouble = AdvanceStatus::kNoBody;
    Emit(agent, {.kind = EventKind::kNoBody, .reason = Reason::kNoBody});
  }

  static void Deliver(AgentData& agent) {
    if (!HasMail(agent)) return;
    DeliverMessage(agent);
    // A payload may be text, whose copy allocates.
    if (agent.runtime->options.outbox == nullptr && !agent.faculties) return;
    Emit(agent, {.kind = EventKind::kMessage,
                 .channel = agent.arriving,
                 .payload = agent.blackboard.Get(agent.arriving)});
  }

  // Once time passes, an interrupted goal can no longer be resumed where it was.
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
    runtime_.instant.timers_pending = true;
    ForEachActive(UpdateSteps);
    FireTimers();
    runtime_.instant.timers_pending = false;

    return FinishInstant();
  }

  // After a restore, has every pursuit decide again. If the content is as it was saved, that
  // changes nothing.
  static void Reconsider(AgentData& agent) {
    agent.restored = false;
    ForEachPursuit(agent, [&](Pursuit& pursuit) {
      agent.root.wake = agent.now;
      const bool plans_inside = pursuit.next && pursuit.next->owner && pursuit.step.runner.watch;
      if (plans_inside) pursuit.step.runner.wake = agent.now;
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
      if (pursuit.step.runner.wake <= agent.now) UpdateStep(agent, pursuit);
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
    AgentData& clock_owner = team_.clock_owner();
    const bool own_due = agent.active && agent.next_timer <= agent.now;
    const bool shared_due =
        shared && (team_.is_group() ? clock_owner.next_timer <= clock_owner.now : own_due);
    if (!own_due && !shared_due) return;
    if (own_due) agent.next_timer = kNever;
    if (shared_due) clock_owner.next_timer = kNever;
    for (const TimerInfo& info : agent.type().timers) {
      if (!(info.timer->shared ? shared_due : own_due)) continue;
      AgentData& clock = info.timer->shared ? clock_owner : agent;
      const Time wait = UntilFiring(clock, info);
      clock.next_timer = std::min(clock.next_timer, clock.now + wait);
      if (wait != info.period || !AllHold(info.timer->when, agent.facts)) continue;
      if (ApplyToAgent(agent, info.effects.For(offline_))) continue;
      if (int64_t* skipped = SkippedCount(agent, info)) AddToCount(*skipped, 1);
    }
  }

  Team team_;
  RuntimeData& runtime_;
  bool offline_;
};

}  // namespace

AdvanceStatus CheckAdvance(Team team, Time time) {
  const AgentData& clock_owner = team.clock_owner();
  if (clock_owner.runtime->call.busy || clock_owner.id != AgentId::kNone ||
      (!team.is_group() && clock_owner.group != nullptr)) {
    return AdvanceStatus::kRefused;
  }
  if (time < Time::zero() || time > kEndOfTime - clock_owner.now - clock_owner.backlog) {
    return AdvanceStatus::kInvalidTime;
  }
  return clock_owner.paused && !team.is_group() ? AdvanceStatus::kPaused : AdvanceStatus::kDone;
}

AdvanceStatus Advance(Team team, Time elapsed) {
  if (const AdvanceStatus status = CheckAdvance(team, elapsed); status != AdvanceStatus::kDone) {
    return status;
  }
  RuntimeData& runtime = *team.clock_owner().runtime;
  const BusyScope busy(runtime);
  runtime.turn.work = 0;
  const AdvanceStatus status = TakeTurn(team, elapsed, {});
  return runtime.abandoned() ? AdvanceStatus::kDone : status;
}

AdvanceStatus TakeTurn(Team team, Time& left, const TurnOptions& options) {
  AgentData& clock_owner = team.clock_owner();
  if (clock_owner.extras) clock_owner.extras->unreported = nullptr;
  if (clock_owner.backlog > Time::zero() && !PassBacklog(team, kNoBudget)) {
    return AdvanceStatus::kUnfinished;
  }
  Timeline timeline(team, options.offline);
  if (options.sense && !options.offline) timeline.Sense();
  return timeline.Pass(left, kNoBudget, /*likely_short=*/true) ? StatusAtEnd(team)
                                                               : AdvanceStatus::kUnfinished;
}

bool PassBacklog(Team team, int64_t budget) {
  return Timeline(team, /*offline=*/true)
      .Pass(team.clock_owner().backlog, budget, /*likely_short=*/false);
}

AdvanceStatus StatusAtEnd(Team team) {
  Extras* extras = team.clock_owner().extras.get();
  return extras != nullptr ? std::exchange(extras->trouble, {}) : AdvanceStatus::kDone;
}

AdvanceStatus FinishInstant(Team team) {
  StartLoopWatch(team);
  const bool finished = Timeline(team, /*offline=*/false).FinishInstant();
  return finished ? StatusAtEnd(team) : AdvanceStatus::kUnfinished;
}

}  // namespace goap::internal::inline agents
