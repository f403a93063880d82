#include "agents/src/skip/plan_proof.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "absl/numeric/int128.h"
#include "actions/internal/domain_data.h"
#include "agents/src/data/lists.h"
#include "agents/src/execution/plan_check.h"
#include "behaviors/internal/sum.h"
#include "worldstate/internal/interval.h"
#include "worldstate/internal/normal_form.h"
#include "worldstate/internal/packing.h"
#include "worldstate/internal/postfix.h"
#include "worldstate/internal/scalar.h"
#include "worldstate/internal/state_box.h"

namespace goap::internal::inline agents {
namespace {

using absl::int128;

// After each repeat of the running step, a live agent checks that the rest of its plan still
// reaches the goal. This proves many such checks with one replay.
//
// Number the coming repeats k = 0, 1, ... Let x[k] be the facts after repeat k, and p what the plan
// expects one repeat to add. Check k replays the plan from x[k], with k repeats fewer than check 0.
// That is the tail of a replay of check 0's plan from
//
//   y[k] = x[k] - k * p,
//
// since that replay passes through x[k] after k repeats. So all checks up to `last` pass if check
// 0's plan holds from every state in a box around y[0], ..., y[last].
//
// The replay from y[0] = x[0] is exact, and is called *nominal*. A fact is *loose* if it may differ
// from its nominal value, because a timer or another member changes it, or an effect computes it
// from one that is loose. Only loose facts need intervals.
class PlanProof {
 public:
  PlanProof(const Forecast& forecast, const Motion& motion, const Pulse& step)
      : forecast_(forecast),
        motion_(motion),
        type_(forecast.agent.type()),
        pursuit_(forecast.agent.pursuit),
        step_(step),
        first_(At(0)),
        most_work_(MostWork(forecast.agent.runtime->turn)) {}

  // Whether checks 0 to `last` all pass. False may only mean that the intervals are too coarse.
  bool HoldsThrough(int64_t last) {
    nominal_ = first_;
    box_.emplace(first_);
    loose_.assign(first_.schema().fact_count(), false);
    if (last > 0 && !Loosen(last)) return false;

    int64_t strides = kMaxExtraStrides;
    int64_t done = 1;
    for (int steps = 0; const Step& step : pursuit_.plan) {
      if (++steps > kMaxStepsChecked || step.is_loop()) return true;
      if (!type_.action(step.action).Usable(forecast_.agent.offline)) return false;
      for (int64_t left = step.times - std::exchange(done, 0); left > 0;) {
        // The last repeat goes alone, so that a stride ends in a state in which the needs hold.
        const int64_t times = Follow(step.action, std::max<int64_t>(left - 1, 1));
        // y[k] leads to x[k] only if each of the first `last` repeats adds the same p, so they must
        // all lie within the first stride.
        if (times == 0 || (times <= std::exchange(last, 0))) return false;
        left -= times;
        if (left > 1 && --strides == 0) return false;
      }
    }
    const std::optional<StateBox> old =
        pursuit_.old ? std::optional<StateBox>(*pursuit_.old) : std::nullopt;
    return std::ranges::all_of(pursuit_.goal->goal.wants, [&](const Expr& want) {
      return box_->AlwaysHolds(want, old ? &*old : nullptr);
    });
  }

 private:
  // A proof that is cut short only claims less, so it can keep to the call's budget.
  static int64_t MostWork(const TurnState& turn) {
    constexpr int64_t kLeastWork = 64;
    return std::max(turn.limits.decisions, turn.work + kLeastWork);
  }

  int64_t TimeOf(int64_t k) const { return step_.first + k * step_.period; }

  State At(int64_t k) const {
    State state = forecast_.agent.facts;
    motion_.AdvanceCovered(TimeOf(k), state);
    return state;
  }

