// The part of `Means` that changes the terms on which a gap is closed.

#include <algorithm>
#include <array>
#include <utility>

#include "planner/src/economy/means.h"

namespace goap::internal::inline planner {
namespace {

constexpr size_t kDeepestStalls = 3;
// The same want with the same hands is looked at again once the cost has grown by this factor.
constexpr double kGrowthPerBalance = 1.1;
constexpr int64_t kLongestStride = 256;
// Work that goes on for longer is judged by how far it has got.
constexpr Ticks kSampleTicks = 20'000;

}  // namespace

// What the position will have cost once plain work and waiting have made the subgoal hold.
Coroutine<BigNumber> Means::CostByWork(Frame& frame, Approach approach, const Position& position) {
  const Subgoal& subgoal = *frame.want.subgoal;
  Position& probe = frame.probe;
  probe.BranchFrom(position);
  approach.invests = approach.rebalances = false;
  // A first step toward what is within the bound may itself be beyond it.
  approach.limits = Within(kInfinity, kSampleTicks);
  // Work on the side of a wait adds about as much whatever the terms are, and takes longer to play.
  bool holds = subgoal.waits && moves_.WaitUntil({&subgoal.condition, 1}, /*deliberate=*/false,
                                                 approach.limits, probe);
  if (!holds && subgoal.has_work && !probe.simulation.gave_up()) {
    probe.BranchFrom(position);
    const Hindrances outer = hindrances_;
    holds = co_await Close({&subgoal}, approach, probe);
    hindrances_ = outer;
  }
  if (holds) co_return probe.cost;
  const Sides before = SidesOf(subgoal, position, moves_);
  const BigNumber gain = SidesOf(subgoal, probe, moves_).GainOver(before);
  if (!IsLate(approach) || !(gain > 0)) co_return BigNumber::Largest();
  co_return position.cost + (probe.cost - position.cost) * -before.slack() / gain;
}

Coroutine<> Means::Rebalance(Frame& frame, Approach approach, Position& position) {
  const Subgoal& subgoal = *frame.want.subgoal;
  if ((!subgoal.waits && !subgoal.has_work) || subgoal.reads.empty()) co_return {};
  if (frame.routine.empty() &&
      position.balance == Spot::Balance{subgoal.reads[0], HashOfHands(position)} &&
      position.cost < position.balanced_at * kGrowthPerBalance) {
    co_return {};
  }
  std::optional<BigNumber> least;
  const std::vector<ActionId>& adjustments = moves_.task().adjustments;
  for (const ActionId action : adjustments) {
    if (!moves_.IsAllowed(action) || WouldUndoPending(action)) continue;
    co_await TryAdjustment(ActionId::kNone, action, least, frame, approach, position);
    // One that cannot start may do so after another, as a worker is taken off one job for the next.
    for (const ActionId donor : adjustments) {
      if (!moves_.task().roles.Frees(donor, action) || !moves_.IsAllowed(donor)) continue;
      co_await TryAdjustment(donor, action, least, frame, approach, position);
    }
  }
  frame.standing = StandingOf(frame.want, position);
  hindrances_.bound = false;
  position.balance = {subgoal.reads[0], HashOfHands(position)};
  position.balanced_at = position.cost;
  co_return {};
}

// Of those that are waited for. Null unless there are several.
const Subgoal* Means::SlowestOfSeveral(Subgoals subgoals, const Approach& approach,
                                       const Position& position) {
  const auto is_awaited = [&](const Subgoal& subgoal) {
    return subgoal.waits && subgoal.drained == FactId::kNone &&
           !moves_.Holds(subgoal.condition, position);
  };
  if (std::ranges::count_if(subgoals, is_awaited) < 2) return nullptr;
  const Level level(*this, {subgoals.data()}, position);
  Position& probe = level.frame().probe;
  const Subgoal* slowest = nullptr;
  double longest = -1;
  for (const Subgoal& subgoal : subgoals) {
    if (!is_awaited(subgoal)) continue;
    probe.BranchFrom(position);
    const Limits limits = {
        .deadline = std::min(approach.limits.deadline, moves_.work().used + kSampleTicks)};
    const bool comes =
        moves_.WaitUntil({&subgoal.condition, 1}, /*deliberate=*/false, limits, probe);
    if ((comes ? probe.cost : kInfinity) <= longest) continue;
    slowest = &subgoal;
    longest = comes ? probe.cost : kInfinity;
  }
  return slowest;
}

// Going back a stage is no way to get to the next.
bool Means::WouldUndoPending(ActionId action) const {
  const std::vector<ActionId>& reversible = moves_.task().roles.reversible;
  return moves_.task().roles.shifts[Index(action)].empty() &&
         std::ranges::find_first_of(pending_, reversible) != pending_.end();
}

// Makes it as often as that lowers the `least` cost by work. Strides double while they pay, and
// then begin again at one. They also double while work is not possible at all.
Coroutine<> Means::TryAdjustment(ActionId donor, ActionId action, std::optional<BigNumber>& least,
                                 Frame& frame, Approach approach, Position& position) {
  bool has_paid = false;
  for (int64_t stride = 1; !IsLate(approach);) {
    co_await Pause(moves_.work());
    frame.trial.BranchFrom(position);
    const int64_t done = co_await Adjust(donor, action, stride, approach, frame.trial);
    if (done == 0) break;
    if (!least) least = co_await CostByWork(frame, approach, position);
    const BigNumber cost = co_await CostByWork(frame, approach, frame.trial);
    const bool pays = cost < *least;
    if (pays) {
      least = cost;
      position.Follow(frame.trial);
      frame.routine.Clear();
    }
    const bool is_blind = cost == BigNumber::Largest() && (*least == cost || stride == 1);
    if (pays || (is_blind && done == stride && stride < kLongestStride)) {
      stride = std::min(2 * stride, kLongestStride);
    } else if (std::exchange(stride, 1) == 1 || !std::exchange(has_paid, false)) {
      break;
    }
    has_paid = has_paid || pays;
  }
  co_return {};
}

// Of all that decides which adjustments can be made.
uint64_t Means::HashOfHands(const Position& position) const {
  uint64_t hash = 0;
  for (const ActionId action : moves_.task().adjustments) {
    for (const Subgoal& need : moves_.task().needs[Index(action)]) {
      for (const FactId fact : need.reads) {
        hash = (hash + static_cast<uint64_t>(ValueOf(position.simulation.facts(), fact).bits) + 1) *
               0x9e3779b97f4a7c15;
      }
      moves_.work().used += 10;
    }
  }
  return hash;
}

// Makes the adjustment up to so many times, each after the donor if there is one. Returns how
// often.
Coroutine<int64_t> Means::Adjust(ActionId donor, ActionId action, int64_t times, Approach approach,
                                 Position& position) {
  approach.invests = approach.rebalances = false;
  approach.limits.deadline = moves_.work().used + kSampleTicks * times;
  const bool takes_work = moves_.task().roles[action] == Role::kInvestment;
  int64_t done = 0;
  for (; done < times; ++done) {
    if (takes_work) {
      if (co_await Use(action, 1, 1, nullptr, approach, position) == 0) co_return 0;
      position.purchases.push_back({action});
      continue;
    }
    if (!moves_.CanStart(donor != ActionId::kNone ? donor : action, position)) break;
    for (const ActionId each : std::array{donor, action}) {
      if (each == ActionId::kNone) continue;
      if (!moves_.CanStart(each, position) || !moves_.ActNow(each, position)) co_return 0;
      position.purchases.push_back({each});
    }
  }
  co_return done;
}

// If plain work and waiting get nowhere, makes the cheapest purchase after which they get further.
Coroutine<bool> Means::Unstall(Frame& frame, Approach approach, Position& position) {
  const Subgoal& subgoal = *frame.want.subgoal;
  if (subgoal.reads.empty() || (!approach.unstalls && moves_.task().adjustments.empty()) ||
      stalled_.size() == kDeepestStalls || std::ranges::count(stalled_, subgoal.reads[0]) > 0) {
    co_return false;
  }
  Sides stall = frame.standing.sides;
  if (subgoal.waits) {
    // A flow that has not ended is only too slow for the bound.
    stall = co_await SidesLater(frame, approach, position);
    frame.trial.BranchFrom(frame.probe);
    const Sides later = co_await SidesLater(frame, approach, frame.trial);
    if (moves_.Holds(subgoal.condition, frame.trial) || later.GainOver(stall) > 0) co_return false;
  }
  stalled_.push_back(subgoal.reads[0]);
  bool found = false;
  for (const ActionId action : moves_.query().actions) {
    const Role role = moves_.task().roles[action];
    if (role == Role::kWork || (!approach.unstalls && role != Role::kAdjustment) ||
        (!subgoal.waits && !subgoal.has_work && role != Role::kPrestige))
      continue;
    frame.trial.BranchFrom(position);
    hindrances_.bound = false;
    Approach cheaper = approach;
    if (found) cheaper.limits.bound = frame.best.cost;
    const int64_t done = co_await Use(action, 1, 1, nullptr, cheaper, frame.trial);
    if (done == 0 || Harms(position, frame.trial)) continue;
    const Sides later = co_await SidesLater(frame, approach, frame.trial);
    if (!moves_.Holds(subgoal.condition, frame.probe) && !(later.GainOver(stall) > 0)) continue;
    frame.trial.purchases.push_back({action});
    std::swap(frame.trial, frame.best);
    found = true;
  }
  stalled_.pop_back();
  hindrances_.bound = false;
  if (found) position.Follow(frame.best);
  co_return found;
}

// Lets the frame's probe wait for half the time that is left, and work for a while.
Coroutine<Sides> Means::SidesLater(Frame& frame, Approach approach, const Position& position) {
  const Subgoal& subgoal = *frame.want.subgoal;
  if (subgoal.has_work) {
    co_await CostByWork(frame, approach, position);
  } else {
    frame.probe.BranchFrom(position);
  }
  if (subgoal.waits) {
    moves_.Wait(TimeLeft(frame.probe, kInfinity) / 2, frame.probe,
                moves_.work().used + kSampleTicks);
  }
  co_return SidesOf(subgoal, frame.probe, moves_);
}

}  // namespace goap::internal::inline planner
