#include "agents/src/timeline/loops.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "agents/src/context/changes.h"
#include "agents/src/context/events.h"
#include "agents/src/data/lists.h"
#include "agents/src/execution/back_off.h"
#include "agents/src/execution/step.h"
#include "agents/src/skip/skipper.h"
#include "behaviors/internal/data.h"
#include "worldstate/internal/interval.h"
#include "worldstate/internal/packing.h"
#include "worldstate/internal/scalar.h"
#include "worldstate/internal/state_box.h"

namespace goap::internal::inline agents {
namespace {

// The rounds between checkpoints. The first checkpoint only records the facts, so a verdict needs
// two.
constexpr int64_t kWindow = kMaxStepsAtOnce / 2;
// The same for a loop that is being tried again.
constexpr int64_t kShortWindow = 64;
// What would take more decisions than this, which is minutes of work, never ends in practice.
constexpr int64_t kMostDecisions = int64_t{1} << 28;

bool HasLoopedLately(const AgentData& clock_owner) {
  if (!clock_owner.extras || clock_owner.extras->loops.wait == Time::zero()) return false;
  return clock_owner.now - clock_owner.extras->loops.until <= clock_owner.extras->loops.wait;
}

size_t WaitingMail(Team team) {
  size_t mail = 0;
  for (size_t i = 0; i < team.size(); ++i) {
    if (team[i].extras) mail += team[i].extras->mail.size() - team[i].extras->delivered;
  }
  return mail;
}

// With more decisions than there are goals, some goal has come round again.
bool IsCheckpoint(Team team, const LoopWatch::Count& count) {
  if (count.rounds < (HasLoopedLately(team.clock_owner()) ? kShortWindow : kWindow)) return false;
  size_t goals = 0;
  for (size_t i = 0; i < team.size(); ++i) {
    goals += team[i].type().goals.size();
    if (team[i].extras) goals += std::min<size_t>(team[i].extras->orders.size(), kWindow);
  }
  return std::cmp_greater(count.decisions, goals);
}

// Whether a condition that lets the action repeat at no cost in time has changed in the state
// `later`.
bool StopsBy(const AgentData& agent, ActionId action, const State& later) {
  const auto differ = [&](const std::vector<Expr>& conditions) {
    return std::ranges::any_of(conditions, [&](const Expr& condition) {
      return Evaluate(condition, agent.facts, agent.blackboard).is_true() !=
             Evaluate(condition, later, agent.blackboard).is_true();
    });
  };
  const ActionInfo& info = agent.type().action(action);
  if (differ(info.conditions) || info.Duration(later) > Time::zero()) return true;
  for (size_t i = 0; i < GoalCount(agent); ++i) {
    const GoalInfo& goal = GoalAt(agent, i);
    if (std::ranges::binary_search(goal.prepared.actions(), action) &&
        (differ(goal.goal.when) || differ(goal.fresh_keep_while) || differ(goal.fresh_wants))) {
      return true;
    }
  }
  return false;
}

// Extrapolates the facts that have reached new extremes over so many more `windows`. Returns
// whether that takes one out of its range, or ends one of the member's steps. Looking only at new
// extremes keeps a fact that oscillates from seeming to run down.
bool NearsAnEnd(const AgentData& agent, const LoopWatch& watch, LoopWatch::Facts& seen,
                double windows) {
  const std::span<const Field> fields = Packing::Fields(agent.facts.schema());
  State later = agent.facts;
  bool runs_out = false;
  for (uint32_t i = 0; i < fields.size(); ++i) {
    const FactId fact{i};
    const Scalar now = ValueOf(agent.facts, fact);
    const bool falls = IsLess(now, ValueOf(seen.low, fact));
    if (!IsNumber(fields[i].type) || (!falls && !IsLess(ValueOf(seen.high, fact), now))) continue;
    const auto store = [&](State& state, Scalar value) {
      Store(fact, Fit(fields[i], value).value_or(now), state);
    };
    store(falls ? seen.low : seen.high, now);

    const Scalar pace = Compute(Op::kSubtract, now, ValueOf(seen.last, fact));
    const double goes_to = now.real() + (pace.has_value() ? pace.real() : 0) * windows;
    const Scalar bound = falls ? RangeOf(fields[i]).low : RangeOf(fields[i]).high;
    const bool passes = falls ? goes_to <= bound.real() : goes_to >= bound.real();
    // Only a declared bound counts, not the limit of the number type.
    runs_out = runs_out || (passes && std::abs(bound.real()) < kTwoTo63);
    const bool whole = fields[i].type == Type::kWhole;
    store(later, passes ? bound : Scalar::Real(whole ? std::round(goes_to) : goes_to));
  }
  return runs_out || std::ranges::any_of(watch.steps, [&](const auto& step) {
           return step.first == agent.member && later != agent.facts &&
                  StopsBy(agent, step.second, later);
         });
}

// Takes the checkpoint. Returns whether the rounds since the last have used something up.
bool MakesProgress(Team team, LoopWatch& watch) {
  const LoopWatch::Count& count = watch.count;
  const int64_t decisions_left = kMostDecisions - count.earlier_decisions - count.decisions;
  const int64_t windows = std::max<int64_t>(decisions_left, 0) / count.decisions;
  const size_t mail = WaitingMail(team);
  bool gets_on = !watch.has_checkpoint() || mail < watch.mail;
  if (gets_on) watch.mail = mail;
  for (size_t i = 0; i < team.size(); ++i) {
    const State& facts = team[i].facts;
    if (i == watch.members.size()) watch.members.push_back({facts, facts, facts});
    gets_on = NearsAnEnd(team[i], watch, watch.members[i], static_cast<double>(windows)) || gets_on;
    watch.members[i].last = facts;
  }
  return gets_on;
}

void SetLoopAside(AgentData& agent, ActionId action, Time wait) {
  SetAside(agent, action, wait, Reason::kLoop);
  ForEachPursuit(agent, [&](Pursuit& pursuit) {
    if (std::ranges::find(pursuit.plan, action, &Step::action) == pursuit.plan.end()) return;
    if (pursuit.running() && pursuit.action() == action) StopStep(agent, pursuit, Reason::kLoop);
    if (!pursuit.running()) pursuit.plan.Clear();
  });
  Wake(agent);
  Emit(agent, {.kind = EventKind::kLoop, .action = action, .value = ToSeconds(wait)});
  if (Summary* summary = agent.runtime->report.summary) AddSorted(summary->loop, action);
}

// A loop that is still there when it is tried again waits twice as long, without limit.
void BreakLoop(Team team, std::vector<std::pair<uint32_t, ActionId>> steps) {
  AgentData& clock_owner = team.clock_owner();
  Extras& extras = clock_owner.MakeExtras();
  Loops& loops = extras.loops;
  if (!HasLoopedLately(clock_owner)) {
    loops.wait = clock_owner.type().options.back_off.first;
  } else if (loops.until <= clock_owner.now) {
    loops.wait = std::min(2 * loops.wait, kNever);
  }
  loops.until = std::min(clock_owner.now + loops.wait, kNever);
  extras.trouble = AdvanceStatus::kLoop;

  std::ranges::sort(steps);
  std::erase_if(steps, [&](const auto& step) { return IsSetAside(team[step.first], step.second); });
  for (const auto& [member, action] : steps) SetLoopAside(team[member], action, loops.wait);
  // A behavior can also spin by itself.
  for (size_t i = 0; i < team.size() && steps.empty(); ++i) {
    AgentData& agent = team[i];
    if (!agent.active || UntilDue(agent) > Time::zero()) continue;
    Emit(agent, {.kind = EventKind::kLoop, .value = ToSeconds(loops.wait)});
    agent.stalled = true;
    agent.MakeExtras().stalled_until = std::min(agent.now + loops.wait, kNever);
  }
}

void Forget(LoopWatch& watch) {
  watch.count = {};
  watch.completed = watch.planned = false;
  watch.members.clear();
  watch.steps.clear();
}

// Online, a game hears of each repeat of a step, unless there are very many.
void TryJump(Team team, LoopWatch::Count& count, bool offline) {
  const bool worthwhile = count.streak >= (offline ? Skipper::kWorthwhileJump : kMaxStepsAtOnce) &&
                          std::has_single_bit(static_cast<uint64_t>(count.streak));
  if (!worthwhile) return;
  const int64_t rounds = Skipper::SkipRounds(team);
  count.rounds += std::min(rounds, kWindow);
  if (rounds >= Skipper::kWorthwhileJump) --count.streak;  // So the next round tries again.
}

}  // namespace

void StartLoopWatch(Team team) {
  const AgentData& clock_owner = team.clock_owner();
  LoopWatch& watch = clock_owner.runtime->instant.loop_watch;
  Forget(watch);
  if (clock_owner.extras && clock_owner.extras->loops.watch)
    std::swap(watch, *clock_owner.extras->loops.watch);
}

void SuspendLoopWatch(Team team) {
  AgentData& clock_owner = team.clock_owner();
  LoopWatch& watch = clock_owner.runtime->instant.loop_watch;
  // A crowd's turn that may not search at all is too common to be worth the memory.
  const RuntimeData& runtime = *clock_owner.runtime;
  if (runtime.awaits_plan() && runtime.turn.limits.searches == 0 && watch.count.rounds == 0) return;
  std::unique_ptr<LoopWatch>& kept = clock_owner.MakeExtras().loops.watch;
  if (!kept) kept = std::make_unique<LoopWatch>();
  std::swap(watch, *kept);
}

void WatchForLoop(Team team, bool offline) {
  RuntimeData& runtime = *team.clock_owner().runtime;
  LoopWatch& watch = runtime.instant.loop_watch;
  LoopWatch::Count& count = watch.count;
  ++count.rounds;
  const bool decided = !watch.completed || watch.planned;
  watch.completed = watch.planned = false;
  if (!decided) {
    ++count.streak;
    if (runtime.turn.waiting == Waiting::kNo) TryJump(team, count, offline);
    return;
  }
  ++count.decisions;
  count.streak = 0;
  if (!IsCheckpoint(team, count)) return;
  if (MakesProgress(team, watch)) {
    count = {.earlier_decisions = count.earlier_decisions + count.decisions};
    watch.steps.clear();
    return;
  }
  BreakLoop(team, std::move(watch.steps));
  Forget(watch);
}

}  // namespace goap::internal::inline agents