  // The effect as an increment whose amount none of the action's effects changes.
  static std::optional<Increment> AsSteadyIncrement(const Effect& effect,
                                                    std::span<const Effect> all) {
    const std::optional<Increment> increment = AsIncrement(effect);
    const auto changes_amount = [&](const Effect& each) {
      return Reads(increment->amount, each.fact);
    };
    return increment && std::ranges::none_of(all, changes_amount) ? increment : std::nullopt;
  }

  Interval AmountOf(const Increment& sum) const {
    const Interval amount = box_->Enclose(sum.amount);
    return sum.op == Op::kAdd ? amount : Compute(Op::kNegate, amount);
  }

  // Widens the box from y[0] to all of y[0], ..., y[last]. Returns false if p is not a constant for
  // some loose fact.
  bool Loosen(int64_t last) {
    const std::vector<Effect>& planned = PlannedEffects(type_.domain(), pursuit_.action());
    State foreseen = first_;
    if (!ApplyEffects(planned, foreseen)) return false;
    for (const PeriodicChange& increment : forecast_.increments) {
      if (!increment.own && increment.pulse.first <= TimeOf(last))
        loose_[Index(increment.fact)] = true;
    }
    const std::vector<Effect>& expects = type_.action(pursuit_.action()).action->expects;
    for (const Effect& effect : expects) loose_[Index(effect.fact)] = true;

    std::vector<Scalar> amounts(loose_.size(), kZero);
    for (const Effect& effect : planned) {
      if (!loose_[Index(effect.fact)]) {
        if (ReadsAny(Postfix::Nodes(effect.value), loose_)) return false;
        continue;
      }
      const std::optional<Increment> sum = AsSteadyIncrement(effect, planned);
      if (!sum || ReadsAny(sum->amount, loose_) || !AmountOf(*sum).is_single()) return false;
      amounts[Index(effect.fact)] = AmountOf(*sum).low;
      // What a real is expected to gain in one sum really comes in several, which round
      // differently.
      if (first_.schema()[effect.fact].type() >= Type::kReal &&
          FindEntry(expects, effect.fact, &Effect::fact)) {
        return false;
      }
    }
    for (uint32_t i = 0; i < loose_.size(); ++i) {
      if (!loose_[i]) continue;
      const FactId fact{i};
      const bool real = first_.schema()[fact].type() >= Type::kReal;
      (*box_)[fact] = real ? RealStart(fact, amounts[i], last) : WholeStart(fact, amounts[i], last);
      if ((*box_)[fact].may_fail()) return false;
    }
    return true;
  }

