#include "agents/src/timeline/timeline.h"

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "agents/src/context/agent_context.h"
#include "agents/src/context/changes.h"
#include "agents/src/context/drive.h"
#include "agents/src/context/events.h"
#include "agents/src/context/faculties.h"
#include "agents/src/context/variables.h"
#include "agents/src/data/summary_changes.h"
#include "agents/src/execution/back_off.h"
#include "agents/src/execution/goals.h"
#include "agents/src/execution/step.h"
#include "agents/src/skip/planless.h"
#include "agents/src/skip/skipper.h"
#include "agents/src/timeline/absence.h"
#include "agents/src/timeline/loops.h"
#include "agents/src/timeline/member_pass.h"

namespace goap::internal::inline agents {
namespace {

// Where in a round an instant goes on.
struct Cursor {
  Stage stage = Stage::kNone;
  size_t member = 0;
};

// Takes a team from event to event, online or offline.
class Timeline {
 public:
  Timeline(Team team, bool offline)
      : team_(team),
        runtime_(*team.clock_owner().runtime),
        offline_(offline),
        driven_(DriveOf(team.clock_owner()) != nullptr) {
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
      if (agent.awaiting_senses) MarkChanged(agent);
      agent.awaiting_senses = false;
    }
  }

  // Counts `left` down to 0. Returns false if the work runs out first, or the team has to wait.
  bool Pass(Time& left, bool likely_short) {
    const Cursor resumed = Enter();
    if (!Settle(resumed)) return false;
    Skipper skipper(team_, offline_, likely_short);
    // Every call gets on, by an instant that it finishes or by one that it begins.
    for (bool got_on = resumed.stage != Stage::kNone; left > Time::zero(); got_on = true) {
      const WorkLimits& limits = runtime_.turn.limits;
      if (got_on && runtime_.turn.work >= limits.instants && left <= limits.may_owe) return false;
      Time span = skipper.SkipAhead(left);
      if (span == Time::zero()) {
        span = std::min(left, UntilDue(team_));
        MoveClocks(team_, span);
        if (!offline_ && span == left) EndFrame();
      }
      left -= span;
      if (!Settle(Enter())) return false;
    }
    return true;
  }

