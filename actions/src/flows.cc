#include "actions/internal/flows.h"

#include <algorithm>

#include "worldstate/internal/packing.h"

namespace goap::internal::inline actions {
namespace {

using Settings = absl::InlinedVector<BigNumber, 8>;

// What has no value counts as 0.
BigNumber NumberIn(const State& state, const Expr& expr) {
  const Scalar value = Evaluate(Postfix::Nodes(expr), state);
  return value.has_value() ? value.big() : 0;
}

void AppendSettings(const Rate& rate, const State& state, Settings& settings) {
  settings.push_back(NumberIn(state, rate.constant));
  for (const Rate::Source& source : rate.sources)
    settings.push_back(NumberIn(state, source.weight));
}

// A cap that has overflowed stops nothing, and one that has no value stops every gain.
BigNumber CapOf(const Rate& rate, const State& state) {
  const BigNumber most = Bound(FieldOf(state, rate.fact), /*upper=*/true).big();
  if (!rate.cap) return most;
  const Scalar cap = Evaluate(Postfix::Nodes(*rate.cap), state);
  if (cap.has_value()) return std::min(cap.big(), most);
  return cap.kind() == Scalar::Kind::kTooHigh ? most : -BigNumber::Largest();
}

// `settings` are that party's.
void AddRate(const Rate& rate, Flows::Party party, const BigNumber* settings, Polynomial& sum) {
  sum[0] += settings[0];
  for (size_t i = 0; i < rate.sources.size(); ++i) {
    const Polynomial source = party.flows->all()[rate.sources[i].place].course.From(party.now);
    sum.resize(std::max(sum.size(), source.size()));
    for (size_t k = 0; k < source.size(); ++k) sum[k] += settings[1 + i] * source[k];
  }
}

}  // namespace

bool Flows::Update(const State& state, Time now) {
  const Party alone = {this, &state, now};
  bool restarted = false;
  for (size_t place = 0; place < flows_.size(); ++place) {
    restarted = Update(place, alone, {&alone, 1}) || restarted;
  }
  return restarted;
}

bool Flows::Update(size_t place, Party holder, std::span<const Party> contributors) {
  const Rate& rate = holder.flows->rates_->all[place];
  Flow& flow = holder.flows->flows_[place];
  Settings settings = {CapOf(rate, *holder.state)};
  flow.restarted = flow.course.until <= holder.now;
  for (const Party& party : contributors) {
    AppendSettings(rate, *party.state, settings);
    for (size_t i = 0; i < rate.sources.size(); ++i) {
      const bool counts = settings[settings.size() - rate.sources.size() + i] != 0;
      flow.restarted |= counts && party.flows->flows_[rate.sources[i].place].restarted;
    }
  }
  flow.restarted |= !std::ranges::equal(settings, flow.settings);
  if (!flow.restarted) return false;
  flow.settings.assign(settings.begin(), settings.end());
  Polynomial sum = {flow.from_others};
  for (size_t i = 0; i < contributors.size(); ++i) {
    AddRate(rate, contributors[i], &settings[1 + i * (1 + rate.sources.size())], sum);
  }
  // A rate past the range of big numbers is as good as the largest.
  for (BigNumber& term : sum) {
    if (!term.IsFinite()) term = term < 0 ? -BigNumber::Largest() : BigNumber::Largest();
  }
  const BigNumber value = ValueOf(*holder.state, rate.fact).big();
  flow.course.Start(holder.now, value, sum,
                    Bound(FieldOf(*holder.state, rate.fact), /*upper=*/false).big(),
                    std::max(settings[0], value));
  return true;
}

BigNumber Flows::RateOf(size_t place, Party party) {
  const Rate& rate = party.flows->rates_->all[place];
  Settings settings;
  AppendSettings(rate, *party.state, settings);
  Polynomial sum = {0};
  AddRate(rate, party, settings.data(), sum);
  return sum[0];
}

Time Flows::End() const {
  Time end = kNever;
  for (const Flow& flow : flows_) end = std::min(end, flow.course.until);
  return end;
}

void Flows::WriteValues(Time time, State& state) const {
  for (size_t place = 0; place < flows_.size(); ++place) {
    if (!flows_[place].course.moves()) continue;
    const Field& field = FieldOf(state, rates_->all[place].fact);
    Store(field, AsFactValue(flows_[place].course.At(time), field.type),
          Packing::Words(state).data());
  }
}

}  // namespace goap::internal::inline actions