  // Encloses y[0], ..., y[last] for a whole fact, whose p is `planned`.
  //
  // Repeat k ends at t[k] = t[0] + k * T. Take another pulse, which adds a with period P and is
  // first due at f <= P. At t[k] it was last due s[k] = (t[k] - f + P) mod P ago, and has been due
  // (t[k] - f + P - s[k]) / P times. With that count in x[k],
  //
  //   y[k] = line(k) - sum of a * s[k] / P over the pulses,
  //
  // where line(k) is linear in k, and so is least and greatest at the ends e = 0 and e = last.
  // There line(e) = y[e] + sum of a * s[e] / P, and y[e] is known exactly. So y[k] lies between the
  // least and the greatest of
  //
  //   y[e] + sum of a * (s[e] - s[k]) / P.
  //
  // From one repeat to the next s grows by T modulo P, so it keeps its remainder r modulo g =
  // gcd(P, T), and r <= s[k] <= P - g + r. For a > 0, a pulse's term is therefore at most
  //
  //   gain = |a| * (s[e] - r) / P  above 0, and
  //   loss = |a| * (P - g + r - s[e]) / P  below 0,
  //
  // both rounded up. For a < 0 they change places. If P divides T, both are 0.
  Interval WholeStart(FactId fact, Scalar planned, int64_t last) const {
    if (planned.kind() != Scalar::Kind::kWhole) return Interval::Unknown();
    int128 low = absl::Int128Max();
    int128 high = absl::Int128Min();
    const int128 start = ValueOf(first_, fact).bits;
    int128 falls = start;
    int128 rises = start;
    int128 own = -int128(planned.bits);
    for (const int64_t end : {int64_t{0}, last}) {
      int128 least = ValueOf(At(end), fact).bits - int128(planned.bits) * end;
      int128 most = least;
      for (const PeriodicChange& increment : forecast_.increments) {
        const Pulse& pulse = increment.pulse;
        if (increment.fact != fact || pulse.first > TimeOf(last)) continue;
        const int128 amount = increment.amount.bits;
        if (increment.own) {
          if (end == 0) own += amount;
          continue;
        }
        // g and s[e].
        const int64_t grain = std::gcd(pulse.period, step_.period);
        const int64_t since = (TimeOf(end) - pulse.first + pulse.period) % pulse.period;
        const int128 size = amount < 0 ? -amount : amount;
        const int128 gain = (size * (since - since % grain) + pulse.period - 1) / pulse.period;
        const int128 loss =
            (size * (pulse.period - grain + since % grain - since) + pulse.period - 1) /
            pulse.period;
        least -= amount > 0 ? loss : gain;
        most += amount > 0 ? gain : loss;
        (amount > 0 ? rises : falls) +=
            amount * (pulse.CountBy(TimeOf(end)) - pulse.CountBy(TimeOf(0)));
      }
      low = std::min(low, least);
      high = std::max(high, most);
    }
    // A second enclosure, which is tighter over few repeats: y[k] is at most y[0] plus all that is
    // added up to `last`, and at least y[0] less all that is taken.
    (own > 0 ? rises : falls) += own * last;
    low = std::max(low, falls);
    high = std::min(high, rises);
    if (low < std::numeric_limits<int64_t>::min() || high > std::numeric_limits<int64_t>::max()) {
      return Interval::Unknown();
    }
    return {Scalar::Whole(static_cast<int64_t>(low)), Scalar::Whole(static_cast<int64_t>(high))};
  }

  // The same for a real. If p = 0, then y[k] = x[k], which the forecast bounds. Otherwise y[k]
  // cannot be had by subtraction, because sums round. But rounding is monotonic: u <= v implies
  // round(u + p) <= round(v + p). So if p > 0 and nothing lowers the fact, x[k] is at least the
  // nominal value after k repeats, and the nominal replay serves as the lower bound. The greatest
  // x[k] serves as the upper one.
  Interval RealStart(FactId fact, Scalar planned, int64_t last) const {
    const Interval swept = BoundsUntil(forecast_, TimeOf(last))[fact];
    if (planned.real() == 0) return swept;
    const bool falls = IsLess(swept.low, ValueOf(forecast_.agent.facts, fact));
    if (falls || planned.real() < 0) return Interval::Unknown();
    return {ValueOf(first_, fact), swept.high};
  }

  // Encloses a loose fact after `times` applications of its effect, but for its range.
  Interval Repeat(const Effect& effect, std::span<const Effect> all, const State& before,
                  int64_t times) const {
    if (times == 1) return box_->Enclose(Postfix::Nodes(effect.value));
    const std::optional<Increment> sum = AsSteadyIncrement(effect, all);
    if (!sum) return Interval::Unknown();
    const Interval& start = (*box_)[effect.fact];
    const Interval total =
        Compute(Op::kMultiply, AmountOf(*sum), Interval::Exactly(Scalar::Whole(times)));
    if (before.schema()[effect.fact].type() < Type::kReal) return Compute(Op::kAdd, start, total);
    // round(x + a) is the double nearest to x + a, and x is a double at distance |a| from that. So
    // the error is at most |a|, and each sum moves x by between 0 and 2 * a. A factor of 3 also
    // covers the rounding of these bounds themselves.
    Interval after =
        Compute(Op::kAdd, start, Compute(Op::kMultiply, total, {kZero, Scalar::Whole(3)}));
    // By monotonic rounding, a fact that starts at or above its nominal value ends so too.
    if (!after.may_fail() && !ReadsAny(sum->amount, loose_) &&
        !IsLess(start.low, ValueOf(before, effect.fact))) {
      after.low = ValueOf(nominal_, effect.fact);
    }
    return after;
  }

