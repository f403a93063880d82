#include "planner/src/simulated/means.h"

#include <algorithm>
#include <utility>

#include "planner/src/task/costs.h"
#include "worldstate/internal/normal_form.h"

namespace goap::internal::inline planner {
namespace {

constexpr size_t kDeepestMeans = 6;
constexpr size_t kDeepestStalls = 2;
constexpr int64_t kLongestStride = 256;
// Meeting one subgoal may undo another.
constexpr size_t kMeansRounds = 4;
// So many uses in a row may bring nothing, since a small chance takes as many to add up.
constexpr int64_t kMostIdleUses = 100'000;

}  // namespace

Job<bool> Means::Reach(Subgoals subgoals, Limits limits, Position& position) {
  limits_ = limits;
  return ReachAll(subgoals, position);
}

Job<bool> Means::Perform(ActionId action, const Position& from, Limits limits, Position& to) {
  limits_ = limits;
  co_await Pause(moves_.work());
  to.BranchFrom(from);
  if (!moves_.IsAllowed(action)) co_return false;
  // Most purchases take nothing but a wait.
  bool only_waits = !rebalances_;
  for (const SimulatedTask::Subgoal& need : moves_.task().needs[Index(action)]) {
    if (need.waits && need.helpers.empty()) continue;
    if (moves_.Holds(need.condition, from)) continue;
    if (need.helpers.empty()) co_return false;
    only_waits = false;
  }
  if (only_waits) {
    if (moves_.Act(action, limits.bound, to)) co_return to.cost < limits.bound;
    to.BranchFrom(from);
  }
  co_return co_await Use(action, to);
}

Job<bool> Means::ReachAll(Subgoals subgoals, Position& position) {
  for (size_t tries = kMeansRounds * subgoals.size();; --tries) {
    const SimulatedTask::Subgoal* subgoal = NextToClose(subgoals, position);
    if (subgoal == nullptr || tries == 0) co_return subgoal == nullptr;
    const size_t known = position.steps.size();
    open_.push_back(&subgoal->condition);
    const bool closed = co_await Close(*subgoal, position);
    open_.pop_back();
    if (!closed) co_return false;
    // That wait was for another subgoal, and not for the step that now follows it.
    if (known > 0 && known < position.steps.size() && position.steps[known - 1].is_wait())
      position.steps[known - 1].deliberate = true;
  }
}

// What comes by itself in the meantime is best left for last.
const SimulatedTask::Subgoal* Means::NextToClose(Subgoals subgoals, const Position& position) {
  const SimulatedTask::Subgoal* slowest = nullptr;
  double longest = -1;
  for (const SimulatedTask::Subgoal& subgoal : subgoals) {
    if (moves_.Holds(subgoal.condition, position)) continue;
    if (!rebalances_ || !subgoal.waits) return &subgoal;
    const double cost = CostAfterWaiting(subgoal.condition, position);
    if (cost > longest) slowest = &subgoal;
    longest = std::max(longest, cost);
  }
  return slowest;
}

double Means::CostAfterWaiting(const Expr& condition, const Position& position) {
  Position& probe = Scratch(2, position);
  probe.BranchFrom(position);
  if (!moves_.WaitUntil({&condition, 1}, /*deliberate=*/false, ProbeBound(position), probe))
    return kInfinity;
  return probe.cost;
}

// A first step toward what is within the bound may itself be beyond it. But timers may have no
// closed form, and then looking far ahead takes long.
double Means::ProbeBound(const Position& position) const {
  return position.simulation.fired().empty() ? kInfinity : limits_.bound;
}

Job<> Means::Rebalance(const Expr& condition, Position& position) {
  Position& trial = Scratch(0, position);
  double least = CostAfterWaiting(condition, position);
  for (const ActionId action : moves_.query().actions) {
    if (moves_.task().roles[action] != Role::kAdjustment) continue;
    // Strides double while they pay, and then begin again at one.
    for (int64_t stride = 1; moves_.work().used < limits_.deadline;) {
      co_await Pause(moves_.work());
      trial.BranchFrom(position);
      int64_t done = 0;
      while (done < stride && moves_.CanStart(action, trial) &&
             moves_.Act(action, /*bound=*/trial.cost, trial)) {
        ++done;
      }
      const bool is_sound = done == stride || (done > 0 && !moves_.CanStart(action, trial));
      const double cost = is_sound ? CostAfterWaiting(condition, trial) : kInfinity;
      if (cost < least) {
        least = cost;
        position.Follow(trial);
        stride = std::min(2 * stride, kLongestStride);
      } else if (std::exchange(stride, 1) == 1) {
        break;
      }
    }
  }
  co_return {};
}

Job<bool> Means::Close(const SimulatedTask::Subgoal& subgoal, Position& position) {
  const Expr& condition = subgoal.condition;
  Position& trial = Scratch(0, position);
  Position& best = Scratch(1, position);
  ActionId last_choice = ActionId::kNone;
  for (int64_t streak = 1; !moves_.Holds(condition, position);) {
    if (rebalances_ && subgoal.waits) co_await Rebalance(condition, position);
    Choice choice;
    trial.BranchFrom(position);
    if (subgoal.waits &&
        moves_.WaitUntil({&condition, 1}, /*deliberate=*/false, limits_.bound, trial) &&
        Improves(ActionId::kNone, position, trial, choice)) {
      std::swap(trial, best);
    }
    for (const ActionId action : subgoal.helpers) {
      trial.BranchFrom(position);
      const bool draws = !moves_.query().domain->action(action).outcomes.empty();
      const Sides before = draws ? SidesOf(condition, position) : Sides();
      bool used = co_await Use(action, trial);
      for (int64_t uses = 1; used && draws && uses < kMostIdleUses; ++uses) {
        if (moves_.Holds(condition, trial) || SidesOf(condition, trial).GainOver(before) != 0)
          break;
        used = co_await Use(action, trial);
      }
      if (used && Improves(action, position, trial, choice)) std::swap(trial, best);
    }
    if (choice.estimate == kInfinity) {
      if (!co_await Unstall(subgoal, position)) co_return false;
      continue;
    }
    position.Follow(best);
    // A choice that keeps winning is kept ever longer before the others get another trial.
    streak = std::exchange(last_choice, choice.action) == choice.action ? 2 * streak : 1;
    for (int64_t i = 1; i < streak && !moves_.Holds(condition, position); ++i) {
      trial.BranchFrom(position);
      if (!co_await Use(choice.action, trial)) break;
      position.Follow(trial);
    }
  }
  co_return position.cost < limits_.bound;
}

Job<bool> Means::Use(ActionId action, Position& position) {
  co_await Pause(moves_.work());
  if (!moves_.IsAllowed(action) || pending_.size() == kDeepestMeans ||
      std::ranges::count(pending_, action) > 0 || moves_.work().used >= limits_.deadline) {
    co_return false;
  }
  pending_.push_back(action);
  const bool ready = co_await ReachAll(moves_.task().needs[Index(action)], position);
  pending_.pop_back();
  if (!ready) co_return false;
  co_return moves_.Act(action, limits_.bound, position) && position.cost < limits_.bound;
}

Job<bool> Means::Unstall(const SimulatedTask::Subgoal& subgoal, Position& position) {
  const std::vector<FactId> reads = subgoal.condition.Reads();
  if (reads.empty() || stalled_.size() == kDeepestStalls ||
      std::ranges::count(stalled_, reads[0]) > 0) {
    co_return false;
  }
  Position& trial = Scratch(0, position);
  Position& best = Scratch(1, position);
  Position& probe = Scratch(2, position);
  probe.BranchFrom(position);
  const Sides stall = SidesLater(subgoal, probe);
  if (moves_.Holds(subgoal.condition, probe) || SidesLater(subgoal, probe).GainOver(stall) > 0)
    co_return false;
  stalled_.push_back(reads[0]);
  double least = kInfinity;
  for (const ActionId action : moves_.query().actions) {
    const Role role = moves_.task().roles[action];
    if (role == Role::kWork || (!subgoal.waits && role != Role::kPrestige)) continue;
    trial.BranchFrom(position);
    if (!co_await Use(action, trial) || !(trial.cost < least) || Harms(position, trial)) continue;
    probe.BranchFrom(trial);
    const Sides later = SidesLater(subgoal, probe);
    if (!moves_.Holds(subgoal.condition, probe) && !(later.GainOver(stall) > 0)) continue;
    least = trial.cost;
    std::swap(trial, best);
  }
  stalled_.pop_back();
  if (least < kInfinity) position.Follow(best);
  co_return least < kInfinity;
}

bool Means::Improves(ActionId action, const Position& position, const Position& trial,
                     Choice& choice) const {
  const Expr& condition = *open_.back();
  double share = 1;
  if (!moves_.Holds(condition, trial)) {
    const Sides before = SidesOf(condition, position);
    const BigNumber gain = SidesOf(condition, trial).GainOver(before);
    // Any gain may do for a strict comparison whose sides are level.
    share = gain > 0 ? std::clamp((gain / before.gap()).ToDouble(), 1e-280, 1.0) : 0;
  }
  const double estimate = (trial.cost - position.cost) / share;
  if (!(share > 0 && estimate < kInfinity)) return false;
  const bool harms = action != ActionId::kNone && Harms(position, trial);
  if (std::pair(harms, estimate) >= std::pair(choice.harms, choice.estimate)) return false;
  choice = {action, harms, estimate};
  return true;
}

// What only flows away, or is spent and comes back by itself, is no harm.
bool Means::Harms(const Position& position, const Position& trial) const {
  return std::any_of(open_.begin(), open_.end() - 1, [&](const Expr* condition) {
    return !RatesOf(*moves_.query().domain).ReadsFlow(*condition) &&
           !moves_.Holds(*condition, trial) &&
           SidesOf(*condition, trial).GainOver(SidesOf(*condition, position)) < 0;
  });
}

Means::Sides Means::SidesLater(const SimulatedTask::Subgoal& subgoal, Position& position) const {
  if (subgoal.waits) moves_.Wait(TimeLeft(position, ProbeBound(position)) / 2, position);
  return SidesOf(subgoal.condition, position);
}

Means::Sides Means::SidesOf(const Expr& condition, const Position& position) const {
  const std::optional<Order> order = AsOrder({Postfix::Nodes(condition)});
  if (!order) return {};
  moves_.work().used += kTicksPerNode * std::ssize(Postfix::Nodes(condition));
  const State& facts = position.simulation.facts();
  const Scalar more = Evaluate(order->more, facts, moves_.query().old);
  const Scalar less = Evaluate(order->less, facts, moves_.query().old);
  if (!more.has_value() || !less.has_value()) return {.less = BigNumber::Largest()};
  return {more.big(), less.big()};
}

Position& Means::Scratch(size_t which, const Position& model) {
  while (scratch_.size() < 3 * pending_.size() + 3) {
    scratch_.push_back({model.simulation});
  }
  return scratch_[3 * pending_.size() + which];
}

}  // namespace goap::internal::inline planner
