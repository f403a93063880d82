#include "planner/src/economy/judge.h"

#include <algorithm>
#include <coroutine>
#include <utility>

namespace goap::internal::inline planner {
namespace {

constexpr double kHorizonInAges = 4;
constexpr double kNearestHorizon = 600;
// At most this share of the work goes into keeping the plan up to date along the way.
constexpr Ticks kWorkPerCut = 16;

}  // namespace

Judge::Judge(Moves& moves, const Position& start)
    : moves_(moves),
      start_(start),
      horizon_(std::min(kNearestHorizon + kHorizonInAges * ToSeconds(start.simulation.now()),
                        ToSeconds(TimeLeft(start, kInfinity)))),
      branch_(start),
      best_(start),
      cut_(start) {}

Coroutine<std::optional<Score>> Judge::Finish(Means& means, Limits limits, Position& position) {
  if (moves_.task().maximize) co_return co_await RaiseValue(means, limits.deadline, position);
  const bool reached = co_await means.Reach(moves_.task().wants, limits, position);
  if (!reached || !(position.cost < limits.bound)) co_return std::nullopt;
  co_return position.cost;
}

Coroutine<bool> Judge::Offer(Means& means, const Position& from, Ticks allowance) {
  branch_.BranchFrom(from);
  const std::optional<Score> score =
      co_await Finish(means, means.Within(Above(bound()), allowance), branch_);
  const size_t length = from.steps.size() + branch_.steps.size();
  if (!score || (score_ && std::pair(*score, length) >= std::pair(*score_, best_.steps.size())))
    co_return false;
  score_ = score;
  best_.CopyFrom(from, moves_.work());
  chosen_steps_ = best_.steps.size();
  best_.Follow(branch_);
  is_cut_ = !moves_.task().maximize;
  if (!is_cut_) co_return true;
  plan_.cost = best_.cost;
  plan_.steps = best_.steps;
  moves_.work().used += 2 * Position::kTicksPerStep * std::ssize(best_.steps);
  has_news_ = true;
  co_await std::suspend_always();
  co_return true;
}

Coroutine<> Judge::CutToHalf() {
  if (std::exchange(is_cut_, true)) co_return {};
  const Ticks began = moves_.work().used;
  cut_.BranchFrom(start_);
  const size_t count = chosen_steps_ > 0 ? chosen_steps_ : best_.steps.size();
  for (size_t i = 0; i < count; ++i) {
    const bool goes_on = co_await PlayUpTo(horizon_ / 2, best_.steps[i]);
    if (!goes_on || HasStartedOver(best_.steps[i])) break;
  }
  next_cut_ = moves_.work().used + kWorkPerCut * (moves_.work().used - began);
  plan_.cost = cut_.cost;
  plan_.steps = cut_.steps;
  has_news_ = true;
  co_await std::suspend_always();
  co_return {};
}

// Whether that step of the cut was a prestige that undid something which the start had.
bool Judge::HasStartedOver(const Step& step) const {
  if (!step.is_action() || moves_.task().roles[step.action] != Role::kPrestige) return false;
  const Domain& domain = *moves_.query().domain;
  for (uint32_t i = 0; i < domain.schema().fact_count(); ++i) {
    const Value first = domain.start().Get(FactId{i});
    if (cut_.simulation.facts().Get(FactId{i}) == first &&
        start_.simulation.facts().Get(FactId{i}) != first)
      return true;
  }
  return false;
}

// Adds the step to the cut, or as much of it as begins before that cost. Returns whether more may
// follow. Steps that take no time are kept, even if the horizon is at the start.
Coroutine<bool> Judge::PlayUpTo(double cost, const Step& step) {
  co_await Pause(moves_.work());
  if (step.is_wait()) {
    const Time span = step.deliberate ? std::min(step.wait, TimeLeft(cut_, cost)) : step.wait;
    const bool waited = moves_.Wait(span, cut_);
    if (span > Time::zero()) cut_.steps.back().deliberate = step.deliberate;
    co_return waited && (!step.deliberate || cut_.cost < cost);
  }
  Repeater repeater = step.is_loop() ? Repeater(moves_.player(), step.repeat, {})
                                     : Repeater(moves_.player(), step.action, {});
  const double began = cut_.cost;
  for (int64_t done = 0; done < step.times; co_await Pause(moves_.work())) {
    const double each = done > 0 ? (cut_.cost - began) / static_cast<double>(done) : kInfinity;
    const double fitting = each > 0 ? std::min((cost - cut_.cost) / each, 1e18) : kMostAtOnce;
    const int64_t limit =
        std::min(step.times - done, fitting > 1 ? static_cast<int64_t>(fitting) : 1);
    const int64_t passes = moves_.Repeat(repeater, limit, cut_);
    if (passes == 0 && (step.is_loop() || !moves_.Act(step.action, {cut_.cost}, cut_)))
      co_return false;
    if (passes > 0) Append({step.action, passes, {}, false, step.repeat}, cut_.steps);
    done += std::max<int64_t>(passes, 1);
    if (cut_.cost >= cost && cut_.cost > 0) co_return false;
    if (cut_.cost == began && done >= kMostAtOnce) co_return false;
  }
  co_return true;
}

Coroutine<std::optional<Score>> Judge::RaiseValue(Means& means, Ticks deadline,
                                                  Position& position) {
  const Ticks allowance = deadline - moves_.work().used;
  if (moves_.work().used >= next_cut_) co_await CutToHalf();
  const Subgoal& value = moves_.task().wants.front();
  if (value.has_work) {
    const Limits limits = means.Within(horizon_, allowance);
    co_await means.Earn(value, limits, position);
    if (moves_.work().used >= limits.deadline) {
      if (score_) co_return std::nullopt;
      // There is more to do than can be played, and waiting for the rest would be idling.
      horizon_ = position.cost;
    }
  }
  if (!moves_.Wait(TimeLeft(position, horizon_), position)) co_return std::nullopt;
  const Code code = Postfix::Nodes(*moves_.task().maximize);
  moves_.work().used += kTicksPerNode * std::ssize(code);
  const Scalar reached = Evaluate(code, position.simulation.facts());
  co_return reached.has_value() ? -reached.big() : BigNumber::Largest();
}

}  // namespace goap::internal::inline planner
