#include "agents/src/skip/bundles.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <optional>
#include <tuple>

#include "worldstate/internal/normal_form.h"
#include "worldstate/internal/state_box.h"

namespace goap::internal::inline agents {
namespace {

// Whether the fact could hold `after` as it is. A real must also stay positive and between the same
// two powers of two, where its bits are evenly spaced.
bool StaysEven(const State& state, FactId fact, Scalar after) {
  const Field& field = FieldOf(state, fact);
  if (field.type == Type::kBig || Fit(field, after) != after) return false;
  const double before = ValueOf(state, fact).real();
  return field.type == Type::kWhole || (before > 0 && after.real() > 0 && std::isnormal(before) &&
                                        std::ilogb(before) == std::ilogb(after.real()));
}

// Such a sum goes to the even neighbor, so what it adds depends on every other pulse.
bool RoundsHalfway(const State& state, const Effect& effect) {
  const std::optional<Increment> sum = AsIncrement(effect);
  if (!sum || FieldOf(state, effect.fact).type != Type::kReal) return false;
  const Scalar before = ValueOf(state, effect.fact);
  const Scalar neighbor = {before.bits ^ 1, Scalar::Kind::kReal};
  const Scalar amount = Evaluate(sum->amount, state);
  const auto slope = [&](Scalar from) {
    return static_cast<uint64_t>(Compute(sum->op, from, amount).bits) -
           static_cast<uint64_t>(from.bits);
  };
  return slope(before) != slope(neighbor);
}

// Nothing unless the effect adds the same each time.
std::optional<int64_t> SlopeOf(const State& state, const std::vector<bool>& moving,
                               const Effect& effect) {
  const std::optional<Increment> sum = AsIncrement(effect);
  if (!sum || ReadsAny(sum->amount, moving)) return std::nullopt;
  const Scalar before = ValueOf(state, effect.fact);
  const Scalar after = Evaluate(Postfix::Nodes(effect.value), state);
  if (after.kind() != before.kind() || !StaysEven(state, effect.fact, after)) return std::nullopt;
  const Scalar slope =
      Compute(Op::kSubtract, Scalar::Whole(after.bits), Scalar::Whole(before.bits));
  return slope.has_value() ? std::optional(slope.bits) : std::nullopt;
}

}  // namespace

int64_t Bundles::Replace(const State& state, const std::vector<bool>& moving,
                         std::vector<Pulse>& pulses) {
  const auto halfway = [&](const Effect& effect) { return RoundsHalfway(state, effect); };
  for (const Pulse& pulse : pulses) {
    if (std::ranges::any_of(pulse.effects, halfway)) return kForever;
  }
  std::map<std::tuple<FactId, bool, int>, std::vector<Part>> kinds;
  std::erase_if(pulses, [&](const Pulse& pulse) {
    const auto steady = [&](const Effect& effect) {
      return SlopeOf(state, moving, effect).has_value();
    };
    if (!std::ranges::all_of(pulse.effects, steady)) return false;
    const auto octave = static_cast<int>(std::bit_width(static_cast<uint64_t>(pulse.period)));
    for (const Effect& effect : pulse.effects) {
      const int64_t slope = *SlopeOf(state, moving, effect);
      if (slope != 0) kinds[{effect.fact, slope > 0, octave}].push_back({pulse, slope});
    }
    return true;
  });
  int64_t limit = kForever;
  for (auto& [kind, parts] : kinds) {
    Bundle& bundle = bundles_.emplace_back(Bundle{.effect = {std::get<FactId>(kind), false},
                                                  .envelope = {{{}, kForever, kForever}, 0},
                                                  .parts = std::move(parts)});
    if (Envelop(state, bundle)) {
      pulses.push_back(bundle.envelope.pulse);
    } else {
      limit = std::min(limit, bundle.envelope.pulse.first - 1);
    }
  }
  return limit;
}

bool Bundles::Envelop(const State& state, Bundle& bundle) {
  Pulse& pulse = bundle.envelope.pulse;
  const FactId fact = bundle.effect.fact;
  const Scalar before = ValueOf(state, fact);
  Scalar slope = kZero;
  for (const Part& part : bundle.parts) {
    pulse.first = std::min(pulse.first, part.pulse.first);
    pulse.period = std::min(pulse.period, part.pulse.period);
    slope = Compute(Op::kAdd, slope, Scalar::Whole(part.slope));
  }
  const Scalar bits = Compute(Op::kAdd, Scalar::Whole(before.bits), slope);
  const Scalar after = {bits.bits, before.kind()};
  if (!bits.has_value() || !StaysEven(state, fact, after)) return false;
  // Between two powers of two this difference is exact, and so is every sum with it.
  const Type type = FieldOf(state, fact).type;
  bundle.effect.value = Expr::Fact(fact, type) + *Compute(Op::kSubtract, after, before).As(type);
  bundle.envelope.slope = slope.bits;
  pulse.effects = {&bundle.effect, 1};
  return true;
}

void Bundles::Correct(int64_t time, State& state) const {
  // Modulo 2^64, which is exact because the result fits.
  const auto gain = [&](const Part& part) {
    return static_cast<uint64_t>(part.slope) * static_cast<uint64_t>(part.pulse.CountBy(time));
  };
  for (const Bundle& bundle : bundles_) {
    const Field& field = FieldOf(state, bundle.effect.fact);
    uint64_t bits = field.Read(Packing::Words(state).data()) - gain(bundle.envelope);
    for (const Part& part : bundle.parts) bits += gain(part);
    field.Write(Packing::Words(state).data(), bits);
  }
}

}  // namespace goap::internal::inline agents
