#include "agents/src/skip/cycle.h"

#include <algorithm>
#include <iterator>
#include <limits>
#include <span>
#include <tuple>

#include "absl/numeric/int128.h"
#include "agents/src/data/summary_changes.h"
#include "agents/src/skip/horizon.h"
#include "worldstate/internal/state_box.h"

namespace goap::internal::inline agents {
namespace {

using absl::int128;

constexpr int64_t kMost = std::numeric_limits<int64_t>::max();

bool IsForeseeable(const AgentData& agent) {
  return HorizonOf(agent, Skipped::kDecisions) == kNever;
}

Time UntilStepEnds(const AgentData& agent) {
  return agent.pursuit.running() ? agent.pursuit.step.runner.wake - agent.now : kNever;
}

std::span<const BackOffEntry> BackOffsOf(const AgentData& agent) {
  return agent.extras ? agent.extras->back_offs : std::span<const BackOffEntry>();
}

// The goals whose searches have run out of budget.
std::vector<PlanlessGoal> GivenUp(const AgentData& agent) {
  std::vector<PlanlessGoal> entries;
  if (!agent.extras) return entries;
  std::ranges::copy_if(agent.extras->planless, std::back_inserter(entries), &PlanlessGoal::gave_up);
  return entries;
}

// How many cycles there can be before a wait ends. None if it has ended during the last.
int64_t CyclesBefore(Time until, Time now, Time period) {
  if (until <= now - period) return kMost;
  return std::max(until - now - Time(1), Time::zero()) / period;
}

// As it would be if all that led to it had happened `span` later.
BackOffEntry Postponed(BackOffEntry entry, Time span) {
  entry.until = std::min(entry.until + span, kNever);
  if (entry.penalty.value != 0) entry.penalty.since = std::min(entry.penalty.since + span, kNever);
  if (entry.held_until != Time::zero())
    entry.held_until = std::min(entry.held_until + span, kNever);
  return entry;
}

// How many cycles a back-off allows. It must either recur with the cycle, or stay as it is, and
// then it allows those before it ends.
int64_t CyclesUnchanged(const BackOffEntry& then, const BackOffEntry& entry, Time now,
                        Time period) {
  if (entry == Postponed(then, period)) return kMost;
  // The penalty of one that stays is not read, so it may fade. Its hold must recur, as the steps
  // do.
  BackOffEntry same = Postponed(then, period);
  same.until = then.until;
  same.penalty = then.penalty;
  return entry == same ? CyclesBefore(entry.until, now, period) : 0;
}

bool IsSameReview(const Pursuit& pursuit, const PlanReview& then) {
  const PlanReview& review = pursuit.extras->review;
  const auto same_cost = [](const ExtraCost& a, const ExtraCost& b) {
    return a.action == b.action && a.cost == b.cost;
  };
  const auto same_basis = [&](FactId fact) {
    return review.basis.Get(fact) == then.basis.Get(fact);
  };
  return review.due == then.due && review.outside_changes == then.outside_changes &&
         std::ranges::equal(review.surcharges, then.surcharges, same_cost) &&
         (then.outside_changes.empty() ||
          std::ranges::all_of(pursuit.goal->prepared.facts(), same_basis));
}

// What the step that is waiting expects, if one is.
std::span<const Effect> Awaited(const AgentData& agent) {
  const Wait* wait = OpenWait(agent.pursuit);
  return wait != nullptr ? agent.type().action(wait->action).action->expects
                         : std::span<const Effect>();
}

Time LastLoop(const AgentData& clock_owner) {
  return clock_owner.extras ? clock_owner.extras->loops.until : Time();
}

size_t StandingOrders(const AgentData& agent) {
  return agent.extras ? std::ranges::count(agent.extras->orders, false, &GoalInfo::over) : 0;
}

std::span<int64_t> Completed(const AgentData& agent) {
  return {agent.completed.get(), agent.completed ? agent.type().actions.size() : 0};
}

std::span<const FactId> OldReads(const Pursuit& pursuit) {
  return pursuit.goal != nullptr ? pursuit.goal->old_reads : std::span<const FactId>();
}

// Zero only if the fact is unchanged, whatever its type.
int128 Gain(const State& then, const State& now, FactId fact) {
  return int128(ValueOf(now, fact).bits) - ValueOf(then, fact).bits;
}

// Adds to the fact in `now` what it has gained since `then`, so many more times.
void Extrapolate(const State& then, FactId fact, int64_t cycles, State& now) {
  const int128 gain = Gain(then, now, fact);
  if (gain == 0) return;
  std::ignore = now.Set(fact, static_cast<int64_t>(ValueOf(now, fact).bits + gain * cycles));
}

// Has the skip do the same for each of the counts.
void Extrapolate(std::span<const int64_t> then, std::span<int64_t> now, Skip& skip) {
  for (size_t i = 0; i < now.size(); ++i) {
    const int128 times = std::min<int128>(int128(now[i] - then[i]) * skip.repetitions, kMost);
    if (times > 0) skip.counts.push_back({&now[i], static_cast<int64_t>(times)});
  }
}

// Where the agent is when all that it has done since `then` has happened again and again.
Situation Extrapolated(const AgentData& agent, const Situation& then, const Skip& skip) {
  const int64_t cycles = skip.repetitions;
  Situation end(agent);
  for (uint32_t fact = 0; fact < end.facts.schema().fact_count(); ++fact) {
    Extrapolate(then.facts, FactId{fact}, cycles, end.facts);
  }
  for (const FactId fact : OldReads(agent.pursuit)) Extrapolate(*then.old, fact, cycles, *end.old);
  for (const Effect& effect : Awaited(agent)) {
    Extrapolate(then.wait.facts, effect.fact, cycles, end.wait.facts);
  }
  end.began += skip.span;
  for (size_t i = 0; i < end.back_offs.size(); ++i) {
    BackOffEntry& entry = end.back_offs[i];
    const BackOffEntry later = Postponed(entry, skip.span);
    if (entry.until != then.back_offs[i].until) entry = later;
    entry.held_until = later.held_until;
  }
  return end;
}

}  // namespace

void CycleFinder::TakeCheckpoint() {
  window_ *= 2;
  until_checkpoint_ = window_;
  checkpoints_.clear();
  if (tallies_ && tallies_->calls_game) return;
  for (size_t i = 0; i < team_.size(); ++i) {
    if (!IsForeseeable(team_[i])) return;
  }
  for (size_t i = 0; i < team_.size(); ++i) {
    const AgentData& agent = team_[i];
    checkpoints_.push_back({.situation = Situation(agent),
                            .goal = agent.pursuit.goal,
                            .until_step_ends = UntilStepEnds(agent),
                            .orders = StandingOrders(agent),
                            .given_up = GivenUp(agent),
                            .completed = {Completed(agent).begin(), Completed(agent).end()}});
  }
  RuntimeData& runtime = *team_.clock_owner().runtime;
  time_then_ = team_.clock_owner().now;
  last_loop_then_ = LastLoop(team_.clock_owner());
  if (runtime.report.summary != nullptr) summary_then_ = *runtime.report.summary;
  runtime.search.longest_plan = 0;
}

std::optional<Skip> CycleFinder::FindIfBack(Time limit) {
  if (team_.size() != checkpoints_.size() || LastLoop(team_.clock_owner()) != last_loop_then_)
    return std::nullopt;
  for (size_t i = 0; i < checkpoints_.size(); ++i) {
    if (!IsAtSameStep(team_[i], checkpoints_[i])) return std::nullopt;
  }
  const Time period = team_.clock_owner().now - time_then_;
  for (const TimerInfo& info : team_.clock_owner().type().timers) {
    if (period % info.period != Time::zero()) return std::nullopt;
  }
  if (!tallies_) tallies_ = FindTallies(team_);
  int64_t cycles = tallies_->calls_game ? 0 : limit / period;
  for (size_t i = 0; i < checkpoints_.size() && cycles > 0; ++i) {
    cycles = std::min(cycles, CyclesAllowed(team_[i], checkpoints_[i].situation, period));
  }
  if (cycles <= 0) return std::nullopt;
  Skip skip = Repeat(period, cycles);
  checkpoints_.clear();
  until_checkpoint_ = window_ = kFirstWindow;
  return skip;
}

bool CycleFinder::IsAtSameStep(const AgentData& agent, const Checkpoint& checkpoint) {
  const Pursuit& pursuit = agent.pursuit;
  const Situation& then = checkpoint.situation;
  return pursuit.goal == checkpoint.goal && UntilStepEnds(agent) == checkpoint.until_step_ends &&
         std::ranges::equal(pursuit.plan, then.plan) && pursuit.step.duration == then.duration &&
         IsForeseeable(agent) && StandingOrders(agent) == checkpoint.orders &&
         BackOffsOf(agent).size() == then.back_offs.size() &&
         GivenUp(agent) == checkpoint.given_up &&
         (!pursuit.extras ||
          (IsSameReview(pursuit, then.review) && pursuit.extras->wait.action == then.wait.action &&
           pursuit.extras->wait.in_vain == then.wait.in_vain));
}

// None unless the facts are as they were, but for tallies. Those must stay so far below their
// maximum that no effect, want or plan runs into it.
int64_t CycleFinder::CyclesAllowed(const AgentData& agent, const Situation& then,
                                   Time period) const {
  for (const Effect& effect : Awaited(agent)) {
    const int128 gain = Gain(then.wait.facts, agent.pursuit.extras->wait.facts, effect.fact);
    if (gain != Gain(then.facts, agent.facts, effect.fact)) return 0;
  }
  for (const FactId fact : OldReads(agent.pursuit)) {
    if (Gain(*then.old, *agent.pursuit.old, fact) != Gain(then.facts, agent.facts, fact)) return 0;
  }
  const std::span<const Field> fields = Packing::Fields(agent.facts.schema());
  int128 cycles = kMost;
  for (size_t i = 0; i < then.back_offs.size(); ++i) {
    cycles = std::min<int128>(
        cycles, CyclesUnchanged(then.back_offs[i], BackOffsOf(agent)[i], agent.now, period));
  }
  for (const PlanlessGoal& entry : GivenUp(agent)) {
    cycles = std::min<int128>(cycles, CyclesBefore(entry.until, agent.now, period));
  }
  for (uint32_t i = 0; i < fields.size(); ++i) {
    const int128 gain = Gain(then.facts, agent.facts, FactId{i});
    if (gain == 0) continue;
    const std::optional<int64_t> largest = tallies_->largest_gain[i];
    if (!largest) return 0;
    const int128 margin = int128(*largest) * (int128(agent.runtime->search.longest_plan) + 1);
    const int128 room = int128(tallies_->most[i]) - ValueOf(agent.facts, FactId{i}).bits - margin;
    cycles = std::min(cycles, std::max<int128>(room, 0) / gain);
  }
  return static_cast<int64_t>(cycles);
}

Skip CycleFinder::Repeat(Time period, int64_t cycles) const {
  Skip skip = {.span = period * cycles, .repetitions = cycles};
  for (size_t i = 0; i < checkpoints_.size(); ++i) {
    AgentData& agent = team_[i];
    skip.members.push_back({&agent, Extrapolated(agent, checkpoints_[i].situation, skip)});
    Extrapolate(checkpoints_[i].completed, Completed(agent), skip);
  }
  if (Summary* summary = team_.clock_owner().runtime->report.summary) {
    Extrapolate(CountsData::Of(summary_then_.completed), CountsData::Of(summary->completed), skip);
    Extrapolate(CountsData::Of(summary_then_.failed), CountsData::Of(summary->failed), skip);
    Extrapolate(CountsData::Of(summary_then_.skipped), CountsData::Of(summary->skipped), skip);
  }
  return skip;
}

}  // namespace goap::internal::inline agents
