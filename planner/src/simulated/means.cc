#include "planner/src/simulated/means.h"

#include <algorithm>
#include <utility>

#include "planner/src/task/costs.h"
#include "worldstate/internal/normal_form.h"

namespace goap::internal::inline planner {
namespace {

constexpr size_t kDeepestMeans = 6;
// Meeting one subgoal may undo another.
constexpr int kMeansRounds = 4;
// So many uses in a row may bring nothing, since a small chance takes as many to add up.
constexpr int64_t kMostIdleUses = 100'000;

}  // namespace

Job<bool> Means::Reach(Subgoals subgoals, double bound, Ticks deadline, Position& position) {
  bound_ = bound;
  deadline_ = deadline;
  pending_.clear();
  return ReachAll(subgoals, position);
}

Job<bool> Means::ReachAll(Subgoals subgoals, Position& position) {
  for (int round = 0; round < kMeansRounds; ++round) {
    bool all_hold = true;
    for (const SimulatedTask::Subgoal& subgoal : subgoals) {
      if (moves_.Holds(subgoal.condition, position)) continue;
      all_hold = false;
      if (!co_await Close(subgoal, position)) co_return false;
    }
    if (all_hold) co_return true;
  }
  co_return false;
}

Job<bool> Means::Close(const SimulatedTask::Subgoal& subgoal, Position& position) {
  while (branches_.size() < 2 * pending_.size() + 2) branches_.push_back(position);
  Position& trial = branches_[2 * pending_.size()];
  Position& best = branches_[2 * pending_.size() + 1];
  ActionId last_choice = ActionId::kNone;
  for (int64_t streak = 1; !moves_.Holds(subgoal.condition, position);) {
    const BigNumber gap = GapOf(subgoal.condition, position);
    Choice choice = {position.cost, gap};
    trial.BranchFrom(position);
    if (subgoal.waits && moves_.WaitUntil({&subgoal.condition, 1}, /*deliberate=*/false, trial)) {
      if (Improves(ActionId::kNone, subgoal.condition, trial, choice)) std::swap(trial, best);
    }
    for (const ActionId action : subgoal.helpers) {
      trial.BranchFrom(position);
      const bool draws = !moves_.query().domain->action(action).outcomes.empty();
      bool used = co_await Use(action, trial);
      for (int64_t uses = 1; used && draws && uses < kMostIdleUses; ++uses) {
        if (moves_.Holds(subgoal.condition, trial) || GapOf(subgoal.condition, trial) != gap) break;
        used = co_await Use(action, trial);
      }
      if (used && Improves(action, subgoal.condition, trial, choice)) std::swap(trial, best);
    }
    if (choice.estimate == kInfinity) co_return false;
    position.Follow(best);
    // A choice that keeps winning is kept ever longer before the others get another trial.
    streak = std::exchange(last_choice, choice.action) == choice.action ? 2 * streak : 1;
    for (int64_t i = 1; i < streak && !moves_.Holds(subgoal.condition, position); ++i) {
      trial.BranchFrom(position);
      if (!co_await Use(choice.action, trial)) break;
      position.Follow(trial);
    }
  }
  co_return position.cost < bound_;
}

Job<bool> Means::Use(ActionId action, Position& position) {
  co_await Pause(moves_.work());
  if (!moves_.IsAllowed(action) || pending_.size() == kDeepestMeans ||
      std::ranges::count(pending_, action) > 0 || moves_.work().used >= deadline_) {
    co_return false;
  }
  pending_.push_back(action);
  const bool ready = co_await ReachAll(moves_.task().needs[Index(action)], position);
  pending_.pop_back();
  co_return ready&& moves_.Act(action, position) && position.cost < bound_;
}

bool Means::Improves(ActionId action, const Expr& condition, const Position& trial,
                     Choice& choice) const {
  const double share =
      moves_.Holds(condition, trial) ? 1 : (1 - GapOf(condition, trial) / choice.gap).ToDouble();
  const double estimate = (trial.cost - choice.start_cost) / share;
  if (!(share > 0 && estimate < choice.estimate)) return false;
  choice.action = action;
  choice.estimate = estimate;
  return true;
}

BigNumber Means::GapOf(const Expr& condition, const Position& position) const {
  const std::optional<Order> order = AsOrder({Postfix::Nodes(condition)});
  if (!order) return 1;
  const State& facts = position.simulation.facts();
  const Scalar more = Evaluate(order->more, facts, moves_.query().old);
  const Scalar less = Evaluate(order->less, facts, moves_.query().old);
  if (!more.has_value() || !less.has_value()) return BigNumber::Largest();
  return (less.big() - more.big()).Abs();
}

}  // namespace goap::internal::inline planner
