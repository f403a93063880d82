#include "planner/src/simulated/moves.h"

#include <algorithm>
#include <utility>

#include "planner/src/task/costs.h"

namespace goap::internal::inline planner {
namespace {

// For copying a position, and the calls around a move.
constexpr Ticks kTicksPerMove = 80;
constexpr double kMostExactSeconds = 1e9;

}  // namespace

void Position::Follow(Position& branch) {
  std::swap(simulation, branch.simulation);
  cost = branch.cost;
  for (const Step& step : branch.steps) AppendStep(step, steps);
}

void AppendStep(Step step, std::vector<Step>& steps) {
  if (steps.empty() || steps.back().action != step.action) return steps.push_back(step);
  Step& last = steps.back();
  if (!step.is_wait()) last.times += step.times;
  last.wait += step.wait;
  last.deliberate = last.deliberate || step.deliberate;
}

Time TimeLeft(const Position& position, double bound) {
  const Time most = kEndOfTime - position.simulation.now();
  const double seconds = std::max(bound - position.cost, 0.0);
  return seconds < ToSeconds(most) ? std::min(Seconds(seconds), most) : most;
}

bool Moves::IsAllowed(ActionId action) const {
  return std::ranges::binary_search(query_.actions, action);
}

bool Moves::Holds(const Expr& condition, const Position& position) const {
  work().used += kTicksPerNode * std::ssize(Postfix::Nodes(condition));
  return condition.Holds(position.simulation.facts(), query_.old);
}

bool Moves::CanStart(ActionId action, const Position& position) const {
  return std::ranges::all_of(Readiness(*query_.domain, action),
                             [&](const Expr& need) { return Holds(need, position); });
}

bool Moves::GoalHolds(const Position& position) const {
  return std::ranges::all_of(query_.wants, [&](const Expr& want) { return Holds(want, position); });
}

bool Moves::Act(ActionId action, double bound, Position& position) const {
  Simulation& simulation = position.simulation;
  const Time start = simulation.now();
  const bool ready = simulation.WaitFor(action, start + TimeLeft(position, bound));
  if (!EndWait(ready, start, /*deliberate=*/false, position)) return false;
  const Time began = simulation.now();
  position.cost += CostOf(action, simulation.facts());
  const bool done = position.cost < kInfinity && simulation.Perform(action);
  if (counts_time()) Spend(simulation.now() - began, position);
  work().used += kTicksPerNode * simulation.TakeOperations();
  AppendStep({action}, position.steps);
  return done;
}

bool Moves::WaitUntil(std::span<const Expr> conditions, bool deliberate, double bound,
                      Position& position) const {
  const Time start = position.simulation.now();
  const Time last = start + TimeLeft(position, bound);
  return EndWait(position.simulation.WaitUntil(conditions, query_.old, last), start, deliberate,
                 position);
}

bool Moves::Wait(Time span, Position& position) const {
  const Time start = position.simulation.now();
  return EndWait(position.simulation.Wait(span), start, /*deliberate=*/true, position);
}

bool Moves::EndWait(bool waited, Time start, bool deliberate, Position& position) const {
  work().used += kTicksPerMove + kTicksPerNode * position.simulation.TakeOperations();
  const Time span = position.simulation.now() - start;
  if (!waited || span == Time::zero()) return waited;
  Spend(span, position);
  AppendStep({.wait = span, .deliberate = deliberate}, position.steps);
  return true;
}

// Plans that take the same time cost the same, however their sums are rounded.
void Moves::Spend(Time span, Position& position) const {
  position.cost += ToSeconds(span);
  if (counts_time() && position.cost < kMostExactSeconds)
    position.cost = ToSeconds(Seconds(position.cost));
}

double Moves::CostOf(ActionId action, const State& facts) const {
  double cost = counts_time() ? 0 : query_.domain->action(action).cost.Number(facts).value_or(-1);
  if (cost < 0) return kInfinity;
  cost +=
      query_.extra_costs[std::ranges::lower_bound(query_.actions, action) - query_.actions.begin()];
  for (const CostCallback& callback : query_.cost_callbacks) {
    if (callback.action == action && callback.cost) cost += Sanitized(callback.cost(facts));
  }
  return cost;
}

}  // namespace goap::internal::inline planner
