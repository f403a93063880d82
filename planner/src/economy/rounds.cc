// The part of `Means` that plays a round, and repeats those that have become a routine.

#include <algorithm>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "planner/src/economy/means.h"

namespace goap::internal::inline planner {
namespace {

// So many uses in a row may bring nothing: a small chance takes long to add up.
constexpr int64_t kMostIdleDraws = 100'000;
constexpr int64_t kMostIdleUses = 64;
// Where the best work depends on how much there is, the choice is made again after such growth.
constexpr double kGrowthPerChoice = 1.0 / 16;
// After so many pieces of a loop, the other ways get another trial.
constexpr int kPiecesPerRoutine = 128;
// A flow is sampled for so many periods of the slowest timer that has a part in it.
constexpr int64_t kPeriodsPerSample = 16;

int64_t CountOf(BigNumber count) {
  return count < kTwoTo63 ? static_cast<int64_t>(std::max(count.ToDouble(), 0.0)) : kForever;
}

Time SampleFor(const Subgoal& subgoal, const Simulation& simulation) {
  Time sample = std::chrono::seconds(1);
  for (uint32_t i = 0; i < simulation.fired().size(); ++i) {
    const auto counts = [&](const Effect& effect) { return Reads(subgoal.code(), effect.fact); };
    const Time period = DomainData::Of(simulation.domain()).periods[i].In(simulation.facts());
    if (period < kEndOfTime / kPeriodsPerSample &&
        std::ranges::any_of(simulation.domain().timer(TimerId{i}).effects, counts)) {
      sample = std::max(sample, kPeriodsPerSample * period);
    }
  }
  return sample;
}

}  // namespace

// Into the frame's trial.
bool Means::WaitFor(Frame& frame, const Approach& approach) {
  const Subgoal& subgoal = *frame.want.subgoal;
  Position& trial = frame.trial;
  const double bound = approach.limits.bound;
  if (!frame.standing.holds) {
    trial.awaited = &subgoal;
    if (rebalances_ && depth_ == 1 && WaitForHands(frame, approach.limits)) return true;
    return moves_.WaitUntil({&subgoal.condition, 1}, /*deliberate=*/false, approach.limits, trial);
  }
  if (!frame.want.insists && subgoal.drained == FactId::kNone) return false;
  // The time for an amount is judged by a sample, and ends where a flow does.
  const Time left = TimeLeft(trial, bound) - Time(1);
  const Time sample = std::min(SampleFor(subgoal, trial.simulation), left);
  if (sample <= Time::zero() || !moves_.Wait(sample, trial)) return false;
  if (bound == kInfinity && approach.is_open_ended) return true;
  const BigNumber gain = SidesOf(subgoal, trial, moves_).GainOver(frame.standing.sides);
  if (!(gain > 0)) return false;
  const Time rest = Seconds(((frame.standing.missing / gain - 1) * ToSeconds(sample)).ToDouble());
  const Time until_end = trial.simulation.clockwork().flows.End() - trial.simulation.now();
  const Time span = std::min({rest + Time(1), left - sample, until_end});
  return span <= Time::zero() || moves_.Wait(span, trial, approach.limits.deadline);
}

// Waits until there is something new to adjust, as when a worker arrives, if that comes first.
bool Means::WaitForHands(Frame& frame, Limits limits) {
  const auto is_awaited = [&](const Subgoal& need) {
    return need.waits && !moves_.Holds(need.condition, frame.trial);
  };
  for (const ActionId action : moves_.task().adjustments) {
    const Subgoals needs = moves_.task().needs[Index(action)];
    const auto need = std::ranges::find_if(needs, is_awaited);
    if (need == needs.end()) continue;
    Position& probe = frame.probe;
    probe.BranchFrom(frame.trial);
    const Expr& condition = frame.want.subgoal->condition;
    if (moves_.WaitUntil({&condition, 1}, /*deliberate=*/false, limits, probe))
      limits.bound = probe.cost;
    probe.BranchFrom(frame.trial);
    if (!moves_.WaitUntil({&need->condition, 1}, /*deliberate=*/true, limits, probe) ||
        !(SidesOf(*frame.want.subgoal, probe, moves_).GainOver(frame.standing.sides) > 0)) {
      return false;
    }
    frame.trial.Follow(probe);
    return true;
  }
  return false;
}

// The same with a run of an action.
Coroutine<bool> Means::Work(Method method, Frame& frame, Approach approach) {
  const ActionId action = method.action;
  const Subgoal& subgoal = *frame.want.subgoal;
  Position& trial = frame.trial;
  const bool draws = !moves_.query().domain->action(action).outcomes.empty();
  const int64_t most_uses = draws ? kMostIdleDraws : GainsLate(action, subgoal) ? kMostIdleUses : 1;
  for (int64_t uses = 0; uses < most_uses; ++uses) {
    BigNumber load = 1;
    BigNumber gain = std::exchange(frame.steady_gain, 0);
    if (gain == 0) {
      const Preview preview(action, /*plenty=*/true, trial, moves_);
      gain = subgoal.is_quantity ? preview.GainOn(subgoal) : preview.Meets(subgoal);
    }
    if (gain < 0 || (!(gain > 0) && most_uses == 1)) co_return false;
    if (subgoal.is_quantity && gain > 0) {
      // Only work is done for the sake of having some to spare.
      const bool is_work = moves_.task().roles[action] == Role::kWork;
      const BigNumber amount = is_work ? std::max(Stretch(frame), subgoal.compounds ? gain : 0)
                                       : -frame.standing.sides.slack();
      load = std::min<BigNumber>(amount / gain, static_cast<double>(method.largest_load));
      // What is left over may be better done by something that takes smaller steps.
      if (frame.standing.sides.is_equation ||
          (load > 1 && !moves_.task().limits_itself[Index(action)] && frame.has_smaller_steps)) {
        load = load.Floor();
      }
      if (load == 0 && frame.standing.sides.is_equation) co_return false;
      if (load == 0) load = 1;
      longest_way_ = std::max(longest_way_, load.ToDouble());
    }
    const int64_t done =
        co_await Use(action, load, CountOf(load.Ceil()), &frame.want, approach, trial);
    if (done == 0) co_return false;
    frame.last = {.load = load, .gain_each = gain, .times = done};
    if (moves_.task().roles[action] != Role::kWork) trial.purchases.push_back({action, done});
    if (most_uses > 1 && SidesOf(subgoal, trial, moves_).GainOver(frame.standing.sides) != 0) break;
  }
  co_return true;
}

// What is to be gained before the way to do so is chosen again.
BigNumber Means::Stretch(const Frame& frame) {
  const Standing& standing = frame.standing;
  if (!frame.want.subgoal->compounds) return standing.missing;
  return std::min(standing.missing, standing.sides.more.Abs() * kGrowthPerChoice);
}

// Whether it changes what its own gain on the subgoal is computed from.
bool Means::GainsLate(ActionId action, const Subgoal& subgoal) const {
  return std::ranges::any_of(moves_.task().fed[Index(action)], [&](FactId fact) {
    return std::ranges::count(subgoal.reads, fact) > 0;
  });
}

// Gathers for a load of applications, and then makes up to `times`. Returns how many. After 0 the
// position is of no further use.
Coroutine<int64_t> Means::Use(ActionId action, BigNumber load, int64_t times, const Want* want,
                              Approach approach, Position& position) {
  if (!moves_.IsAllowed(action) || std::ranges::count(pending_, action) > 0 || IsLate(approach))
    co_return 0;
  const Subgoals needs = moves_.task().needs[Index(action)];
  if (pending_.size() >= approach.deepest) {
    hindrances_.depth = true;
    co_return 0;
  }
  if (!needs.empty()) {
    pending_.push_back(action);
    const bool is_ready = co_await Gather(needs, action, load, approach, position);
    pending_.pop_back();
    if (!is_ready) co_return 0;
  }
  if (!position.steps.empty() && position.steps.back().is_wait() &&
      std::ranges::none_of(needs, [&](const Subgoal& need) { return &need == position.awaited; })) {
    position.steps.back().deliberate = true;
  }
  co_return co_await Run(action, times, want, approach, position);
}

// For an action that can start. It stops early where that ends, or the want is met or gains no
// more.
Coroutine<int64_t> Means::Run(ActionId action, int64_t times, const Want* want, Approach approach,
                              Position& position) {
  const Subgoal* subgoal = want != nullptr ? want->subgoal : nullptr;
  Watched watched;
  absl::InlinedVector<FactId, 2> moving;
  Repeater::Options options;
  if (subgoal != nullptr && times > 1) {
    watched = {subgoal->code(), moves_.query().old};
    if (want->must && !(want->amount > 0)) options.watched = {&watched, 1};
    for (const Effect& effect : position.simulation.EffectsOf(action)) {
      if (std::ranges::count(subgoal->reads, effect.fact) > 0) moving.push_back(effect.fact);
    }
    if (moving.size() == 1) options.moving = {moving.data(), 1};
  }
  const bool may_stop_gaining =
      subgoal != nullptr && subgoal->is_quantity && moves_.task().has_ceiling[Index(action)];
  Repeater repeater(moves_.player(), action, options);
  int64_t done = 0;
  for (bool has_jumped = false; done < times;) {
    const double each = moves_.CostOf(action, position);
    const double room = approach.limits.bound - position.cost;
    if (!(each < room)) {
      hindrances_.bound = hindrances_.bound || each < kInfinity;
      hindrances_.cut_run = true;
      break;
    }
    if (each == 0 && approach.is_open_ended)
      times = std::min(times, std::max(done + 1, kMostAtOnce));
    // The last goes alone, since it is the one that changes what is watched.
    const int64_t limit = std::min(times - done, each > 0 ? CountOf(room / each) : kForever) - 1;
    int64_t count = limit > 1 ? moves_.Repeat(repeater, limit, position) : 0;
    has_jumped = count > 0;
    if (has_jumped) Append({action, count}, position.steps);
    if (!has_jumped && !moves_.ActNow(action, position)) co_return 0;
    done += has_jumped ? count : 1;
    if (done == times || IsLate(approach) || !moves_.CanStart(action, position)) break;
    if (want != nullptr && (!has_jumped || options.watched.empty()) &&
        StandingOf(*want, position).is_met)
      break;
    if (may_stop_gaining && !(Preview(action, false, position, moves_).GainOn(*subgoal) > 0)) break;
    co_await Pause(moves_.work());
  }
  co_return done;
}

Coroutine<> Means::RepeatRoutine(Frame& frame, Approach approach, Position& position) {
  std::vector<Step>& body = frame.probe.steps;
  const Routine::Start* start = frame.routine.Find(body);
  if (start == nullptr || body.empty() || body.back().is_wait()) co_return {};
  const BigNumber gain = frame.standing.sides.GainOver(start->sides);
  const double each = position.cost - start->cost;
  // The last pass may not have to be whole.
  int64_t left = gain > 0 ? CountOf((Stretch(frame) / gain).Ceil() - 1) : 0;
  if (each > 0) left = std::min(left, CountOf((approach.limits.bound - position.cost) / each - 1));
  if (left < 2) co_return {};
  absl::InlinedVector<Watched, 8> watched;
  if (!frame.standing.holds) watched.push_back({frame.want.subgoal->code(), moves_.query().old});
  for (const Subgoal* lock : moves_.task().locks) {
    if (!moves_.Holds(lock->condition, position)) watched.push_back({lock->code()});
  }
  Repeater repeater(moves_.player(), body, {.watched = {watched.data(), watched.size()}});
  int64_t passes = 0;
  for (int piece = 0; piece < kPiecesPerRoutine && passes < left && !IsLate(approach); ++piece) {
    const int64_t count = moves_.Repeat(repeater, left - passes, position);
    if (count == 0) break;
    passes += count;
    co_await Pause(moves_.work());
  }
  if (passes > 0) AppendPasses(body, passes, position.steps);
  frame.routine.Clear();
  co_return {};
}

}  // namespace goap::internal::inline planner
