#include "agents/src/skip/jump.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <list>
#include <span>
#include <utility>
#include <vector>

#include "agents/src/context/changes.h"
#include "agents/src/context/drive.h"
#include "agents/src/context/events.h"
#include "agents/src/data/lists.h"
#include "agents/src/execution/back_off.h"
#include "agents/src/execution/checks.h"
#include "agents/src/execution/goals.h"
#include "agents/src/execution/step.h"
#include "agents/src/skip/forecast.h"
#include "agents/src/skip/horizon.h"
#include "agents/src/skip/motion.h"
#include "agents/src/skip/plan_proof.h"
#include "agents/src/skip/planless.h"
#include "agents/src/skip/replay.h"
#include "agents/src/skip/review_limit.h"
#include "behaviors/internal/blackboard_store.h"
#include "worldstate/internal/packing.h"
#include "worldstate/internal/postfix.h"
#include "worldstate/internal/run.h"
#include "worldstate/internal/scalar.h"

namespace goap::internal::inline agents {
namespace {

// One agent's part in a jump. Its running step and its timers are pulses of a `Drift` over its own
// facts. The other members appear there as pulses that add constants to shared facts. Each drift
// proves that its own agent's pulses keep adding the same if the others' do, so by induction over
// time they all do, up to the nearest horizon.
class Jumper {
 public:
  // Times are microseconds from now, or else rounds of the present instant.
  Jumper(AgentData& agent, bool in_rounds)
      : agent_(agent), pursuit_(agent.pursuit), in_rounds_(in_rounds) {}

  // Lists the agent's pulses. Returns how far it could go if they were all that matters.
  int64_t Gather(const AgentData* shared_clock, int64_t limit) {
    if (!agent_.paused) {
      limit = std::min(limit,
                       Before(std::min(agent_.next_retry, HorizonOf(agent_, Skipped::kChanges))));
      if (limit <= 0) return 0;
      if (pursuit_.running()) limit = std::min(limit, GatherStep());
    }
    for (const AgentData* clock :
         {shared_clock, agent_.paused ? nullptr : &std::as_const(agent_)}) {
      const Drive* drive = clock != nullptr && !in_rounds_ ? DriveOf(*clock) : nullptr;
      if (drive == nullptr) continue;
      limit = std::min(limit,
                       (std::min(drive->next_turn, drive->flows.End()) - clock->now).count() - 1);
    }
    for (uint32_t i = 0; i < agent_.type().timers.size() && !in_rounds_; ++i) {
      const TimerInfo& info = agent_.type().timers[i];
      const AgentData* clock = info.timer->shared ? shared_clock
                               : agent_.paused    ? nullptr
                                                  : &agent_;
      if (clock == nullptr) continue;
      const Time wait = info.period->fixed ? UntilFiring(*clock, info)
                                           : NextVariableFiring(*clock, i) - clock->now;
      const Pulse pulse = {info.effects.all, wait.count(), info.period->In(agent_.facts).count()};
      if (pulse.first > limit) continue;
      const bool fires = AllHold(info.timer->when, agent_.facts);
      // The turns of a paused agent are not followed.
      const auto flows = [&](const Expr& condition) { return rates().ReadsFlow(condition); };
      if (info.period->is_over || (fires && rates().Touches(pulse.effects)) ||
          (agent_.paused && std::ranges::any_of(info.timer->when, flows))) {
        limit = pulse.first - 1;
        continue;
      }
      pulses_.push_back({fires ? pulse : Pulse{{}, pulse.first, pulse.period}, info.timer->when});
      if (fires && !AddIncrements(pulse, /*own=*/false)) skipped_.emplace_back(&info, pulse);
    }
    own_pulses_ = pulses_.size();
    own_increments_ = increments_.size();
    return limit;
  }

  // Counts the work of the proofs, which is about that of some events for each part.
  void Charge(size_t members) const {
    constexpr size_t kLeast = 12;
    const size_t looks = members + GoalCount(agent_);
    agent_.runtime->turn.work += static_cast<int64_t>(kLeast + 2 * pulses_.size() + looks / 4);
  }