  // Replays one stride, of at most `limit` applications, on the nominal state and on the box.
  // Returns how many, or 0 if one might fail.
  int64_t Follow(ActionId action, int64_t limit) {
    if (forecast_.agent.runtime->turn.work >= most_work_) return 0;
    const State before = nominal_;
    const int64_t times = Stride(forecast_.agent, action, limit, nominal_);
    forecast_.agent.runtime->turn.work += 3 + std::ssize(loose_) / 16;
    if (times == 0) return 0;
    const std::vector<Effect>& effects = PlannedEffects(type_.domain(), action);
    StateBox during = *box_;
    StateBox after = *box_;
    std::vector<bool> loose = loose_;
    for (const Effect& effect : effects) {
      const Field& field = Packing::Fields(before.schema())[Index(effect.fact)];
      Interval& bounds = after[effect.fact];
      loose[Index(effect.fact)] = ReadsAny(Postfix::Nodes(effect.value), loose_) ||
                                  (times > 1 && loose_[Index(effect.fact)]);
      if (loose[Index(effect.fact)]) {
        bounds = Stored(field, Repeat(effect, effects, before, times));
        if (bounds.may_fail()) return 0;
      } else {
        bounds = Interval::Exactly(ValueOf(nominal_, effect.fact));
      }
      if (times > 1) during[effect.fact] = Join(during[effect.fact], bounds);
    }
    for (const Effect& effect : effects) {
      // A fact that has only now come loose is read by the later applications.
      if (times > 1 && !loose[Index(effect.fact)] && ReadsAny(Postfix::Nodes(effect.value), loose))
        return 0;
    }
    for (const Expr& condition : type_.action(action).conditions) {
      const bool unsure =
          ReadsAny(Postfix::Nodes(condition), loose_) || ReadsAny(Postfix::Nodes(condition), loose);
      if (unsure && !during.AlwaysHolds(condition)) return 0;
    }
    box_ = std::move(after);
    loose_ = std::move(loose);
    return times;
  }

  const Forecast& forecast_;
  const Motion& motion_;
  const AgentTypeData& type_;
  const Pursuit& pursuit_;
  Pulse step_;
  State first_;
  int64_t most_work_;
  State nominal_;
  std::optional<StateBox> box_;
  std::vector<bool> loose_;
};

}  // namespace

int64_t AsPlannedUntil(const Forecast& forecast, const Motion& motion, const Pulse& step) {
  const AgentData& agent = forecast.agent;
  const auto keeps_step = [&](const PeriodicChange& increment) {
    return step.period % increment.pulse.period == 0;
  };
  if (agent.pursuit.changed.since_plan_check != 0 || step.first != step.period ||
      forecast.limit < step.first || agent.type().action(agent.pursuit.action()).draws() ||
      !std::ranges::all_of(forecast.increments, keeps_step)) {
    return 0;
  }
  // Both move in equal steps, so if they end alike they are alike all along.
  State planned = agent.facts;
  const int64_t times =
      Stride(agent, agent.pursuit.action(), step.CountBy(forecast.limit), planned);
  State actual = agent.facts;
  motion.Advance(times * step.period, actual);
  if (times == 0 || planned != actual) return 0;
  return std::min(forecast.limit, (times + 1) * step.period - 1);
}

int64_t PlanHoldsUntil(const Forecast& forecast, const Motion& motion, const Pulse& step) {
  if (forecast.limit < step.first) return forecast.limit;
  PlanProof proof(forecast, motion, step);
  const int64_t repeats = 1 + LargestPassing(step.CountBy(forecast.limit) - 1, [&](int64_t last) {
                            return proof.HoldsThrough(last);
                          });
  return std::min(forecast.limit, step.first + repeats * step.period - 1);
}

}  // namespace goap::internal::inline agents
