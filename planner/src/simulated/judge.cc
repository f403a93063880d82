#include "planner/src/simulated/judge.h"

#include <algorithm>
#include <coroutine>
#include <utility>

namespace goap::internal::inline planner {
namespace {

constexpr double kHorizonInAges = 4;
constexpr double kNearestHorizon = 600;
// Near a target, a small step that is quick beats a large one that is better.
constexpr double kOutOfSight = 1e12;
// At most this share of the work goes into keeping the plan up to date along the way.
constexpr Ticks kWorkPerCut = 16;

// The work that raises the number that is maximized, with no wait and no investment.
SimulatedTask::Subgoal WorkToward(const SimulatedTask& task) {
  SimulatedTask::Subgoal subgoal = {.condition = true};
  for (const ActionId action : task.wants.front().helpers) {
    if (task.roles[action] == Role::kWork) subgoal.helpers.push_back(action);
  }
  return subgoal;
}

}  // namespace

Judge::Judge(const Moves& moves, Means& means, const Position& start)
    : moves_(moves),
      means_(means),
      start_(start),
      horizon_(std::min(kNearestHorizon + kHorizonInAges * ToSeconds(start.simulation.now()),
                        ToSeconds(TimeLeft(start, kInfinity)))),
      branch_(start),
      cut_(start) {}

Job<std::optional<BigNumber>> Judge::Finish(double bound, Ticks allowance, Position& position) {
  if (moves_.task().maximize) co_return co_await RaiseValue(allowance, position);
  const Means::Limits limits = {bound, moves_.work().used + allowance};
  if (!co_await means_.Reach(moves_.task().wants, limits, position) || !(position.cost < bound))
    co_return std::nullopt;
  co_return position.cost;
}

Job<bool> Judge::Beats(const Position& from, size_t length, Ticks allowance) {
  branch_.BranchFrom(from);
  const std::optional<BigNumber> score = co_await Finish(Above(bound()), allowance, branch_);
  branch_score_ = score.value_or(0);
  co_return score && (!score_ || std::pair(*score, length + branch_.steps.size()) <
                                     std::pair(*score_, steps_.size()));
}

Job<> Judge::Take(std::span<const Step> steps) {
  score_ = branch_score_;
  steps_.assign(steps.begin(), steps.end());
  for (const Step& step : branch_.steps) AppendStep(step, steps_);
  moves_.work().used += 4 * std::ssize(steps_);
  is_cut_ = !moves_.task().maximize;
  if (!is_cut_) co_return {};
  best_.cost = branch_.cost;
  best_.steps = steps_;
  has_news_ = true;
  co_await std::suspend_always();
  co_return {};
}

Job<bool> Judge::Offer(const Position& from, Ticks allowance) {
  const bool beats = co_await Beats(from, from.steps.size(), allowance);
  if (beats) co_await Take(from.steps);
  co_return beats;
}

Job<> Judge::CutToHalf() {
  if (std::exchange(is_cut_, true)) co_return {};
  const Ticks began = moves_.work().used;
  const double half = horizon_ / 2;
  cut_.BranchFrom(start_);
  bool goes_on = true;
  for (const Step& step : steps_) {
    if (step.deliberate && goes_on) {
      const Time left = TimeLeft(cut_, half);
      goes_on = moves_.Wait(std::min(step.wait, left), cut_) && step.wait < left;
    }
    for (int64_t i = 0; !step.is_wait() && i < step.times && goes_on; ++i) {
      co_await Pause(moves_.work());
      // Steps that take no time are all kept, even if the horizon is at the start.
      goes_on = moves_.Act(step.action, kInfinity, cut_) && (cut_.cost < half || cut_.cost == 0);
    }
  }
  next_cut_ = moves_.work().used + kWorkPerCut * (moves_.work().used - began);
  best_.cost = cut_.cost;
  best_.steps = cut_.steps;
  has_news_ = true;
  co_await std::suspend_always();
  co_return {};
}

Job<std::optional<BigNumber>> Judge::RaiseValue(Ticks allowance, Position& position) {
  if (moves_.work().used >= next_cut_) co_await CutToHalf();
  const Means::Limits limits = {horizon_, moves_.work().used + allowance};
  SimulatedTask::Subgoal more = WorkToward(moves_.task());
  for (bool reached = !more.helpers.empty(); reached;) {
    const BigNumber value = ValueIn(position);
    more.condition =
        AsBig(*moves_.task().maximize) >= Expr(value + (value.Abs() + 1) * kOutOfSight);
    reached = co_await means_.Reach({&more, 1}, limits, position);
  }
  if (!more.helpers.empty() && moves_.work().used >= limits.deadline) {
    if (score_) co_return std::nullopt;
    // There is more to do than can be played, and waiting for the rest would be idling.
    horizon_ = position.cost;
  }
  if (!moves_.Wait(TimeLeft(position, horizon_), position)) co_return std::nullopt;
  co_return -ValueIn(position);
}

BigNumber Judge::ValueIn(const Position& position) const {
  const Code code = Postfix::Nodes(*moves_.task().maximize);
  moves_.work().used += kTicksPerNode * std::ssize(code);
  const Scalar value = Evaluate(code, position.simulation.facts());
  return value.has_value() ? value.big() : -BigNumber::Largest();
}

}  // namespace goap::internal::inline planner
