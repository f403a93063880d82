#include "agents/src/skip/jump.h"

#include <algorithm>
#include <cmath>
#include <list>
#include <optional>
#include <utility>
#include <vector>

#include "agents/src/context/changes.h"
#include "agents/src/execution/back_off.h"
#include "agents/src/execution/checks.h"
#include "agents/src/execution/plan_review.h"
#include "agents/src/execution/pursuit.h"
#include "agents/src/execution/step.h"
#include "agents/src/execution/waits.h"
#include "agents/src/skip/forecast.h"
#include "behaviors/internal/blackboard_store.h"
#include "worldstate/internal/packing.h"
#include "worldstate/internal/postfix.h"
#include "worldstate/internal/run.h"
#include "worldstate/internal/scalar.h"

namespace goap::internal::inline agents {
namespace {

// One agent's part in a jump. Each has a drift of its own facts, in which the other members appear
// as pulses that add constants to shared facts. Each drift proves that its own agent's pulses keep
// adding the same if the others' do, so up to the nearest horizon they all do.
class Jumper {
 public:
  // Times are microseconds from now, or else rounds of the present instant.
  Jumper(AgentData& agent, bool in_rounds)
      : agent_(agent), pursuit_(agent.pursuit), in_rounds_(in_rounds) {}

  // Lists the agent's pulses. Returns how far it could go if they were all that matters.
  int64_t Gather(const AgentData* shared_clock, int64_t limit) {
    if (!agent_.paused) {
      if (agent_.stalled || pursuit_.runner.watch) return 0;
      const Time due = std::min(agent_.next_retry, FacultyHorizon(agent_, /*steps=*/false));
      limit = std::min({limit, RootLimit(), Before(due), GatherStep()});
    }
    for (const TimerInfo& info : agent_.type().timers) {
      if (in_rounds_) break;
      const AgentData* clock = info.timer->shared ? shared_clock
                               : agent_.paused    ? nullptr
                                                  : &agent_;
      if (clock == nullptr) continue;
      const Pulse pulse = {info.landing.all, UntilFiring(*clock, info).count(),
                           info.period.count()};
      if (pulse.first > limit) continue;
      timers_.emplace_back(info.timer, pulse);
      if (AllHold(info.timer->when, agent_.facts) && !Add(pulse, /*own=*/false)) {
        skipped_.emplace_back(&info, pulse);
      }
    }
    own_motions_ = motions_.size();
    return limit;
  }

  // Takes in what another member does to the shared facts. Members that move one in step with each
  // other count as one.
  void Hear(const Jumper& other) {
    for (Motion motion : std::span(other.motions_).first(other.own_motions_)) {
      if (!agent_.facts.schema()[motion.fact].shared) continue;
      const std::span<Motion> heard = std::span(motions_).subspan(own_motions_);
      const auto twin = std::ranges::find_if(heard, [&](const Motion& known) {
        return known.fact == motion.fact && known.pulse.first == motion.pulse.first &&
               known.pulse.period == motion.pulse.period &&
               IsLess(known.amount, kZero) == IsLess(motion.amount, kZero) &&
               Compute(Op::kAdd, known.amount, motion.amount).has_value();
      });
      motion.own = false;
      if (twin == heard.end()) {
        motions_.push_back(motion);
      } else {
        twin->amount = Compute(Op::kAdd, twin->amount, motion.amount);
        twin->largest_part = std::max(twin->largest_part, motion.largest_part);
        ++twin->parts;
      }
    }
  }

