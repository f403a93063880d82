#include "agents/src/skip/cycle.h"

#include <algorithm>
#include <limits>
#include <span>
#include <tuple>

#include "absl/numeric/int128.h"
#include "agents/src/context/changes.h"
#include "agents/src/data/summary_changes.h"
#include "agents/src/execution/back_off.h"
#include "agents/src/execution/waits.h"
#include "worldstate/internal/packing.h"

namespace goap::internal::inline agents {
namespace {

using absl::int128;

constexpr int64_t kMost = std::numeric_limits<int64_t>::max();

// What another root would do next cannot be known.
bool IsForeseeable(const AgentData& agent) {
  const PursuitOwner* owner = agent.pursuit.owner;
  const auto retries = [](const PlanlessGoal& entry) { return entry.retry != kNever; };
  return agent.active && !agent.paused && !agent.stalled && FacultiesAreStill(agent) &&
         !(agent.extras && std::ranges::any_of(agent.extras->planless, retries)) &&
         owner == agent.type().options.root.get() && owner->choice() != nullptr;
}

Time UntilStepEnds(const AgentData& agent) {
  return agent.pursuit.running() ? agent.pursuit.runner.wake - agent.now : kNever;
}

std::span<const FailingAction> Failing(const AgentData& agent) {
  return agent.extras ? agent.extras->failing : std::span<const FailingAction>();
}

// As it would be if all that led to it had happened `span` later.
FailingAction Postponed(FailingAction entry, Time span) {
  entry.until = std::min(entry.until + span, kNever);
  if (entry.penalty.value != 0) entry.penalty.since = std::min(entry.penalty.since + span, kNever);
  if (entry.held_until != Time::zero())
    entry.held_until = std::min(entry.held_until + span, kNever);
  return entry;
}

// A back-off must either come round with the cycle, or make no difference until it ends.
int64_t CyclesUnchanged(const FailingAction& then, const FailingAction& entry, Time now,
                        Time period) {
  if (entry == Postponed(then, period)) return kMost;
  // Its penalty may fade meanwhile, since it is not read. A hold comes round if the steps do.
  FailingAction same = Postponed(then, period);
  same.until = then.until;
  same.penalty = then.penalty;
  if (entry != same) return 0;
  if (entry.until <= now - period) return kMost;
  return std::max(entry.until - now - Time(1), Time::zero()) / period;
}

const PursuitExtras& ExtrasOf(const Pursuit& pursuit) {
  static const PursuitExtras kNone;
  return pursuit.extras ? *pursuit.extras : kNone;
}

bool IsSameReview(const Pursuit& pursuit, const PlanReview& then) {
  const PlanReview& review = ExtrasOf(pursuit).review;
  const auto same_cost = [](const ExtraCost& a, const ExtraCost& b) {
    return a.action == b.action && a.cost == b.cost;
  };
  const auto same_basis = [&](FactId fact) {
    return review.basis.Get(fact) == then.basis.Get(fact);
  };
  return review.due == then.due && review.windfalls == then.windfalls &&
         std::ranges::equal(review.surcharges, then.surcharges, same_cost) &&
         (then.windfalls.empty() ||
          std::ranges::all_of(pursuit.goal->prepared.facts(), same_basis));
}

// What the step that is waiting expects, if one is.
std::span<const Effect> Awaited(const AgentData& agent) {
  const Wait* wait = OpenWait(agent.pursuit);
  return wait != nullptr ? agent.type().action(wait->action).action->expects
                         : std::span<const Effect>();
}

Time LastLoop(const AgentData& keeper) {
  return keeper.extras ? keeper.extras->loops.until : Time();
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

void Extrapolate(const State& then, FactId fact, int64_t cycles, State& now) {
  const int128 gain = Gain(then, now, fact);
  if (gain != 0)
    std::ignore = now.Set(fact, static_cast<int64_t>(ValueOf(now, fact).bits + gain * cycles));
}

// Counts stop at the greatest number.
void Extrapolate(std::span<const int64_t> then, int64_t cycles, std::span<int64_t> now) {
  for (size_t i = 0; i < now.size(); ++i) {
    const int128 count = now[i] + int128(now[i] - then[i]) * cycles;
    now[i] = static_cast<int64_t>(std::min<int128>(count, kMost));
  }
}

}  // namespace

void CycleFinder::Mark() {
  window_ *= 2;
  until_mark_ = window_;
  marks_.clear();
  if (tallies_ && tallies_->calls_game) return;
  for (size_t i = 0; i < team_.size(); ++i) {
    if (!IsForeseeable(team_[i])) return;
  }
  for (size_t i = 0; i < team_.size(); ++i) {
    const AgentData& agent = team_[i];
    const Pursuit& pursuit = agent.pursuit;
    marks_.push_back({.facts = agent.facts,
                      .goal = pursuit.goal,
                      .old = OldReads(pursuit).empty() ? std::nullopt : std::optional(*pursuit.old),
                      .plan = pursuit.plan,
                      .until_step_ends = UntilStepEnds(agent),
                      .step_duration = pursuit.duration,
                      .failing = {Failing(agent).begin(), Failing(agent).end()},
                      .review = ExtrasOf(pursuit).review,
                      .wait = ExtrasOf(pursuit).wait,
                      .orders = StandingOrders(agent),
                      .completed = {Completed(agent).begin(), Completed(agent).end()}});
  }
  RuntimeData& runtime = *team_.keeper().runtime;
  marked_at_ = team_.keeper().now;
  marked_loop_ = LastLoop(team_.keeper());
  if (runtime.summary != nullptr) marked_summary_ = *runtime.summary;
  runtime.longest_run = 0;
}

Time CycleFinder::SkipIfBack(Time limit) {
  if (team_.size() != marks_.size() || LastLoop(team_.keeper()) != marked_loop_) return {};
  for (size_t i = 0; i < marks_.size(); ++i) {
    if (!IsAtSameStep(team_[i], marks_[i])) return {};
  }
  const Time period = team_.keeper().now - marked_at_;
  for (const TimerInfo& info : team_.keeper().type().timers) {
    if (period % info.period != Time::zero()) return {};
  }
  if (!tallies_) tallies_ = FindTallies(team_);
  int64_t cycles = tallies_->calls_game ? 0 : limit / period;
  for (size_t i = 0; i < marks_.size() && cycles > 0; ++i) {
    cycles = std::min(cycles, CyclesAllowed(team_[i], marks_[i], period));
  }
  if (cycles <= 0) return {};
  Repeat(period, cycles);
  marks_.clear();
  until_mark_ = window_ = kFirstWindow;
  return period * cycles;
}

bool CycleFinder::IsAtSameStep(const AgentData& agent, const Situation& then) {
  const Pursuit& pursuit = agent.pursuit;
  const Wait& wait = ExtrasOf(pursuit).wait;
  return pursuit.goal == then.goal && UntilStepEnds(agent) == then.until_step_ends &&
         std::ranges::equal(pursuit.plan, then.plan) && pursuit.duration == then.step_duration &&
         IsForeseeable(agent) && StandingOrders(agent) == then.orders &&
         Failing(agent).size() == then.failing.size() && IsSameReview(pursuit, then.review) &&
         wait.action == then.wait.action && wait.in_vain == then.wait.in_vain;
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
  for (size_t i = 0; i < then.failing.size(); ++i) {
    cycles = std::min<int128>(
        cycles, CyclesUnchanged(then.failing[i], Failing(agent)[i], agent.now, period));
  }
  for (uint32_t i = 0; i < fields.size(); ++i) {
    const int128 gain = Gain(then.facts, agent.facts, FactId{i});
    if (gain == 0) continue;
    const std::optional<int64_t> largest = tallies_->largest_gain[i];
    if (!largest) return 0;
    const int128 margin = int128(*largest) * (int128(agent.runtime->longest_run) + 1);
    const int128 room = int128(fields[i].max) - ValueOf(agent.facts, FactId{i}).bits - margin;
    cycles = std::min(cycles, std::max<int128>(room, 0) / gain);
  }
  return static_cast<int64_t>(cycles);
}

void CycleFinder::Repeat(Time period, int64_t cycles) {
  const Time span = period * cycles;
  if (team_.is_group()) {
    team_.keeper().now += span;
    ScheduleTimers(team_.keeper());
  }
  // No fact is written until all are worked out, since members share some.
  std::vector<State> next;
  for (size_t i = 0; i < marks_.size(); ++i) {
    AgentData& agent = team_[i];
    Pursuit& pursuit = agent.pursuit;
    const Situation& then = marks_[i];
    agent.now += span;
    ScheduleTimers(agent);
    if (pursuit.running()) {
      pursuit.began += span;
      pursuit.runner.wake += span;
    }
    for (size_t j = 0; j < then.failing.size(); ++j) {
      FailingAction& entry = agent.extras->failing[j];
      const FailingAction later = Postponed(entry, span);
      if (entry.until != then.failing[j].until) entry = later;
      entry.held_until = later.held_until;
    }
    ScheduleRetry(agent);
    for (const Effect& effect : Awaited(agent)) {
      Extrapolate(then.wait.facts, effect.fact, cycles, pursuit.extras->wait.facts);
    }
    State& facts = next.emplace_back(agent.facts);
    for (uint32_t fact = 0; fact < facts.schema().fact_count(); ++fact) {
      Extrapolate(then.facts, FactId{fact}, cycles, facts);
    }
    for (const FactId fact : OldReads(pursuit)) Extrapolate(*then.old, fact, cycles, *pursuit.old);
    Extrapolate(then.completed, cycles, Completed(agent));
  }
  for (size_t i = 0; i < marks_.size(); ++i) SkipToFacts(team_[i], next[i]);
  if (Summary* summary = team_.keeper().runtime->summary) {
    Extrapolate(CountsData::Of(marked_summary_.completed), cycles,
                CountsData::Of(summary->completed));
    Extrapolate(CountsData::Of(marked_summary_.failed), cycles, CountsData::Of(summary->failed));
    Extrapolate(CountsData::Of(marked_summary_.skipped), cycles, CountsData::Of(summary->skipped));
  }
}

}  // namespace goap::internal::inline agents
