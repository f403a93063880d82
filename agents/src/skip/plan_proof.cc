#include <algorithm>
#include <limits>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "absl/numeric/int128.h"
#include "actions/internal/domain_data.h"
#include "agents/src/execution/plan_check.h"
#include "agents/src/skip/forecast.h"
#include "worldstate/internal/interval.h"
#include "worldstate/internal/normal_form.h"
#include "worldstate/internal/packing.h"
#include "worldstate/internal/postfix.h"
#include "worldstate/internal/scalar.h"
#include "worldstate/internal/state_box.h"

namespace goap::internal::inline agents {
namespace {

using absl::int128;

// Replays the rest of a plan as it stands after each of a run's next landings, all at once. The
// first of these is replayed exactly, and is called nominal. Facts that can differ from it are
// loose, and have bounds.
class PlanProof {
 public:
  PlanProof(const Outlook& outlook, const Pulse& step)
      : outlook_(outlook),
        type_(outlook.agent.type()),
        pursuit_(outlook.agent.pursuit),
        step_(step),
        first_(At(0)) {}

  // Whether the plan holds after every landing up to this one, counted from 0.
  bool HoldsThrough(int64_t landing) {
    nominal_ = first_;
    box_.emplace(first_);
    loose_.assign(first_.schema().fact_count(), false);
    if (landing > 0 && !Loosen(landing)) return false;

    int64_t strides = kMaxExtraStrides;
    int64_t landed = 1;
    for (const Step& step : pursuit_.plan) {
      if (!type_.action(step.action).Usable(outlook_.agent.offline)) return false;
      for (int64_t left = step.times - std::exchange(landed, 0); left > 0;) {
        // The last repeat goes alone, so that a stride ends in a state in which the needs hold.
        const int64_t times = Follow(step.action, std::max<int64_t>(left - 1, 1));
        // The landings must all lie within the first stride, where the nominal facts move evenly.
        if (times == 0 || (times <= std::exchange(landing, 0))) return false;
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
  int64_t TimeOf(int64_t landing) const { return step_.first + landing * step_.period; }

  State At(int64_t landing) const {
    State state = outlook_.agent.facts;
    outlook_.drift.Advance(TimeOf(landing), state);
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

  // Widens the box so that, moved along the plan, it contains the state after each landing.
  bool Loosen(int64_t landing) {
    const std::vector<Effect>& planned = PlannedEffects(type_.domain(), pursuit_.action());
    State foreseen = first_;
    if (!ApplyEffects(planned, foreseen)) return false;
    for (const Motion& motion : outlook_.motions) {
      if (!motion.own && motion.pulse.first <= TimeOf(landing)) loose_[Index(motion.fact)] = true;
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
      // The rounding of a real's expected sums cannot be matched with what really lands.
      if (first_.schema()[effect.fact].type() == Type::kReal &&
          FindEntry(expects, effect.fact, &Effect::fact)) {
        return false;
      }
    }
    for (uint32_t i = 0; i < loose_.size(); ++i) {
      if (!loose_[i]) continue;
      const FactId fact{i};
      const bool real = first_.schema()[fact].type() == Type::kReal;
      (*box_)[fact] =
          real ? RealStart(fact, amounts[i], landing) : WholeStart(fact, amounts[i], landing);
      if ((*box_)[fact].may_fail()) return false;
    }
    return true;
  }

  // Encloses the fact after each landing, less what the plan has added by then. That follows a
  // line, from which each pulse departs by what it has built up since it last landed.
  Interval WholeStart(FactId fact, Scalar planned, int64_t landing) const {
    if (planned.kind != Scalar::Kind::kWhole) return Interval::Unknown();
    int128 low = absl::Int128Max();
    int128 high = absl::Int128Min();
    const int128 start = ValueOf(first_, fact).bits;
    int128 falls = start;
    int128 rises = start;
    int128 own = -int128(planned.bits);
    for (const int64_t end : {int64_t{0}, landing}) {
      int128 least = ValueOf(At(end), fact).bits - int128(planned.bits) * end;
      int128 most = least;
      for (const Motion& motion : outlook_.motions) {
        const Pulse& pulse = motion.pulse;
        if (motion.fact != fact || pulse.first > TimeOf(landing)) continue;
        const int128 amount = motion.amount.bits;
        if (motion.own) {
          if (end == 0) own += amount;
          continue;
        }
        // Seen from the landings, the time since it last landed goes in steps of `grain`.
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
    // Nor can it go further in either direction than all that moves it that way takes it.
    (own > 0 ? rises : falls) += own * landing;
    low = std::max(low, falls);
    high = std::min(high, rises);
    if (low < std::numeric_limits<int64_t>::min() || high > std::numeric_limits<int64_t>::max()) {
      return Interval::Unknown();
    }
    return {Scalar::Whole(static_cast<int64_t>(low)), Scalar::Whole(static_cast<int64_t>(high))};
  }

  // Rounding keeps sums in order, so a real that only rises is never below the nominal one.
  Interval RealStart(FactId fact, Scalar planned, int64_t landing) const {
    const Interval swept = Sweep(outlook_, TimeOf(landing))[fact];
    if (planned.real() == 0) return swept;
    const bool falls = IsLess(swept.low, ValueOf(outlook_.agent.facts, fact));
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
    if (before.schema()[effect.fact].type() != Type::kReal) return Compute(Op::kAdd, start, total);
    // A rounded sum moves a real by between nothing and twice the amount. Three covers the rounding
    // of these very bounds.
    Interval after =
        Compute(Op::kAdd, start, Compute(Op::kMultiply, total, {kZero, Scalar::Whole(3)}));
    if (!after.may_fail() && !ReadsAny(sum->amount, loose_) &&
        !IsLess(start.low, ValueOf(before, effect.fact))) {
      after.low = ValueOf(nominal_, effect.fact);
    }
    return after;
  }

  // Takes one stride, of at most `limit` applications. Returns how many, or 0 if they might fail.
  int64_t Follow(ActionId action, int64_t limit) {
    const State before = nominal_;
    const int64_t times = Stride(type_, action, limit, nominal_);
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

  const Outlook& outlook_;
  const AgentTypeData& type_;
  const Pursuit& pursuit_;
  Pulse step_;
  State first_;
  State nominal_;
  std::optional<StateBox> box_;
  std::vector<bool> loose_;
};

}  // namespace

int64_t PlanHoldsUntil(const Outlook& outlook, const Pulse& step) {
  if (outlook.limit < step.first) return outlook.limit;
  PlanProof proof(outlook, step);
  const int64_t landings = 1 + Longest(step.CountBy(outlook.limit) - 1,
                                       [&](int64_t last) { return proof.HoldsThrough(last); });
  return std::min(outlook.limit, step.first + landings * step.period - 1);
}

}  // namespace goap::internal::inline agents
