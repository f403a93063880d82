#include "actions/internal/cycle.h"

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

#include "absl/numeric/int128.h"
#include "worldstate/internal/normal_form.h"

namespace goap::internal::inline actions {
namespace {

constexpr int64_t kMostPassesPerPhase = 1024;
// The bits of a double below its sign and exponent.
constexpr int64_t kFraction = (int64_t{1} << 52) - 1;
// An operation on intervals takes as long as so many on values.
constexpr int64_t kIntervalWeight = 3;

bool IsReal(const Scalar& value) { return value.kind() != Scalar::Kind::kWhole; }

bool HasSameShape(const Course& a, const Course& b, Time later) {
  return a.terms == b.terms && a.bound == b.bound && a.since + later == b.since &&
         std::min(a.until + later, kNever) == b.until;
}

}  // namespace

Cycle::Cycle(Simulation& simulation)
    : simulation_(simulation),
      start_(simulation.facts_),
      began_(simulation.clock_),
      was_changed_(simulation.changed_),
      extent_(start_),
      outer_extent_(std::exchange(simulation.extent_, &extent_)) {}

Cycle::~Cycle() {
  simulation_.extent_ = outer_extent_;
  if (outer_extent_ != nullptr) outer_extent_->Include(extent_);
}

int64_t Cycle::PassesPerPhase(const Simulation& simulation, Time pass) {
  const std::vector<Period>& periods = DomainData::Of(*simulation.domain_).periods;
  int64_t passes = 1;
  for (size_t i = 0; i < simulation.fired().size() && pass > Time::zero(); ++i) {
    const int64_t period = periods[i].In(simulation.facts()).count();
    const int64_t own = period / std::gcd(period, pass.count());
    if (own <= kMostPassesPerPhase && std::lcm(passes, own) <= kMostPassesPerPhase) {
      passes = std::lcm(passes, own);
    }
  }
  return passes;
}

bool Cycle::HasKept(Watches watched) const {
  return std::ranges::all_of(
      watched, [&](const Watched& each) { return Over(extent_, each.code, each.old).is_single(); });
}

int64_t Cycle::Repeat(std::span<const ActionId> actions, Watches watched, int64_t limit) {
  const auto draws = [&](ActionId id) { return !simulation_.domain_->action(id).outcomes.empty(); };
  if (std::ranges::any_of(actions, draws)) return 0;
  period_ = simulation_.now() - began_.now;
  loose_.assign(start_.schema().fact_count(), false);
  simulation_.operations_ += 40 + 4 * std::ssize(loose_);
  if (period_ > Time::zero()) limit = std::min(limit, (kEndOfTime - simulation_.now()) / period_);
  limit = FindMovers(CompareFlows(CompareTimers(limit)));
  if (limit <= 0) return 0;
  int64_t passes = limit;
  if (!IsUniform(actions, watched, limit)) {
    if (!IsUniform(actions, watched, 1)) return 0;
    passes = LastPassing(limit - 1, [&](int64_t n) { return IsUniform(actions, watched, n); });
  }
  Advance(passes);
  return passes;
}

// Each has to be in the same phase, or else has not fired and must not.
int64_t Cycle::CompareTimers(int64_t limit) const {
  const std::vector<Period>& periods = DomainData::Of(*simulation_.domain_).periods;
  for (size_t i = 0; i < began_.fired.size(); ++i) {
    const Time fired = simulation_.clock_.fired[i];
    if (fired == began_.fired[i] + period_) continue;
    if (fired != began_.fired[i] || !Over(extent_, Postfix::Nodes(*periods[i].every)).is_single()) {
      return 0;
    }
    const Time wait = periods[i].In(simulation_.facts_) - (simulation_.now() - fired);
    limit = std::min(limit, (wait - Time(1)) / period_);
  }
  return limit;
}

// Each has gone on, or has been set both times and so is about to start anew, or is periodic.
int64_t Cycle::CompareFlows(int64_t limit) {
  const std::span<const Flow> flows = simulation_.clock_.flows.all();
  if (!flows.empty() && was_changed_ != simulation_.changed_) return 0;
  for (size_t place = 0; place < flows.size(); ++place) {
    const Flow& before = began_.flows.all()[place];
    const Flow& flow = flows[place];
    const FactId fact = began_.flows.rates().all[place].fact;
    if (before.settings != flow.settings) return 0;
    if (flow.settings.empty()) continue;
    if (!GoesOn(flow.course)) {
      if (!HasSameShape(before.course, flow.course, period_)) return 0;
    } else if (flow.course.moves() && period_ > Time::zero()) {
      loose_[Index(fact)] = true;
      limit = std::min(limit, (flow.course.until - Time(1) - simulation_.now()) / period_);
      continue;
    }
    if (ValueOf(start_, fact) != ValueOf(simulation_.facts_, fact)) return 0;
  }
  return limit;
}

int64_t Cycle::FindMovers(int64_t limit) {
  for (uint32_t i = 0; i < loose_.size() && limit > 0; ++i) {
    const Scalar before = ValueOf(start_, FactId{i});
    const Scalar after = ValueOf(simulation_.facts_, FactId{i});
    if (before == after || loose_[i]) continue;
    const Scalar gain =
        Compute(Op::kSubtract, Scalar::Whole(after.bits), Scalar::Whole(before.bits));
    if (!IsNumber(FieldOf(start_, FactId{i}).type) || !gain.has_value() || gain.bits == 0) return 0;
    loose_[i] = true;
    limit = std::min(limit, RoomFor(movers_.emplace_back(Mover{FactId{i}, gain.bits})));
  }
  return limit;
}

int64_t Cycle::RoomFor(const Mover& mover) const {
  const Field& field = FieldOf(start_, mover.fact);
  const Interval& extent = extent_[mover.fact];
  const auto [least, most] = std::minmax(extent.low.bits, extent.high.bits);
  int64_t floor = field.min;
  int64_t ceiling = field.max;
  if (IsReal(extent.low)) {
    // The power of two itself is left out, because sums just below it are rounded more finely.
    floor = (least & ~kFraction) + 1;
    ceiling = least | kFraction;
    if (extent.low.scale() != extent.high.scale() || mover.gain % 2 != 0) return 0;
  }
  if (least < floor || most > ceiling) return 0;
  const absl::int128 room =
      mover.gain > 0 ? absl::int128(ceiling) - most : absl::int128(floor) - least;
  return static_cast<int64_t>(std::min<absl::int128>(room / mover.gain, kForever));
}

bool Cycle::IsUniform(std::span<const ActionId> actions, Watches watched, int64_t passes) {
  Enclose(passes);
  const Domain& domain = *simulation_.domain_;
  const auto is_uniform = [&](const Effect& effect) { return IsUniform(effect); };
  for (const Watched& each : watched) {
    if (!IsSteady(each.code, each.old)) return false;
  }
  for (const ActionId id : actions) {
    const Action& action = domain.action(id);
    if (!AreSteady(Readiness(domain, id)) || !AreSteady({&action.cost, 1}) ||
        !AreSteady({&action.duration, 1}) ||
        !std::ranges::all_of(simulation_.EffectsOf(id), is_uniform)) {
      return false;
    }
  }
  for (uint32_t i = 0; i < began_.fired.size(); ++i) {
    const Timer& timer = domain.timer(TimerId{i});
    const auto never = [&](const Expr& when) {
      return Over(box_, Postfix::Nodes(when)).never_holds();
    };
    if (!AreSteady({&timer.every, 1})) return false;
    if (began_.fired[i] == simulation_.clock_.fired[i] || std::ranges::any_of(timer.when, never))
      continue;
    if (!AreSteady(timer.when) || !std::ranges::all_of(timer.effects, is_uniform)) return false;
  }
  const std::span<const Flow> flows = simulation_.clock_.flows.all();
  for (size_t place = 0; place < flows.size(); ++place) {
    if (!IsUniform(began_.flows.rates().all[place], flows[place].course)) return false;
  }
  return true;
}

void Cycle::Enclose(int64_t passes) {
  box_ = extent_;
  simulation_.operations_ += std::ssize(loose_);
  for (const auto& [fact, gain] : movers_) {
    Interval& range = box_[fact];
    // The bits of a negative real grow as it falls.
    const bool rises = (gain > 0) != (IsReal(range.low) && range.low.bits < 0);
    int64_t& end = rises ? range.high.bits : range.low.bits;
    end = static_cast<int64_t>(end + absl::int128(gain) * passes);
  }
  const Flows& flows = simulation_.clock_.flows;
  for (size_t place = 0; place < flows.all().size(); ++place) {
    const FactId fact = flows.rates().all[place].fact;
    if (!loose_[Index(fact)] || IsMover(fact)) continue;
    const BigNumber last = flows.CourseOf(fact).At(simulation_.now() + passes * period_);
    box_[fact] = Join(box_[fact], Interval::Exactly(AsFactValue(last, FieldOf(start_, fact).type)));
  }
}

bool Cycle::IsSteady(Code code, const State* old) const {
  return !ReadsAny(code, loose_) || Over(box_, code, old).is_single();
}

bool Cycle::AreSteady(std::span<const Expr> exprs) const {
  return std::ranges::all_of(exprs, [&](const Expr& e) { return IsSteady(Postfix::Nodes(e)); });
}

bool Cycle::IsUniform(const Effect& effect) const {
  Code value = Postfix::Nodes(effect.value);
  if (!loose_[Index(effect.fact)]) return IsSteady(value);
  if (!IsMover(effect.fact)) return false;
  if (const Op op = value.back().op; op == Op::kCapped || op == Op::kMin) {
    Code ceiling = op == Op::kCapped ? Left(Right(value)) : Right(value);
    value = Left(value);
    if (op == Op::kMin && !Reads(value, effect.fact)) std::swap(value, ceiling);
    if (!Compute(Op::kLessEqual, Over(box_, value), Over(box_, ceiling)).always_holds())
      return false;
  }
  const std::optional<Increment> increment = AsIncrement(value, effect.fact);
  // A whole number that is computed in reals is rounded differently as it grows.
  if (!increment || value.back().type != FieldOf(start_, effect.fact).type) return false;
  Field strict = FieldOf(start_, effect.fact);
  strict.clamp = false;
  return IsSteady(increment->amount) && !Stored(strict, Over(box_, value)).may_fail();
}

bool Cycle::IsUniform(const Rate& rate, const Course& course) const {
  const auto is_steady = [&](const Rate::Source& source) {
    const FactId fact = began_.flows.rates().all[source.place].fact;
    return AreSteady({&source.weight, 1}) &&
           (!loose_[Index(fact)] || (GoesOn(course) && !IsMover(rate.fact) && !IsMover(fact)));
  };
  if (!AreSteady({&rate.constant, 1}) || (rate.cap && !AreSteady({&*rate.cap, 1})) ||
      !std::ranges::all_of(rate.sources, is_steady)) {
    return false;
  }
  if (!IsMover(rate.fact)) return true;
  // Away from its bounds, a course adds to its first term what does not depend on that.
  const Field& field = FieldOf(start_, rate.fact);
  const Interval& range = box_[rate.fact];
  return IsLess(Bound(field, /*upper=*/false), range.low) &&
         IsLess(range.high, Bound(field, /*upper=*/true)) &&
         (!rate.cap ||
          Compute(Op::kLess, range, Over(box_, Postfix::Nodes(*rate.cap))).always_holds());
}

bool Cycle::IsMover(FactId fact) const {
  return std::ranges::find(movers_, fact, &Mover::fact) != movers_.end();
}

Interval Cycle::Over(const StateBox& box, Code code, const State* old) const {
  simulation_.operations_ += kIntervalWeight * std::ssize(code);
  return worldstate::Enclose(code, [&](const Node& leaf) {
    if (leaf.op == Op::kFact) return box[static_cast<FactId>(leaf.bits)];
    return Interval::Exactly(Evaluate({&leaf, 1}, start_, old));
  });
}

void Cycle::Advance(int64_t passes) {
  Enclose(passes);
  extent_ = box_;
  Clockwork& clock = simulation_.clock_;
  const Time span = passes * period_;
  for (size_t i = 0; i < clock.fired.size(); ++i) {
    if (clock.fired[i] != began_.fired[i]) clock.fired[i] += span;
  }
  for (Flow& flow : clock.flows.all()) {
    if (GoesOn(flow.course)) continue;
    flow.course.since += span;
    flow.course.until = std::min(flow.course.until + span, kNever);
  }
  clock.now += span;
  for (const auto& [fact, gain] : movers_) {
    Scalar value = ValueOf(simulation_.facts_, fact);
    value.bits = static_cast<int64_t>(value.bits + absl::int128(gain) * passes);
    Store(fact, value, simulation_.facts_);
  }
  for (size_t place = 0; place < clock.flows.all().size(); ++place) {
    const FactId fact = clock.flows.rates().all[place].fact;
    if (!loose_[Index(fact)] || IsMover(fact)) continue;
    const BigNumber value = clock.flows.CourseOf(fact).At(clock.now);
    Store(fact, AsFactValue(value, FieldOf(start_, fact).type), simulation_.facts_);
  }
}

}  // namespace goap::internal::inline actions