  // Shortens the limit to where no effect, condition or choice of goal changes.
  int64_t Watch(int64_t limit) {
    for (const Motion& motion : std::span(motions_).subspan(own_motions_)) {
      const Type type = agent_.facts.schema()[motion.fact].type();
      echoes_.push_back({motion.fact, Expr::Fact(motion.fact, type) + *motion.amount.As(type)});
      pulses_.push_back({{&echoes_.back(), 1}, motion.pulse.first, motion.pulse.period});
      // Where several members' shares do not all fit, some land and some do not.
      State after = agent_.facts;
      if (!ApplyEffects(pulses_.back().effects, after)) {
        limit = std::min(limit, motion.pulse.first - 1);
      }
    }
    // A drift follows only so many pulses, and stops before the others.
    std::ranges::sort(pulses_, {}, &Pulse::first);
    Drift& drift = drift_.emplace(agent_.facts, pulses_, limit);
    for (const auto& [timer, pulse] : timers_) {
      if (pulse.first <= drift.horizon()) WatchAll(timer->when);
    }
    if (agent_.paused || pursuit_.owner == nullptr) return drift.horizon();

    if (pursuit_.goal != nullptr) drift.Watch(pursuit_.goal->goal.keep_while, pursuit_.old.get());
    if (pursuit_.running()) drift.Watch(agent_.type().action(pursuit_.action()).action->keep_while);
    if (step_ && !WatchForReview(agent_, motions_, drift)) limit = step_->first - 1;
    const bool repeats = step_ && step_->first <= std::min(limit, drift.horizon());
    if (repeats) {
      const ActionInfo& info = agent_.type().action(pursuit_.action());
      drift.Watch(info.conditions);
      drift.Watch(info.action->duration);
      WatchAll(pursuit_.goal->goal.wants, pursuit_.old.get());
    }
    const bool deaf = IsCommitted(agent_, pursuit_);
    const bool chooses = pursuit_.owner->choice() != nullptr;
    for (size_t i = 0; chooses && i < GoalCount(agent_) && (repeats || !deaf); ++i) {
      const GoalInfo& goal = GoalAt(agent_, i);
      if (&goal == pursuit_.goal || goal.over || KeepFromChallenging(goal)) continue;
      // It is waiting for a committed step to end.
      return std::min(drift.horizon(), deaf ? step_->first - 1 : 0);
    }
    return std::min(limit, drift.horizon());
  }

  // Shortens the limit to where no check of the plan and no search would give something new.
  int64_t Prove(int64_t limit) const {
    limit = NoReviewUntil(OutlookTo(limit), /*repeats=*/step_ && step_->first <= limit);
    if (limit <= 0) return 0;
    for (const GoalInfo* goal : planless_) limit = PlanlessUntil(OutlookTo(limit), *goal);
    return step_ ? PlanHoldsUntil(OutlookTo(limit), *step_) : limit;
  }

  // Works out the facts at `time`, and returns how many of the agent's events lie before.
  int64_t Foresee(int64_t time) {
    next_ = agent_.facts;
    drift_->Advance(time, next_);
    int64_t events = step_ ? step_->CountBy(time) : 0;
    if (events > 0) drift_->Advance(LastLanding(time), at_last_landing_ = agent_.facts);
    for (const auto& [timer, pulse] : timers_) events = std::max(events, pulse.CountBy(time));
    return events;
  }

  void Land(int64_t time) {
    const Time start = agent_.now;
    CountOutsideChanges(agent_, motions_, time);
    for (const auto& [timer, pulse] : skipped_) CountSkipped(agent_, *timer, pulse.CountBy(time));
    if (!agent_.paused && !in_rounds_) {
      agent_.now += Time(time);
      ScheduleTimers(agent_);
      // A change by a member that landed before this one made it due at its old time.
      agent_.root.wake = std::max(agent_.root.wake, agent_.now);
    }
    SkipToFacts(agent_, next_);
    const int64_t times = step_ ? step_->CountBy(time) : 0;
    if (times == 0) return;
    pursuit_.plan.CountDown(times);
    pursuit_.disturbed = kAllFacts;
    pursuit_.duration = Time(in_rounds_ ? 0 : step_->period);
    pursuit_.spent = Time::zero();
    TimeStep(agent_, pursuit_, start + Time(in_rounds_ ? 0 : LastLanding(time)));
    BeginWait(agent_, pursuit_, at_last_landing_);
    if (PursuitExtras* extras = pursuit_.extras.get()) {
      if (!extras->review.windfalls.empty()) extras->review.basis = at_last_landing_;
      if (extras->wait.action == pursuit_.action()) extras->wait.in_vain = {};
    }
    Event event = {.kind = EventKind::kStepCompleted,
                   .goal = pursuit_.goal->id,
                   .action = pursuit_.action(),
                   .times = times};
    Emit(agent_, event);
    event.kind = EventKind::kStepStarted;
    event.times = 1;
    Emit(agent_, event);
  }