  // Adds what another member does to the shared facts. Increments of one fact that have the same
  // times and sign are merged.
  void AddSharedIncrements(const Jumper& other) {
    for (PeriodicChange increment : std::span(other.increments_).first(other.own_increments_)) {
      if (!agent_.facts.schema()[increment.fact].shared) continue;
      const std::span<PeriodicChange> others = std::span(increments_).subspan(own_increments_);
      const auto same = std::ranges::find_if(others, [&](const PeriodicChange& known) {
        return known.fact == increment.fact && known.pulse.first == increment.pulse.first &&
               known.pulse.period == increment.pulse.period &&
               IsLess(known.amount, kZero) == IsLess(increment.amount, kZero) &&
               Compute(Op::kAdd, known.amount, increment.amount).has_value();
      });
      increment.own = false;
      if (same == others.end()) {
        increments_.push_back(increment);
      } else {
        same->amount = Compute(Op::kAdd, same->amount, increment.amount);
        same->largest_part = std::max(same->largest_part, increment.largest_part);
        ++same->parts;
      }
    }
  }

  // Shortens the limit to where no effect, condition or choice of goal changes.
  int64_t Watch(int64_t limit) {
    for (const PeriodicChange& increment : std::span(increments_).subspan(own_increments_)) {
      const Type type = agent_.facts.schema()[increment.fact].type();
      peer_effects_.push_back(
          {increment.fact, Expr::Fact(increment.fact, type) + *increment.amount.As(type)});
      const Pulse pulse = {
          {&peer_effects_.back(), 1}, increment.pulse.first, increment.pulse.period};
      pulses_.push_back({pulse});
      // If a merged increment does not fit the fact's range, a part of it still might.
      if (!ResultsOf(pulse.effects, agent_.facts, results()))
        limit = std::min(limit, pulse.first - 1);
    }
    Drift& drift = motion_.emplace(agent_, pulses_, limit).drift();
    if (DriveOf(agent_) != nullptr) WatchDrive(drift);
    if (agent_.paused || pursuit_.owner == nullptr) return drift.horizon();
    if (pursuit_.step.phase == Phase::kWaiting) {
      for (const FactId fact : pursuit_.goal->prepared.facts()) drift.Watch(fact);
    }

    if (pursuit_.goal != nullptr) drift.Watch(pursuit_.goal->goal.keep_while, pursuit_.old.get());
    if (pursuit_.running()) drift.Watch(agent_.type().action(pursuit_.action()).action->keep_while);
    if (step_ && !WatchForReview(agent_, increments_, drift)) limit = step_->first - 1;
    const bool repeats = step_ && step_->first <= std::min(limit, drift.horizon());
    if (repeats) {
      const ActionInfo& info = agent_.type().action(pursuit_.action());
      drift.Watch(info.conditions);
      drift.Watch(info.action->duration);
      if (info.draws()) WatchOutcomes(info, drift);
      WatchAll(pursuit_.goal->goal.wants, pursuit_.old.get());
    }
    const bool committed = IsCommitted(agent_, pursuit_);
    const bool chooses = pursuit_.owner->choice() != nullptr;
    for (size_t i = 0; chooses && i < GoalCount(agent_) && (repeats || !committed); ++i) {
      const GoalInfo& goal = GoalAt(agent_, i);
      if (&goal == pursuit_.goal || IsOver(agent_, goal) || KeepFromInterrupting(goal)) continue;
      // The goal would replace the current one, at once or when a committed step ends.
      return std::min(drift.horizon(), committed ? step_->first - 1 : 0);
    }
    return std::min(limit, drift.horizon());
  }

