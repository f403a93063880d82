#include "planner/src/economy/means.h"

#include <algorithm>
#include <utility>

namespace goap::internal::inline planner {
namespace {

constexpr size_t kDeepestMeans = 24;
// Meeting one subgoal may undo another.
constexpr size_t kPassesOverSubgoals = 4;
constexpr int64_t kLongestStreak = 16;
// An amount that is so many times what there is stands for all that can be had.
constexpr double kOutOfSight = 1e30;
// Of two rounds that are free, the one that gains more is the better.
constexpr double kLeastCost = 1e-9;
// Two sides that are nearer than this share may be in another order than their rounded values.
constexpr double kTooNearToTell = 1e-15;
constexpr double kLargestExact = 0x1p53;
// So often a load is cut, each time by at least this factor.
constexpr int kSmallerLoads = 3;
constexpr double kSmaller = 0.95;
constexpr Ticks kTicksPerRound = 150;

}  // namespace

Means::Level::Level(Means& means, const Want& want, const Position& position) : means_(means) {
  if (means.depth_ == means.frames_.size()) {
    const Position blank = {{{position.simulation}}};
    means.frames_.push_back({.want = want, .best = blank, .trial = blank, .probe = blank});
  }
  frame_ = &means.frames_[means.depth_++];
  frame_->want = want;
  frame_->standing = means.StandingOf(want, position);
  frame_->routine.Clear();
}

Means::Approach Means::Begin(Limits limits) {
  hindrances_ = {};
  return {.limits = limits, .rebalances = rebalances_, .deepest = kDeepestMeans};
}

Means::Standing Means::StandingOf(const Want& want, const Playhead& position) const {
  const Subgoal& subgoal = *want.subgoal;
  Standing standing = {SidesOf(subgoal, position, moves_)};
  const BigNumber slack = standing.sides.slack();
  const bool is_clear = slack.Abs() > standing.sides.more.Abs() * kTooNearToTell;
  standing.holds = !want.must || (!subgoal.is_quantity ? slack == 0
                                  : is_clear           ? slack > 0
                                                       : moves_.Holds(subgoal.condition, position));
  const BigNumber rest = want.amount > 0 ? want.amount - standing.sides.GainOver(want.from) : 0;
  standing.is_met = standing.holds && !(rest > 0);
  // Large whole numbers are rounded here, which must not leave the last of them out.
  const BigNumber size = standing.sides.less.Abs();
  const BigNumber unseen =
      size > kLargestExact && !standing.sides.is_equation ? size * kTooNearToTell : 0;
  standing.missing = std::max(rest, standing.holds ? 0 : unseen - slack);
  return standing;
}

Coroutine<bool> Means::Reach(Subgoals subgoals, Limits limits, Position& position) {
  return Gather(subgoals, ActionId::kNone, 1, Begin(limits), position);
}

Coroutine<bool> Means::Perform(Purchase purchase, const Spot& from, Limits limits, Position& to) {
  co_await Pause(moves_.work());
  const ActionId action = purchase.action;
  to.BranchFrom(from);
  if (!moves_.IsAllowed(action)) co_return false;
  // Many purchases take nothing but a wait.
  bool only_waits = !rebalances_ && purchase.times == 1 && !from.simulation.is_inert();
  for (const Subgoal& need : moves_.task().needs[Index(action)]) {
    const bool is_fixed = need.helpers.empty() && !need.waits;
    if ((need.waits && need.helpers.empty()) || !(only_waits || is_fixed)) continue;
    if (moves_.Holds(need.condition, from)) continue;
    if (is_fixed) co_return false;
    only_waits = false;
  }
  int64_t left = purchase.times;
  if (only_waits && moves_.Act(action, limits, to)) left = 0;
  if (only_waits && left > 0) to.BranchFrom(from);
  while (left > 0) {
    const BigNumber load = static_cast<double>(left) * purchase.surplus;
    Approach approach = Begin(limits);
    approach.unstalls = false;
    const int64_t done = co_await Use(action, load, left, nullptr, approach, to);
    if (done == 0) co_return false;
    left -= done;
  }
  to.purchases.push_back(purchase);
  co_return to.cost < limits.bound;
}

Coroutine<bool> Means::Earn(const Subgoal& subgoal, Limits limits, Position& position) {
  const Sides from = SidesOf(subgoal, position, moves_);
  Approach approach = Begin(limits);
  approach.invests = false;
  approach.is_open_ended = true;
  return Close({&subgoal, /*must=*/false, from, (from.more.Abs() + 1) * kOutOfSight, true},
               approach, position);
}

Coroutine<BigNumber> Means::Pace(const Subgoal& subgoal, BigNumber amount, Ticks deadline,
                                 const Position& position) {
  const Level level(*this, {&subgoal, false, SidesOf(subgoal, position, moves_), amount, true},
                    position);
  Approach approach = Begin({.deadline = deadline});
  approach.invests = approach.rebalances = false;
  const bool found = co_await Choose(level.frame(), approach, position, /*only_estimates=*/true);
  co_return found ? amount / level.frame().choice.estimate : 0;
}

// Meets the subgoals. If they are an action's needs, it gathers for a load of so many applications.
Coroutine<bool> Means::Gather(Subgoals subgoals, ActionId action, BigNumber load, Approach approach,
                              Position& position) {
  const bool insists = approach.thorough || (pending_.size() == 1 && depth_ == 0);
  int stocks = 0;
  if (load > 1 && subgoals.size() > 1) load = std::min(load, RoomFor(action, position));
  // What comes by itself in the meantime is best left for last.
  for (size_t i = 1; approach.rebalances && i < subgoals.size(); ++i) {
    const Subgoal* slowest = SlowestOfSeveral(subgoals, approach, position);
    if (slowest == nullptr) break;
    const bool done = co_await Close({slowest}, approach, position);
    if (!done) co_return false;
  }
  for (size_t pass = 0; pass < kPassesOverSubgoals; ++pass) {
    size_t closed = 0;
    for (const Subgoal& subgoal : subgoals) {
      Want want = {.subgoal = &subgoal, .must = subgoal.drained == FactId::kNone};
      const bool is_drained = !want.must;
      const bool holds = moves_.Holds(subgoal.condition, position);
      if (pass == 0 && subgoal.scales && (load > 1 || is_drained) && !(subgoal.is_room && holds) &&
          !IsBeingGathered(subgoal) &&
          (subgoal.has_work || (subgoal.waits && (insists || is_drained)))) {
        const BigNumber use = -Preview(action, /*plenty=*/true, position, moves_).GainOn(subgoal);
        want.from = SidesOf(subgoal, position, moves_);
        // A need provides for the first application by holding, but a drained stock does not.
        if (use > 0 && !want.from.is_equation)
          want.amount = (is_drained ? load : load.Ceil() - 1) * use - want.from.slack();
        want.insists = insists && !subgoal.is_room;
        if (want.amount > 0 && !subgoal.is_room && !is_drained && ++stocks > 1)
          hindrances_.mixed_load = true;
      }
      if (holds && !(want.amount > 0 && (want.insists || (is_drained && subgoal.waits)))) {
        hindrances_.short_load = hindrances_.short_load || want.amount > 0;
        continue;
      }
      if (is_drained && pass > 0) continue;
      const bool done = co_await Close(want, approach, position);
      if (!done) co_return false;
      ++closed;
    }
    if (closed == 0 || subgoals.size() == 1) co_return true;
  }
  co_return false;
}

Coroutine<bool> Means::Close(Want want, Approach approach, Position& position) {
  if (IsBeingClosed(*want.subgoal) && !moves_.Holds(want.subgoal->condition, position))
    co_return !want.must;
  const Level level(*this, want, position);
  Frame& frame = level.frame();
  if (!want.subgoal->alternatives.empty())
    co_return co_await CloseEither(frame, approach, position);
  const double cost_before = position.cost;
  Method last;
  // A choice that keeps winning is kept ever longer before the others get another trial.
  int64_t streak = 0;
  for (int64_t kept = 0; !frame.standing.is_met; frame.standing = StandingOf(want, position)) {
    co_await Pause(moves_.work());
    if (IsLate(approach) || !moves_.HasRoom(position)) break;
    if (approach.rebalances && want.subgoal->is_quantity && !frame.standing.holds) {
      co_await Rebalance(frame, approach, position);
    }
    frame.choice = {};
    bool found = false;
    if (kept-- > 0 && last.action != ActionId::kWait)
      found = co_await Try(last, frame, approach, position);
    if (!found) {
      found = co_await FindRound(frame, approach, position);
      const bool is_same = std::exchange(last, frame.choice.method) == frame.choice.method;
      streak = found && is_same && !want.subgoal->compounds
                   ? std::min(2 * streak + 1, kLongestStreak)
                   : 0;
      kept = streak;
    }
    if (!found) {
      if (frame.standing.holds || !approach.invests || hindrances_.bound) break;
      const bool goes_on = co_await Unstall(frame, approach, position);
      if (!goes_on) break;
      frame.routine.Clear();
      continue;
    }
    const double cost = position.cost;
    position.Follow(frame.best);
    const Sides before = std::exchange(frame.standing, StandingOf(want, position)).sides;
    if (frame.standing.is_met) break;
    if (frame.standing.holds && !want.insists) {
      hindrances_.short_load = hindrances_.short_load || !want.subgoal->is_room;
      break;
    }
    if (depth_ == 1 && frame.best.cost > cost) {
      const BigNumber rounds = frame.choice.estimate / (frame.best.cost - cost);
      longest_way_ =
          std::max(longest_way_, (rounds * LengthOf(frame.best.steps).singles).ToDouble());
    }
    frame.routine.Add(before, cost, frame.best.steps);
    if (!frame.best.purchases.empty()) frame.routine.Clear();
    co_await RepeatRoutine(frame, approach, position);
  }
  if (frame.standing.holds && !want.subgoal->is_quantity && !want.subgoal->lasts && depth_ > 1) {
    longest_trip_ = std::max(longest_trip_, position.cost - cost_before);
  }
  co_return frame.standing.holds&& position.cost < approach.limits.bound;
}

// How many applications there is room for, if the action takes anything that would be wasted on
// more.
BigNumber Means::RoomFor(ActionId action, const Position& position) const {
  const Subgoals needs = moves_.task().needs[Index(action)];
  BigNumber room = BigNumber::Largest();
  if (std::ranges::none_of(needs, [](const Subgoal& need) { return need.scales && !need.is_room; }))
    return room;
  for (const Subgoal& need : needs) {
    if (!need.scales || !need.is_room) continue;
    const BigNumber use = -Preview(action, /*plenty=*/false, position, moves_).GainOn(need);
    const BigNumber times = use > 0 ? SidesOf(need, position, moves_).slack() / use : 0;
    if (times > 0)
      room = std::min(room, need.order()->op == Op::kGreater ? times.Ceil() : times.Floor() + 1);
  }
  return room;
}

// It would go round in circles to gather a stock for the sake of gathering it.
bool Means::IsBeingGathered(const Subgoal& subgoal) const {
  const Code stock = subgoal.order()->more;
  const auto is_same = [&](const Frame& outer) {
    const std::optional<Order> order = outer.want.subgoal->order();
    return order && !IsConstant(stock) && SameCode(order->more, stock);
  };
  return std::any_of(frames_.begin(), frames_.begin() + static_cast<ptrdiff_t>(depth_), is_same);
}

// Nothing may serve its own sake.
bool Means::IsBeingClosed(const Subgoal& subgoal) const {
  const auto is_same = [&](const Frame& outer) {
    return !outer.standing.holds && outer.want.subgoal != &subgoal &&
           SameCode(outer.want.subgoal->code(), subgoal.code());
  };
  return std::any_of(frames_.begin(), frames_.begin() + static_cast<ptrdiff_t>(depth_), is_same);
}

Coroutine<bool> Means::CloseEither(Frame& frame, Approach approach, Position& position) {
  bool found = false;
  for (const std::vector<Subgoal>& side : frame.want.subgoal->alternatives) {
    frame.trial.BranchFrom(position);
    const bool reached = co_await Gather(side, ActionId::kNone, 1, approach, frame.trial);
    if (!reached || !moves_.Holds(frame.want.subgoal->condition, frame.trial)) continue;
    std::swap(frame.trial, frame.best);
    approach.limits.bound = frame.best.cost;
    found = true;
  }
  if (found) position.Follow(frame.best);
  hindrances_.bound = hindrances_.bound && !found;
  co_return found;
}

// Plain work comes first. For a place, so does the way with the fewest steps, since there may be
// very many others.
Coroutine<bool> Means::FindRound(Frame& frame, Approach approach, const Position& position) {
  const Subgoal& subgoal = *frame.want.subgoal;
  const bool may_invest = approach.invests && !frame.standing.holds;
  const size_t deepest = approach.deepest;
  const bool deepens = !subgoal.is_quantity && subgoal.helpers.size() > 1;
  const bool was_too_deep = hindrances_.depth;
  bool found = false;
  for (const bool invests : {false, true}) {
    if (invests ? !may_invest || hindrances_.bound : !subgoal.has_work && !subgoal.waits) continue;
    approach.invests = invests;
    approach.rebalances = rebalances_ && invests;
    approach.deepest = deepens ? std::min(pending_.size() + 1, deepest) : deepest;
    do {
      hindrances_.bound = hindrances_.depth = false;
      found = co_await Choose(frame, approach, position, /*only_estimates=*/false);
    } while (!found && hindrances_.depth && approach.deepest++ < deepest);
    if (found) break;
  }
  hindrances_.bound = hindrances_.bound && !found;
  hindrances_.depth = was_too_deep || (hindrances_.depth && !found);
  co_return found;
}

Coroutine<bool> Means::Choose(Frame& frame, Approach approach, const Position& position,
                              bool only_estimates) {
  const Subgoal& subgoal = *frame.want.subgoal;
  const BigNumber missing = frame.standing.missing;
  frame.choice = {};
  moves_.work().used += kTicksPerRound;
  if (subgoal.waits && !approach.invests) {
    approach.is_open_ended = approach.is_open_ended || only_estimates;
    co_await Try({.action = ActionId::kWait}, frame, approach, position);
  }
  // What can go on by itself need not be played to be judged.
  Choice steady;
  BigNumber steady_gain = 0;
  double steady_each = 0;
  double least_each = kInfinity;
  frame.has_smaller_steps = false;
  for (const ActionId action : subgoal.helpers) {
    bool is_ready = true;
    if (!IsOpen(action, approach, position, is_ready)) continue;
    if (!is_ready || !subgoal.is_quantity || subgoal.waits || approach.invests ||
        moves_.task().limits_itself[Index(action)] || GainsLate(action, subgoal)) {
      co_await Explore(action, frame, approach, position);
      continue;
    }
    const BigNumber gain = Preview(action, /*plenty=*/false, position, moves_).GainOn(subgoal);
    const double each = moves_.CostOf(action, position);
    if (!(gain > 0 && each < kInfinity) || (frame.standing.sides.is_equation && gain > missing))
      continue;
    const BigNumber times =
        only_estimates ? missing / gain : std::max<BigNumber>(missing / gain, 1);
    const BigNumber estimate = times * (each + kLeastCost);
    least_each = std::min(least_each, each);
    if (!(estimate < steady.estimate)) continue;
    steady_each = each;
    steady = {{action}, /*harms=*/false, estimate};
    steady_gain = gain;
  }
  if (steady.estimate < frame.choice.estimate || (frame.choice.harms && !steady.harms)) {
    if (only_estimates) {
      frame.choice = steady;
    } else if (!approach.is_open_ended && !subgoal.compounds && !(frame.want.amount > 0) &&
               position.cost + steady.estimate * (1 - 1e-6) > approach.limits.bound) {
      hindrances_.bound = true;
    } else {
      frame.steady_gain = steady_gain;
      frame.has_smaller_steps = least_each < steady_each;
      co_await Try(steady.method, frame, approach, position);
    }
  }
  co_return frame.choice.method.action != ActionId::kNone;
}

// Whether the approach has a way to meet each of its needs.
bool Means::IsOpen(ActionId action, const Approach& approach, const Position& position,
                   bool& is_ready) const {
  if (!moves_.IsAllowed(action) || std::ranges::count(pending_, action) > 0 ||
      (!approach.invests && moves_.task().roles[action] != Role::kWork)) {
    return false;
  }
  return std::ranges::all_of(moves_.task().needs[Index(action)], [&](const Subgoal& need) {
    if (moves_.Holds(need.condition, position)) return true;
    is_ready = false;
    if (need.waits || need.drained != FactId::kNone) return true;
    return approach.invests ? !need.helpers.empty() : need.has_work && !need.lasts;
  });
}

// Tries a round with the largest load that comes easily. If that leaves something to be wanted, it
// tries filling the load up, and smaller loads.
Coroutine<> Means::Explore(ActionId action, Frame& frame, Approach approach,
                           const Position& position) {
  const Hindrances outer = std::exchange(hindrances_, {});
  const Method method = {.action = action, .invests = approach.invests};
  const bool works = co_await Try(method, frame, approach, position);
  const Hindrances met = hindrances_;
  const Standing& after = frame.last.standing;
  if (works && (frame.want.insists ? after.is_met : after.holds)) {
    if (!(frame.want.amount > 0)) co_await TrySmallerLoad(method, frame, approach, position);
  } else {
    if (works && met.short_load && !approach.thorough) {
      co_await Try({action, approach.invests, /*thorough=*/true}, frame, approach, position);
    }
    if (met.bound || met.cut_run ? approach.is_open_ended : met.mixed_load && depth_ == 1) {
      co_await TryAllLoads(method, frame, approach, position);
    }
  }
  hindrances_ = {.bound = outer.bound || met.bound,
                 .depth = outer.depth || met.depth,
                 .cut_run = outer.cut_run || met.cut_run,
                 .short_load = outer.short_load || (works && met.short_load),
                 .mixed_load = outer.mixed_load || met.mixed_load};
  co_return {};
}

// If gathering for the last load has gained something too, a smaller one may do.
Coroutine<> Means::TrySmallerLoad(Method method, Frame& frame, Approach approach,
                                  const Position& position) {
  const LastRound& last = frame.last;
  for (int tries = 0; tries < kSmallerLoads && last.standing.holds && last.load > 2; ++tries) {
    const BigNumber gain = last.standing.sides.GainOver(frame.standing.sides);
    const BigNumber aside = gain - last.gain_each * static_cast<double>(last.times);
    const BigNumber gathered =
        std::exchange(hindrances_.cut_run, false) ? static_cast<double>(last.times) : last.load;
    const BigNumber load = (frame.standing.missing / (last.gain_each + aside / gathered)).Floor();
    if (!(aside > last.gain_each && load >= 1 && load < last.load * kSmaller && load < kTwoTo63))
      break;
    method.largest_load = static_cast<int64_t>(load.ToDouble());
    const bool works = co_await Try(method, frame, approach, position);
    if (!works) break;
  }
  co_return {};
}

// The load doubles for as long as that is better, and then grows by less and less.
Coroutine<> Means::TryAllLoads(Method method, Frame& frame, Approach approach,
                               const Position& position) {
  method.thorough = true;
  BigNumber least = BigNumber::Largest();
  int64_t load = 0;
  bool doubles = true;
  for (int64_t more = 1; more > 0 && load < kForever / 4; more = doubles ? load : more / 2) {
    method.largest_load = load + more;
    const bool works = co_await Try(method, frame, approach, position);
    const bool is_better = works && frame.last.estimate < least;
    if (is_better) least = frame.last.estimate;
    load += is_better ? more : 0;
    doubles = doubles && is_better;
  }
  co_return {};
}

// Plays a round, and makes it the choice if it is better. Returns whether it gains anything.
Coroutine<bool> Means::Try(Method method, Frame& frame, Approach approach,
                           const Position& position) {
  frame.trial.BranchFrom(position);
  approach.invests = method.invests;
  approach.rebalances = approach.rebalances && method.invests;
  approach.thorough = approach.thorough || method.thorough;
  bool played = false;
  if (method.action == ActionId::kWait) {
    played = WaitFor(frame, approach);
  } else {
    played = co_await Work(method, frame, approach);
  }
  if (!played) co_return false;
  const Standing after = StandingOf(frame.want, frame.trial);
  const BigNumber gain = after.sides.GainOver(frame.standing.sides);
  if (!after.is_met && !(gain > 0)) co_return false;
  BigNumber estimate = frame.trial.cost - position.cost + kLeastCost;
  // What is gained beyond the need counts only where there is no end to it.
  if (gain > 0 && (gain < frame.standing.missing || !frame.want.must))
    estimate *= frame.standing.missing / gain;
  frame.last.standing = after;
  frame.last.estimate = estimate;
  const Subgoal& subgoal = *frame.want.subgoal;
  const bool has_rivals = subgoal.helpers.size() + (subgoal.waits ? 1 : 0) > 1;
  const bool harms = has_rivals && method.action != ActionId::kWait && Harms(position, frame.trial);
  if (frame.choice.method.action == ActionId::kNone ||
      std::pair(harms, estimate) < std::pair(frame.choice.harms, frame.choice.estimate)) {
    frame.choice = {method, harms, estimate};
    std::swap(frame.trial, frame.best);
  }
  co_return true;
}

// What only flows away, or is spent and comes back by itself, is no harm.
bool Means::Harms(const Position& position, const Position& trial) const {
  const auto is_harmed = [&](const Frame& outer) {
    const Subgoal& subgoal = *outer.want.subgoal;
    return subgoal.is_quantity && !subgoal.waits && !moves_.Holds(subgoal.condition, trial) &&
           SidesOf(subgoal, trial, moves_).GainOver(SidesOf(subgoal, position, moves_)) < 0;
  };
  return std::any_of(frames_.begin(), frames_.begin() + static_cast<ptrdiff_t>(depth_) - 1,
                     is_harmed);
}

}  // namespace goap::internal::inline planner