 private:
  int64_t Before(Time moment) const {
    if (in_rounds_) return moment > agent_.now ? kForever - 1 : 0;
    return (moment - agent_.now).count() - 1;
  }

  int64_t LastLanding(int64_t time) const {
    return step_->first + (step_->CountBy(time) - 1) * step_->period;
  }

  // No variable changes during a jump.
  Expr Frozen(const Expr& expr) const {
    return Postfix::WithInputs(expr, BlackboardStore::Words(agent_.blackboard));
  }

  Outlook OutlookTo(int64_t limit) const { return {agent_, *drift_, motions_, limit}; }

  // What another root would make of a change cannot be known.
  int64_t RootLimit() const {
    const bool known = pursuit_.owner == agent_.type().options.root.get();
    bool plans = false;
    ForEachPursuit(agent_, [&](const Pursuit&) { plans = true; });
    return !known && (agent_.root.watch || plans) ? 0 : Before(agent_.root.wake);
  }

  // The last repeat of a step is never jumped over, because a decision follows it.
  int64_t GatherStep() {
    if (!pursuit_.running()) return Before(pursuit_.runner.wake);
    // What a walk or a behavior would make of a change cannot be known.
    if (pursuit_.phase != Phase::kTimed) return 0;
    const int64_t first = Before(pursuit_.runner.wake) + 1;
    const int64_t repeats = pursuit_.plan.front().times - 1;
    const ActionInfo& info = agent_.type().action(pursuit_.action());
    const std::optional<Time> duration = info.Duration(agent_.facts);
    const int64_t period =
        in_rounds_ ? duration == Time::zero() : duration.value_or(Time()).count();
    State after = agent_.facts;
    if (repeats == 0 || period < first || info.CallsGame(agent_.offline) ||
        (!agent_.offline && info.landing.unsensed) || !RepeatsUnchecked() ||
        HoldsBackRetries(agent_) || FacultyHorizon(agent_, /*steps=*/true) <= agent_.now ||
        (agent_.extras &&
         FindEntry(agent_.extras->failing, pursuit_.action(), &FailingAction::action)) ||
        !AllHold(info.conditions, agent_.facts) || !ApplyEffects(info.landing.all, after) ||
        AllHold(pursuit_.goal->goal.wants, agent_.facts, pursuit_.old.get())) {
      return first - 1;
    }
    step_ = {info.landing.all, first, period};
    Add(*step_, /*own=*/true);
    return repeats > kEndOfTime.count() / period ? kForever : first + repeats * period - 1;
  }

  // Whether what the game has set lets each repeat start, and gives it no target to lose.
  bool RepeatsUnchecked() const {
    const Check check = RunCheck(agent_, pursuit_.action());
    return Passes(check) && !IsTarget(check.target) && !IsTarget(pursuit_.target);
  }

  // Returns whether its effects apply.
  bool Add(const Pulse& pulse, bool own) {
    pulses_.push_back(pulse);
    State after = agent_.facts;
    if (!ApplyEffects(pulse.effects, after)) return false;
    for (const Effect& effect : pulse.effects) {
      const Scalar amount =
          Compute(Op::kSubtract, ValueOf(after, effect.fact), ValueOf(agent_.facts, effect.fact));
      // Any other change makes the drift stop before this pulse.
      if (IsNumber(after.schema()[effect.fact].type()) && amount.has_value() && amount.bits != 0) {
        motions_.push_back({effect.fact, amount, pulse, own, 1, std::abs(amount.real())});
      }
    }
    return true;
  }

  // Keeps whether they all hold. If they do not, one that fails is enough.
  void WatchAll(std::span<const Expr> conditions, const State* old = nullptr) {
    for (const Expr& condition : conditions) {
      if (!condition.Holds(agent_.facts, old)) return drift_->Watch(condition, old);
    }
    drift_->Watch(conditions, old);
  }

