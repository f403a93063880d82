#include "agents/src/skip/cycle.h"

#include <algorithm>
#include <iterator>
#include <limits>
#include <span>
#include <tuple>

#include "absl/numeric/int128.h"
#include "agents/src/data/summary_changes.h"
#include "agents/src/skip/horizon.h"
#include "agents/src/skip/replay.h"
#include "worldstate/internal/state_box.h"

namespace goap::internal::inline agents {
namespace {

using absl::int128;

constexpr int64_t kMost = std::numeric_limits<int64_t>::max();

bool IsForeseeable(const AgentData& agent) {
  return HorizonOf(agent, Skipped::kDecisions) == kNever;
}

Time UntilStepEnds(const AgentData& agent) {
  const StepState& step = agent.pursuit.step;
  return step.phase >= Phase::kWaiting ? step.runner.wake - agent.now : kNever;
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

// The time until a course runs out or a condition turns.
Time UntilFlowEvent(Team team) {
  Time span = kNever;
  for (size_t i = 0; i <= team.size() && DriveOf(team.clock_owner()) != nullptr; ++i) {
    const AgentData& clock = i == 0 ? team.clock_owner() : team[i - 1];
    span = std::min(span,
                    std::min(DriveOf(clock)->next_turn, DriveOf(clock)->flows.End()) - clock.now);
  }
  return span;
}

Time LastLoop(const AgentData& clock_owner) {
  return clock_owner.extras ? clock_owner.extras->loops.until : Time();
}

size_t Milestones(const AgentData& agent) {
  return agent.extras ? agent.extras->reached.size() : 0;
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
  const Scalar before = ValueOf(then, fact);
  const Scalar after = ValueOf(now, fact);
  return before.scale() != after.scale() ? 1 : int128(after.bits) - before.bits;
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
    if (FieldOf(end.facts, FactId{fact}).type != Type::kWhole) continue;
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
  const Dynamics* dynamics = team_.clock_owner().type().dynamics.get();
  if ((tallies_ && tallies_->calls_game) || (dynamics != nullptr && dynamics->flows_feed_steps))
    return;
  for (size_t i = 0; i < team_.size(); ++i) {
    if (!IsForeseeable(team_[i])) return;
  }
  for (size_t i = 0; i < team_.size(); ++i) {
    const AgentData& agent = team_[i];
    checkpoints_.push_back({.situation = Situation(agent),
                            .goal = agent.pursuit.goal,
                            .until_step_ends = UntilStepEnds(agent),
                            .orders = StandingOrders(agent),
                            .milestones = Milestones(agent),
                            .given_up = GivenUp(agent),
                            .completed = {Completed(agent).begin(), Completed(agent).end()}});
  }
  RuntimeData& runtime = *team_.clock_owner().runtime;
  time_then_ = team_.clock_owner().now;
  last_loop_then_ = LastLoop(team_.clock_owner());
  if (runtime.report.summary != nullptr) summary_then_ = *runtime.report.summary;
  runtime.search.longest_plan = 0;
  runtime.search.depends_on_moment = false;
  drives_then_ = CheckpointsOfDrives();
  log_.watched = log_.complete = true;
  log_.draws = false;
  log_.landings.clear();
}

std::optional<Skip> CycleFinder::FindIfBack(Time limit, bool may_replay) {
  if (team_.size() != checkpoints_.size() || LastLoop(team_.clock_owner()) != last_loop_then_)
    return std::nullopt;
  for (size_t i = 0; i < checkpoints_.size(); ++i) {
    if (!IsAtSameStep(team_[i], checkpoints_[i])) return std::nullopt;
  }
  const Time period = team_.clock_owner().now - time_then_;
  AgentData& clock_owner = team_.clock_owner();
  for (const TimerInfo& info : clock_owner.type().timers) {
    if (info.period->fixed && period % *info.period->fixed != Time::zero()) return std::nullopt;
  }
  if (clock_owner.runtime->search.depends_on_moment || CheckpointsOfDrives() != drives_then_)
    return std::nullopt;
  if (!tallies_) tallies_ = FindTallies(team_);
  const bool replays = NeedsReplay();
  if (tallies_->calls_game || (replays && !(may_replay && CanReplay()))) return std::nullopt;
  int64_t cycles = std::min(limit, UntilFlowEvent(team_) - Time(1)) / period;
  for (size_t i = 0; i < checkpoints_.size() && cycles > 0; ++i) {
    cycles = std::min(cycles, CyclesAllowed(team_[i], checkpoints_[i].situation, period, replays));
  }
  if (cycles <= 0) return std::nullopt;
  std::optional<Skip> skip = Repeat(period, cycles, replays);
  checkpoints_.clear();
  if (skip) until_checkpoint_ = window_ = kFirstWindow;
  return skip;
}

std::vector<CycleFinder::DriveCheckpoint> CycleFinder::CheckpointsOfDrives() const {
  std::vector<DriveCheckpoint> checkpoints;
  if (DriveOf(team_.clock_owner()) == nullptr) return checkpoints;
  for (size_t i = team_.is_group() ? 0 : 1; i <= team_.size(); ++i) {
    const AgentData& clock = i == 0 ? team_.clock_owner() : team_[i - 1];
    DriveCheckpoint& checkpoint =
        checkpoints.emplace_back(DriveCheckpoint{DriveOf(clock)->searches});
    for (const uint32_t timer : clock.type().dynamics->variable_timers) {
      if (!Owns(clock, clock.type().timers[timer].timer->shared)) continue;
      checkpoint.phases.push_back(clock.now - DriveOf(clock)->fired[timer]);
    }
  }
  return checkpoints;
}

bool CycleFinder::HasPassedFloor() {
  if (!tallies_) tallies_ = FindTallies(team_);
  for (size_t member = 0; member < std::min(checkpoints_.size(), team_.size()); ++member) {
    for (uint32_t i = 0; i < tallies_->least.size(); ++i) {
      const auto is_below = [&](const State& facts) {
        return ValueOf(facts, FactId{i}).bits < tallies_->least[i];
      };
      if (tallies_->largest_gain[i] && is_below(checkpoints_[member].situation.facts) &&
          !is_below(team_[member].facts)) {
        return true;
      }
    }
  }
  return false;
}

bool CycleFinder::NeedsReplay() const {
  if (log_.draws || team_.size() != 1) return log_.draws;
  const AgentData& agent = team_[0];
  for (uint32_t i = 0; i < agent.type().unread.size(); ++i) {
    if (agent.type().unread[i] && !tallies_->largest_gain[i] &&
        Gain(checkpoints_[0].situation.facts, agent.facts, FactId{i}) != 0) {
      return true;
    }
  }
  return false;
}

bool CycleFinder::CanReplay() const {
  if (team_.is_group() || !log_.complete || StandingOrders(team_[0]) > 0) return false;
  const auto is_unread = [&](const Effect& effect) {
    return team_[0].type().unread[Index(effect.fact)];
  };
  return std::ranges::all_of(log_.landings, [&](const Landing& landing) {
    return std::ranges::all_of(landing.outcomes, [&](const OutcomeInfo& outcome) {
      return std::ranges::all_of(outcome.effects.all, is_unread);
    });
  });
}

bool CycleFinder::IsAtSameStep(const AgentData& agent, const Checkpoint& checkpoint) {
  const Pursuit& pursuit = agent.pursuit;
  const Situation& then = checkpoint.situation;
  return pursuit.goal == checkpoint.goal && UntilStepEnds(agent) == checkpoint.until_step_ends &&
         pursuit.plan == then.plan && pursuit.step.duration == then.duration &&
         IsForeseeable(agent) && StandingOrders(agent) == checkpoint.orders &&
         Milestones(agent) == checkpoint.milestones &&
         BackOffsOf(agent).size() == then.back_offs.size() &&
         GivenUp(agent) == checkpoint.given_up &&
         (!pursuit.extras ||
          (IsSameReview(pursuit, then.review) && pursuit.extras->wait.action == then.wait.action &&
           pursuit.extras->wait.in_vain == then.wait.in_vain));
}

// None unless the facts are as they were, but for tallies. Those must stay so far below their
// maximum that no effect, want or plan runs into it.
int64_t CycleFinder::CyclesAllowed(const AgentData& agent, const Situation& then, Time period,
                                   bool replays) const {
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
    if (gain == 0 || agent.type().rates().Flows(FactId{i}) || (replays && agent.type().unread[i]))
      continue;
    const std::optional<int64_t> largest = tallies_->largest_gain[i];
    if (!largest || gain < 0 || ValueOf(then.facts, FactId{i}).bits < tallies_->least[i]) return 0;
    const int128 margin = int128(*largest) * (int128(agent.runtime->search.longest_plan) + 1);
    const int128 room = int128(tallies_->most[i]) - ValueOf(agent.facts, FactId{i}).bits - margin;
    cycles = std::min(cycles, std::max<int128>(room, 0) / gain);
  }
  return static_cast<int64_t>(cycles);
}

std::optional<Skip> CycleFinder::Repeat(Time period, int64_t cycles, bool replays) {
  std::optional<Situation> replayed;
  if (replays) {
    TurnState& turn = team_[0].runtime->turn;
    const int64_t length = std::ssize(log_.landings);
    const int64_t most = std::min(MostLandings(turn), longest_replay_);
    longest_replay_ = 2 * std::min(longest_replay_, kMost / 4);
    replayed.emplace(team_[0]);
    cycles = Replay(team_[0].type(), log_.landings)
                 .Run(std::min(cycles, 1 + most / length), replayed->facts, replayed->random);
    turn.work += cycles * length / kLandingsPerUnit;
    if (cycles == 0) return std::nullopt;
  }
  Skip skip = {.span = period * cycles, .repetitions = cycles, .cyclic = true};
  for (size_t i = 0; i < checkpoints_.size(); ++i) {
    AgentData& agent = team_[i];
    skip.members.push_back({&agent, Extrapolated(agent, checkpoints_[i].situation, skip)});
    Extrapolate(checkpoints_[i].completed, Completed(agent), skip);
  }
  for (uint32_t i = 0; replays && i < team_[0].type().unread.size(); ++i) {
    Situation& end = skip.members.front().end;
    if (team_[0].type().unread[i]) Store(FactId{i}, ValueOf(replayed->facts, FactId{i}), end.facts);
    end.random = replayed->random;
  }
  if (Summary* summary = team_.clock_owner().runtime->report.summary) {
    Extrapolate(CountsData::Of(summary_then_.completed), CountsData::Of(summary->completed), skip);
    Extrapolate(CountsData::Of(summary_then_.failed), CountsData::Of(summary->failed), skip);
    Extrapolate(CountsData::Of(summary_then_.skipped), CountsData::Of(summary->skipped), skip);
  }
  return skip;
}

}  // namespace goap::internal::inline agents