  // Shortens the limit to where no check of the plan and no search would give something new.
  int64_t Prove(int64_t limit) {
    limit = NoReviewUntil(ForecastTo(limit), /*repeats=*/step_ && step_->first <= limit);
    if (limit <= 0) return 0;
    limit = NoNewsUntil(ForecastTo(limit), planless_);
    if (!step_) return limit;
    const int64_t planned = AsPlannedUntil(ForecastTo(limit), *motion_, *step_);
    is_as_planned_ = planned > 0;
    return is_as_planned_ ? planned : PlanHoldsUntil(ForecastTo(limit), *motion_, *step_);
  }

  // The most times that the step or one timer is due by `time`.
  int64_t Repetitions(int64_t time) const {
    int64_t most = 0;
    for (const auto& [pulse, when] : std::span(pulses_).first(own_pulses_))
      most = std::max(most, pulse.CountBy(time));
    return most;
  }

  // Adds where the agent is at `time`.
  void AddTo(Skip& skip, int64_t time) const {
    for (const auto& [timer, pulse] : skipped_) {
      if (int64_t* count = SkippedCount(agent_, *timer)) {
        skip.counts.push_back({count, pulse.CountBy(time)});
      }
    }
    const int64_t repeats = step_ ? step_->CountBy(time) : 0;
    Skip::Member& member = skip.members.emplace_back(Skip::Member{&agent_, Situation(agent_)});
    Situation& end = member.end;
    motion_->Advance(time, end.facts);
    CountOutsideChanges(agent_, increments_, time, end.review);
    if (repeats == 0) return;

    const ActionInfo& info = agent_.type().action(pursuit_.action());
    member.completed = {{pursuit_.action(), repeats}};
    member.is_as_planned =
        is_as_planned_ &&
        (!info.action->expects.empty() || std::ranges::all_of(increments_, &PeriodicChange::own));
    if (info.draws()) {
      const Landing draws = {{}, info.outcomes, /*applied=*/true};
      Replay(agent_.type(), {&draws, 1}).Run(repeats, end.facts, end.random);
      agent_.runtime->turn.work += repeats / kLandingsPerUnit;
    }
    // The repeat that is running at the end began when the last one was completed.
    const int64_t began = step_->first + (repeats - 1) * step_->period;
    State at_start = agent_.facts;
    motion_->Advance(began, at_start);
    end.plan.CountDown(repeats);
    end.duration = Time(in_rounds_ ? 0 : step_->period);
    end.spent = Time::zero();
    end.began = agent_.now + Time(in_rounds_ ? 0 : began);
    if (!end.review.outside_changes.empty()) end.review.basis = at_start;
    if (!info.action->expects.empty()) {
      end.wait = {.action = pursuit_.action(), .facts = std::move(at_start)};
    }
  }

 private:
  int64_t Before(Time moment) const {
    if (in_rounds_) return moment > agent_.now ? kForever - 1 : 0;
    return (moment - agent_.now).count() - 1;
  }

  // The expression with the present values of its variables, none of which changes during a jump.
  Expr Frozen(const Expr& expr) const {
    return Postfix::WithInputs(expr, BlackboardStore::Words(agent_.blackboard));
  }

  Forecast ForecastTo(int64_t limit) const {
    return {agent_, motion_->drift(), increments_, limit};
  }

  std::vector<Scalar>& results() const { return agent_.runtime->scratch.results; }
  const Rates& rates() const { return agent_.type().rates(); }

  // A drift takes flowing facts to stand still. That is sound up to their next turn, as long as
  // nothing moves their courses or that turn.
  void WatchDrive(Drift& drift) const {
    rates().WatchSettings(drift);
    for (uint32_t i = 0; i < agent_.facts.schema().fact_count(); ++i) {
      if (IsBesideFlow(agent_, FactId{i})) drift.Watch(FactId{i});
    }
    for (const uint32_t timer : agent_.type().dynamics->variable_timers) {
      drift.Watch(agent_.type().timers[timer].timer->every);
    }
  }