  // Finds what keeps the goal from being taken up, and watches that. Returns false if nothing does.
  bool KeepFromChallenging(const GoalInfo& info) {
    const Goal& goal = info.goal;
    const State& facts = agent_.facts;
    const bool allowed = IsAllowed(agent_, goal);
    std::vector<Expr> when;
    when.reserve(goal.when.size());
    for (const Expr& condition : goal.when) when.push_back(Frozen(condition));
    const bool met = AllHold(info.fresh_wants, facts);
    if (IsOrder(info.id)) {
      // An order ends when it is met, however low its priority.
      if (allowed && met) return false;
      allowed ? WatchAll(info.fresh_wants) : WatchAll(when);
    }
    if (KeepOutranked(info)) return true;
    if (!allowed) {
      WatchAll(when);
    } else if (met) {
      WatchAll(info.fresh_wants);
    } else if (!AllHold(info.fresh_keep_while, facts)) {
      WatchAll(info.fresh_keep_while);
    } else if (FindPlanless(agent_, info) != nullptr) {
      planless_.push_back(&info);
    } else {
      return false;
    }
    return true;
  }

  bool KeepOutranked(const GoalInfo& info) {
    const Expr priority = Frozen(info.goal.priority);
    if (!priority.Number(agent_.facts)) {
      drift_->Watch(priority);
      return true;
    }
    if (pursuit_.goal == nullptr) return false;
    // In reals, as the chooser compares them.
    const Expr outranked = priority * 1.0 <= Frozen(pursuit_.goal->goal.priority) * 1.0 +
                                                 pursuit_.owner->choice()->margin;
    if (!outranked.error().empty() || !outranked.Holds(agent_.facts)) return false;
    drift_->Watch(outranked);
    return true;
  }

  AgentData& agent_;
  Pursuit& pursuit_;
  bool in_rounds_;
  std::optional<Pulse> step_;
  std::vector<std::pair<const TimerInfo*, Pulse>> skipped_;
  std::vector<std::pair<const Timer*, Pulse>> timers_;
  std::vector<Pulse> pulses_;
  // The agent's own come first.
  std::vector<Motion> motions_;
  size_t own_motions_ = 0;
  std::list<Effect> echoes_;
  std::vector<const GoalInfo*> planless_;
  std::optional<Drift> drift_;
  State next_;
  State at_last_landing_;
};

Jumped JumpAhead(Team team, int64_t time, bool in_rounds) {
  std::list<Jumper> jumpers;
  for (size_t i = 0; i < std::max<size_t>(team.size(), 1) && time > 0; ++i) {
    AgentData& agent = i == 0 ? team.first() : team[i];
    // One that a callback has just added or resumed has yet to play this instant.
    if (!agent.paused && !agent.active) return {};
    if (i > 0 && agent.paused) continue;
    const bool fires_shared = i == 0 && (team.is_group() || !agent.paused);
    time = jumpers.emplace_back(agent, in_rounds)
               .Gather(fires_shared ? &team.keeper() : nullptr, time);
  }
  for (Jumper& jumper : jumpers) {
    if (time <= 0) return {};
    for (const Jumper& other : jumpers) {
      if (&other != &jumper) jumper.Hear(other);
    }
    time = jumper.Watch(time);
  }
  for (const Jumper& jumper : jumpers) {
    if (time > 0) time = jumper.Prove(time);
  }
  if (time <= 0) return {};

  int64_t events = 0;
  for (Jumper& jumper : jumpers) events = std::max(events, jumper.Foresee(time));
  if (events == 0) return {};
  for (Jumper& jumper : jumpers) jumper.Land(time);
  if (team.is_group() && !in_rounds) {
    team.keeper().now += Time(time);
    ScheduleTimers(team.keeper());
  }
  return {.span = Time(time), .events = events};
}

}  // namespace

Jumped Jump(Team team, Time limit) { return JumpAhead(team, limit.count(), /*in_rounds=*/false); }

int64_t JumpWithinInstant(Team team) {
  return JumpAhead(team, kEndOfTime.count(), /*in_rounds=*/true).events;
}

}  // namespace goap::internal::inline agents
