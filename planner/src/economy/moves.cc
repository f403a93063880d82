#include "planner/src/economy/moves.h"

#include <algorithm>

#include "planner/src/task/costs.h"
#include "planner/src/task/steps.h"

namespace goap::internal::inline planner {
namespace {

// For copying a position, and the calls around a move.
constexpr Ticks kTicksPerMove = 60;
constexpr Ticks kLeastWaitTicks = 50'000;

}  // namespace

void Position::Follow(const Position& branch) {
  Spot::operator=(branch);
  if (branch.steps.empty()) return;
  // The branch began after that wait, which therefore was for something else.
  if (!steps.empty() && steps.back().is_wait() && !branch.steps.front().is_wait())
    steps.back().deliberate = true;
  awaited = branch.awaited;
  for (const Step& step : branch.steps) Append(step, steps);
  purchases.insert(purchases.end(), branch.purchases.begin(), branch.purchases.end());
}

Time TimeLeft(const Playhead& position, double bound) {
  const Time most = kEndOfTime - position.simulation.now();
  const double seconds = std::max(bound - position.cost, 0.0);
  return seconds < ToSeconds(most) ? std::min(Seconds(seconds), most) : most;
}

Moves::Moves(const Query& query, const EconomyTask& task, size_t most_bytes)
    : query_(query),
      task_(task),
      most_bytes_(most_bytes),
      allowed_(query.domain->action_count()),
      player_(*query.domain, query.cost_callbacks) {
  for (size_t i = 0; i < query.actions.size(); ++i) {
    allowed_[Index(query.actions[i])] = true;
    player_.AddExtraCost({query.actions[i], query.extra_costs[i]});
  }
}

Simulation Moves::Start(const std::optional<Clockwork>& clockwork) const {
  const Domain& domain = *query_.domain;
  if (!task_.has_clock) return {domain, *query_.start};
  return {domain, *query_.start, clockwork ? *clockwork : Clockwork(domain), query_.foresight};
}

bool Moves::Holds(const Expr& condition, const Playhead& position) const {
  work().used += kTicksPerNode * std::ssize(Postfix::Nodes(condition));
  return condition.Holds(position.simulation.facts(), query_.old);
}

bool Moves::CanStart(ActionId action, const Playhead& position) const {
  return std::ranges::all_of(Readiness(*query_.domain, action),
                             [&](const Expr& need) { return Holds(need, position); });
}

bool Moves::IsLocked(ActionId action, const Playhead& position) const {
  const auto locks = [&](const Subgoal& need) {
    return need.lasts && !need.waits && !need.helpers.empty() && !Holds(need.condition, position);
  };
  return task_.roles[action] == Role::kWork &&
         std::ranges::any_of(task_.needs[Index(action)], locks);
}

bool Moves::GoalHolds(const Playhead& position) const {
  return std::ranges::all_of(query_.wants, [&](const Expr& want) { return Holds(want, position); });
}

double Moves::CostOf(ActionId action, const Playhead& position) {
  const double cost = player_.CostOf(action, position);
  if (!counts_time()) return cost;
  const Expr& duration = query_.domain->action(action).duration;
  work().used += kTicksPerNode * std::ssize(Postfix::Nodes(duration));
  return cost + std::max(duration.Number(position.simulation.facts()).value_or(kInfinity), 0.0);
}

bool Moves::Act(ActionId action, Limits limits, Position& position) {
  const Time start = BeginWait(limits.deadline, position);
  const bool ready = position.simulation.WaitFor(action, start + TimeLeft(position, limits.bound));
  return EndWait(ready, start, /*deliberate=*/false, position) && ActNow(action, position);
}

bool Moves::ActNow(ActionId action, Position& position) {
  const bool done = player_.PerformReady(action, position);
  Charge();
  Append({action}, position.steps);
  return done;
}

bool Moves::WaitUntil(std::span<const Expr> conditions, bool deliberate, Limits limits,
                      Position& position) {
  const Time start = BeginWait(limits.deadline, position);
  const Time last = start + TimeLeft(position, limits.bound);
  return EndWait(position.simulation.WaitUntil(conditions, query_.old, last), start, deliberate,
                 position);
}

bool Moves::Wait(Time span, Position& position, Ticks deadline) {
  const Time start = BeginWait(deadline, position);
  return EndWait(position.simulation.Wait(span), start, /*deliberate=*/true, position);
}

int64_t Moves::Repeat(Repeater& repeater, int64_t limit, Playhead& position) {
  const int64_t passes = repeater.Next(limit, position);
  Charge();
  return passes;
}

Time Moves::BeginWait(Ticks deadline, Position& position) const {
  position.simulation.set_most_operations(std::max(deadline - work().used, kLeastWaitTicks) /
                                          kTicksPerNode);
  return position.simulation.now();
}

bool Moves::EndWait(bool waited, Time start, bool deliberate, Position& position) {
  position.simulation.set_most_operations(kForever);
  player_.CountTime(start, position);
  Charge();
  const Time span = position.simulation.now() - start;
  if (waited && span > Time::zero()) Append(Step::Wait(span, deliberate), position.steps);
  return waited;
}

void Moves::Charge() { work().used += kTicksPerMove + kTicksPerNode * player_.TakeOperations(); }

}  // namespace goap::internal::inline planner