  // Whether the step's outcomes can be drawn apart from all else, since nothing depends on them.
  bool DrawsAside(const ActionInfo& info) const {
    const auto is_unread = [&](const Effect& effect) {
      const auto reads = [&](const Effect& other) {
        return Reads(Postfix::Nodes(other.value), effect.fact);
      };
      const auto timer_reads = [&](const TimerInfo& timer) {
        return std::ranges::any_of(timer.effects.all, reads);
      };
      return agent_.type().unread[Index(effect.fact)] &&
             std::ranges::none_of(info.effects.all, reads) &&
             std::ranges::none_of(agent_.type().timers, timer_reads);
    };
    return agent_.offline && agent_.group == nullptr &&
           GoalCount(agent_) == agent_.type().goals.size() &&
           std::ranges::all_of(info.outcomes, [&](const OutcomeInfo& outcome) {
             return !rates().ReadsFlow(*outcome.chance) && !rates().Touches(outcome.effects.all) &&
                    std::ranges::all_of(outcome.effects.all, is_unread);
           });
  }

  // Keeps all that they read or change from being moved by anything else.
  static void WatchOutcomes(const ActionInfo& info, Drift& drift) {
    for (const OutcomeInfo& outcome : info.outcomes) {
      drift.Watch(*outcome.chance);
      for (const Effect& effect : outcome.effects.all) {
        drift.Watch(effect.fact);
        for (const FactId fact : effect.value.Reads()) drift.Watch(fact);
      }
    }
  }

  // Adds the running step as a pulse, if its repeats can be foreseen, and returns how far it lets a
  // jump go. Its last repeat is never jumped over, because a decision follows it.
  int64_t GatherStep() {
    const int64_t first = Before(pursuit_.step.runner.wake) + 1;
    const ActionInfo& info = agent_.type().action(pursuit_.action());
    int64_t repeats = pursuit_.plan.front().times - 1;
    if (info.draws())
      repeats = DrawsAside(info) ? std::min(repeats, MostLandings(agent_.runtime->turn)) : 0;
    const std::optional<Time> duration = info.Duration(agent_.facts);
    const int64_t period =
        in_rounds_ ? duration == Time::zero() : duration.value_or(Time()).count();
    if (repeats == 0 || period < first || info.CallsGame(agent_.offline) ||
        pursuit_.goal->simulated || rates().Touches(info.effects.all) ||
        rates().ReadsFlow(info.action->duration) || (!agent_.offline && info.effects.unsensed) ||
        !RepeatsUnchecked() || HoldsBackRetries(agent_) ||
        HorizonOf(agent_, Skipped::kSteps) <= agent_.now ||
        (agent_.extras &&
         FindEntry(agent_.extras->back_offs, pursuit_.action(), &BackOffEntry::action)) ||
        !AllHold(info.conditions, agent_.facts) ||
        !ResultsOf(info.effects.all, agent_.facts, results()) ||
        AllHold(pursuit_.goal->goal.wants, agent_.facts, pursuit_.old.get())) {
      return first - 1;
    }
    step_ = {info.effects.all, first, period};
    pulses_.push_back({*step_});
    AddIncrements(*step_, /*own=*/true);
    return repeats > kEndOfTime.count() / period ? kForever : first + repeats * period - 1;
  }

  // Whether what the game has set lets each repeat start, and gives it no target to lose.
  bool RepeatsUnchecked() const {
    const Check check = RunCheck(agent_, pursuit_.action());
    return Passes(check) && !IsTarget(check.target) && !IsTarget(pursuit_.step.target);
  }

  // Returns whether its effects apply.
  bool AddIncrements(const Pulse& pulse, bool own) {
    if (!ResultsOf(pulse.effects, agent_.facts, results())) return false;
    for (size_t i = 0; i < pulse.effects.size(); ++i) {
      const Effect& effect = pulse.effects[i];
      const Field& field = FieldOf(agent_.facts, effect.fact);
      const Scalar amount =
          Compute(Op::kSubtract, results()[i], ValueOf(agent_.facts, effect.fact));
      // Any other change makes the drift stop before this pulse.
      if (IsNumber(field.type) && amount.has_value() && amount.bits != 0) {
        increments_.push_back({effect.fact, amount, pulse, own, 1, std::abs(amount.real())});
      }
    }
    return true;
  }