  // Plays out an instant whose steps have ended and whose timers have fired. Each further round
  // ends the steps that took no time and decides again. Returns false if it is left unfinished.
  bool FinishInstant(Cursor from = {}) {
    for (int64_t round = 0;; ++round, from = {Stage::kSteps}) {
      WorkLimits& limits = runtime_.turn.limits;
      if (round == kRoundsAtOnce) limits.decisions = std::min(limits.decisions, limits.searches);
      if (!PlayRound(from)) return Suspend();
      runtime_.turn.work += 1 + static_cast<int64_t>(team_.size()) / kLooksPerUnit;
      bool due = false;
      bool has_mail = false;
      ForEachActive([&](AgentData& agent) {
        agent.arriving = InputId::kNone;
        if (agent.lacks_body) ReportMissingBody(agent);
        due = due || NextDue(agent) <= agent.now;
        has_mail = has_mail || HasMail(agent);
      });
      if (driven_ && !due) due = HasVariableTimersDue();
      if (driven_ && !due && !has_mail && !waits()) due = UpdateFlows();
      if (!due && !has_mail && !waits()) break;
      WatchForLoop(team_, offline_);
      if (waits()) return Suspend();
      if (due) continue;
      // A message waits until all else has settled, so whatever is going to listen is listening.
      ForEachActive(Deliver);
    }
    ForEachActive(ForgetDisplaced);
    if (runtime_.report.on_instant) runtime_.report.on_instant();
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

  bool HasVariableTimersDue() const {
    for (size_t i = 0; i < team_.size(); ++i) {
      if (team_[i].active && HasVariableTimerDue(team_[i])) return true;
    }
    return team_.is_group() && HasVariableTimerDue(team_.clock_owner());
  }

  // Returns whether that has given a member something to do.
  bool UpdateFlows() {
    UpdateDrives(team_);
    bool due = false;
    ForEachActive([&](const AgentData& agent) { due = due || NextDue(agent) <= agent.now; });
    return due;
  }

  // Plays a round from the cursor on. Without one, its steps have been updated already.
  bool PlayRound(Cursor from) {
    if (from.stage == Stage::kSteps && !PlayStage(from, UpdateSteps)) return false;
    if (from.stage == Stage::kDecision) return PlayStage(from, Decide);
    // A step or a timer may have shortened a period.
    while (driven_ && HasVariableTimersDue()) FireTimers(MemberPass(team_));
    ForEachActive(UpdateFaculties);
    return PlayStage({Stage::kDecision}, Decide);
  }

  // Returns false if the work runs out or a search has to wait. The member whose turn it is then
  // remembers the stage, so the others keep their order however the instant is sliced.
  template <typename Turn>
  bool PlayStage(Cursor from, Turn turn) {
    const MemberPass pass(team_);
    for (size_t i = from.member; i < team_.size(); ++i) {
      AgentData& agent = team_[i];
      if (!agent.active || agent.stalled) continue;
      pass.BeginTurn(agent);
      const bool has_work = runtime_.turn.work < runtime_.turn.limits.decisions;
      if (has_work) turn(agent);
      if (std::exchange(runtime_.instant.waits_on_goal, false)) ExemptHopelessGoals(agent);
      if (!has_work || runtime_.awaits_plan()) {
        agent.resumes_at = from.stage;
        return false;
      }
      // If it had a paused search and has not asked for it, it no longer needs that.
      DropSearch(agent);
    }
    return true;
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

  // Readies the members for the present instant. Returns where it goes on, if it was unfinished.
  Cursor Enter() {
    StartLoopWatch(team_);
    Cursor cursor;
    bool timers_due = team_.is_group() && team_.clock_owner().next_timer <= team_.clock_owner().now;
    for (size_t i = 0; i < team_.size(); ++i) {
      AgentData& agent = team_[i];
      agent.active = !agent.paused;
      if (agent.stalled && agent.extras->stalled_until <= agent.now) agent.stalled = false;
      if (agent.active && agent.restored) Reconsider(agent);
      if (agent.active && agent.offline != offline_) SwitchMode(agent);
      timers_due = timers_due || (agent.active && agent.next_timer <= agent.now);
      if (agent.resumes_at == Stage::kNone) continue;
      cursor = {agent.resumes_at, i};
      agent.resumes_at = Stage::kNone;
      if (!agent.active) DropSearch(agent);
    }
    // The member that was waiting has been paused, and a crowd has moved the others on.
    return timers_due ? Cursor() : cursor;
  }

  // Plays the present instant out, unless it has to be left unfinished.
  bool Settle(Cursor from) {
    if (from.stage != Stage::kNone) return FinishInstant(from);
    if (waits()) return Suspend();
    for (size_t i = 0; driven_ && i < team_.size(); ++i) {
      if (team_[i].active) WakeAtTurn(team_[i]);
    }
    runtime_.instant.timers_pending = true;
    EndStepsAndFireTimers();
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
      IsRetryDue(agent) ? Wake(agent) : ChooseAgain(agent);
      ScheduleRetry(agent);
    }
    ForEachPursuit(agent, [&](Pursuit& pursuit) {
      if (pursuit.step.runner.wake > agent.now || agent.runtime->awaits_plan()) return;
      UpdateStep(agent, pursuit);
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
    ++agent.runtime->turn.work;
  }

  void EndStepsAndFireTimers() {
    const MemberPass pass(team_);
    ForEachActive([&](AgentData& agent) {
      pass.BeginTurn(agent);
      UpdateSteps(agent);
    });
    FireTimers(pass);
  }

  void FireTimers(const MemberPass& pass) {
    for (size_t i = 0; i < std::max<size_t>(team_.size(), 1); ++i) {
      AgentData& agent = i == 0 ? team_.first() : team_[i];
      std::vector<uint32_t>& due = runtime_.scratch.due_timers;
      due.clear();
      if (agent.active) TakeTimers(agent, due);
      if (i == 0 && team_.is_group()) TakeTimers(team_.clock_owner(), due);
      if (due.empty()) continue;
      if (driven_ || team_.is_group()) std::ranges::sort(due);
      pass.BeginTurn(agent);
      FireTimers(agent, due);
    }
  }

  void TakeTimers(AgentData& clock, std::vector<uint32_t>& due) const {
    if (clock.next_timer <= clock.now) TakeDueTimers(clock, due);
    if (!driven_) return;
    HearAnyLoggedChanges(clock);
    TakeVariableTimers(clock, due);
  }

  void FireTimers(AgentData& agent, std::span<const uint32_t> timers) {
    runtime_.turn.work += std::ssize(timers) / kFiringsPerUnit;
    for (const uint32_t timer : timers) {
      const TimerInfo& info = agent.type().timers[timer];
      if (!AllHold(info.timer->when, agent.facts)) continue;
      const bool applied = ApplyToAgent(agent, info.effects.For(offline_), {.is_timer = true});
      runtime_.report.log.Add({info.effects.all, {}, applied});
      if (applied) continue;
      if (int64_t* skipped = SkippedCount(agent, info)) AddToCount(*skipped, 1);
    }
  }

  Team team_;
  RuntimeData& runtime_;
  bool offline_;
  bool driven_;
};

// Only searches are held to the work that the time brings. Whatever its events cost, a call plays
// its own time and as much again of what is owed, or a large group might never catch up.
WorkLimits PacedLimits(Time elapsed, Time owed) {
  const int64_t work = PacedWork(elapsed);
  return {
      .searches = work, .instants = work, .may_owe = owed - elapsed, .least_slice = kTrivialSearch};
}

}  // namespace

AdvanceStatus CheckAdvance(Team team, Time time) {
  const AgentData& clock_owner = team.clock_owner();
  if (clock_owner.runtime->call.busy || clock_owner.id != AgentId::kNone ||
      (!team.is_group() && clock_owner.group != nullptr)) {
    return AdvanceStatus::kRefused;
  }
  if (time < Time::zero() || time > TimeToEnd(clock_owner)) {
    return AdvanceStatus::kInvalidTime;
  }
  return clock_owner.paused && !team.is_group() ? AdvanceStatus::kPaused : AdvanceStatus::kDone;
}

AdvanceStatus Advance(Team team, Time elapsed, int64_t budget) {
  if (const AdvanceStatus status = CheckAdvance(team, elapsed); status != AdvanceStatus::kDone) {
    return status;
  }
  AgentData& clock_owner = team.clock_owner();
  RuntimeData& runtime = *clock_owner.runtime;
  const BusyScope busy(runtime);
  if (clock_owner.catching_up && !PassBacklog(team)) return AdvanceStatus::kDone;
  const Time owed = TakeOwed(clock_owner);
  const LimitScope limits(
      runtime, budget == kPacedBudget ? PacedLimits(elapsed, owed) : WorkLimits::Within(budget));
  Time left = owed + elapsed;
  const AdvanceStatus status = TakeTurn(team, left, {});
  if (left > Time::zero()) clock_owner.MakeExtras().owed = left;
  return runtime.abandoned() ? AdvanceStatus::kDone : status;
}

AdvanceStatus TakeTurn(Team team, Time& left, const TurnOptions& options) {
  AgentData& clock_owner = team.clock_owner();
  if (clock_owner.extras) clock_owner.extras->unreported = nullptr;
  if (clock_owner.catching_up && !PassBacklog(team)) return AdvanceStatus::kUnfinished;
  if (HasReturned(clock_owner)) EndAbsence(team);
  Timeline timeline(team, options.offline);
  if (options.sense && !options.offline) timeline.Sense();
  return timeline.Pass(left, /*likely_short=*/true) ? StatusAtEnd(team)
                                                    : AdvanceStatus::kUnfinished;
}

Time AddToBacklog(Team team, Time away, Time owed) {
  AgentData& clock_owner = team.clock_owner();
  const Time counted = CountAbsence(team, away);
  clock_owner.backlog += std::min(counted + owed, TimeToEnd(clock_owner));
  clock_owner.backlog += TakeOwed(clock_owner);
  clock_owner.catching_up = true;
  return away - counted;
}

bool PassBacklog(Team team) {
  AgentData& clock_owner = team.clock_owner();
  const bool over =
      Timeline(team, /*offline=*/true).Pass(clock_owner.backlog, /*likely_short=*/false);
  clock_owner.catching_up = !over;
  return over;
}

void PassSomeBacklog(Team team, Time span) {
  AgentData& clock_owner = team.clock_owner();
  clock_owner.backlog -= span;
  Timeline(team, /*offline=*/true).Pass(span, /*likely_short=*/true);
  clock_owner.backlog += span;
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