  void WatchAll(std::span<const Expr> conditions, const State* old = nullptr) {
    WatchConjunction(motion_->drift(), agent_.facts, conditions, old);
  }

  // Finds what keeps the goal from being taken up, and watches that. Returns false if nothing does.
  bool KeepFromInterrupting(const GoalInfo& info) {
    const Goal& goal = info.goal;
    const State& facts = agent_.facts;
    const bool allowed = IsAllowed(agent_, goal);
    std::vector<Expr> when;
    when.reserve(goal.when.size());
    for (const Expr& condition : goal.when) when.push_back(Frozen(condition));
    const bool met = AllHold(info.fresh_wants, facts);
    if (info.ends_when_met()) {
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
    } else if (const PlanlessGoal* entry = FindPlanless(agent_, info)) {
      planless_.push_back(entry);
    } else {
      return false;
    }
    return true;
  }

  bool KeepOutranked(const GoalInfo& info) {
    const Expr priority = Frozen(info.goal.priority);
    if (!priority.Number(agent_.facts)) {
      motion_->drift().Watch(priority);
      return true;
    }
    if (pursuit_.goal == nullptr) return false;
    // In reals, as the chooser compares them.
    const Expr outranked = priority * 1.0 <= Frozen(pursuit_.goal->goal.priority) * 1.0 +
                                                 pursuit_.owner->choice()->margin;
    if (!outranked.error().empty() || !outranked.Holds(agent_.facts)) return false;
    motion_->drift().Watch(outranked);
    return true;
  }

  AgentData& agent_;
  Pursuit& pursuit_;
  bool in_rounds_;
  std::optional<Pulse> step_;
  bool is_as_planned_ = false;
  std::vector<std::pair<const TimerInfo*, Pulse>> skipped_;
  // In both, the agent's own come first.
  std::vector<GuardedPulse> pulses_;
  size_t own_pulses_ = 0;
  std::vector<PeriodicChange> increments_;
  size_t own_increments_ = 0;
  std::list<Effect> peer_effects_;
  std::vector<const PlanlessGoal*> planless_;
  std::optional<Motion> motion_;
};

}  // namespace

std::optional<Skip> FindJump(Team team, int64_t limit, JumpUnit unit) {
  const bool in_rounds = unit == JumpUnit::kRound;
  std::list<Jumper> jumpers;
  for (size_t i = 0; i < std::max<size_t>(team.size(), 1) && limit > 0; ++i) {
    AgentData& agent = i == 0 ? team.first() : team[i];
    if (i > 0 && agent.paused) continue;
    const bool fires_shared = i == 0 && (team.is_group() || !agent.paused);
    limit = jumpers.emplace_back(agent, in_rounds)
                .Gather(fires_shared ? &team.clock_owner() : nullptr, limit);
  }
  for (Jumper& jumper : jumpers) {
    if (limit <= 0) return std::nullopt;
    jumper.Charge(jumpers.size());
    for (const Jumper& other : jumpers) {
      if (&other != &jumper) jumper.AddSharedIncrements(other);
    }
    limit = jumper.Watch(limit);
  }
  for (Jumper& jumper : jumpers) {
    if (limit > 0) limit = jumper.Prove(limit);
  }
  if (limit <= 0) return std::nullopt;

  Skip skip = {.span = Time(in_rounds ? 0 : limit)};
  for (const Jumper& jumper : jumpers) {
    skip.repetitions = std::max(skip.repetitions, jumper.Repetitions(limit));
  }
  if (skip.repetitions == 0) return std::nullopt;
  skip.members.reserve(jumpers.size());
  for (const Jumper& jumper : jumpers) jumper.AddTo(skip, limit);
  return skip;
}

}  // namespace goap::internal::inline agents
