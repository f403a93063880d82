// The part of `Simulation` that passes over many firings of timers at once.

#include <algorithm>
#include <numeric>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "actions/internal/simulation.h"
#include "worldstate/internal/tight_loop.h"

namespace goap::internal::inline actions {
namespace {

// A closed form that gets no further than so many firings is not worth working out again and again.
constexpr int64_t kFewFirings = 16;
constexpr int64_t kMostFiringsPerRound = 64;
// After so many in a tight loop, the closed form gets another try.
constexpr int64_t kMostRounds = 32'768;

// The firings after which the quickest timers are in the same phase again.
struct Round {
  explicit Round(std::span<const Pulse> pulses, int64_t span) : limit(span) {
    absl::InlinedVector<const Pulse*, 16> quickest;
    for (const Pulse& pulse : pulses) {
      if (!pulse.effects.empty() && pulse.first <= span) quickest.push_back(&pulse);
    }
    std::ranges::sort(quickest, {},
                      [](const Pulse* pulse) { return std::pair(pulse->period, pulse); });
    absl::InlinedVector<std::pair<int64_t, const Pulse*>, kMostFiringsPerRound> firings;
    int64_t count = 0;
    for (const Pulse*& pulse : quickest) {
      const int64_t common = std::gcd(length, pulse->period);
      const int64_t factor = length == 0 ? 1 : pulse->period / common;
      const int64_t own = length == 0 ? 1 : length / common;
      if (std::max(factor, own) > kMostFiringsPerRound ||
          count * factor + own > kMostFiringsPerRound || pulse->period > span / own) {
        limit = std::min(limit, std::exchange(pulse, nullptr)->first - 1);
        continue;
      }
      length = own * pulse->period;
      count = count * factor + own;
    }
    for (const Pulse* pulse : quickest) {
      if (pulse == nullptr) continue;
      for (int64_t at = pulse->first; at <= length; at += pulse->period)
        firings.emplace_back(at, pulse);
    }
    std::ranges::sort(firings);
    for (const auto& [at, pulse] : firings) landings.push_back(pulse->effects);
  }

  absl::InlinedVector<std::span<const Effect>, kMostFiringsPerRound> landings;
  // In microseconds: of a round, and until one of the other timers is due.
  int64_t length = 0;
  int64_t limit;
};

}  // namespace

Time Simulation::JumpOverTimers(Time last, Watches conditions, int64_t most_operations) {
  if (extent_ != nullptr) return {};
  const DomainData& data = DomainData::Of(*domain_);
  NextTimer();
  last = std::min(last, clock_.flows.End() - Time(1));
  absl::InlinedVector<Watched, 32> watched(conditions.begin(), conditions.end());
  absl::InlinedVector<Pulse, 16> pulses;
  for (uint32_t i = 0; i < clock_.fired.size(); ++i) {
    const Timer& timer = domain_->timer(TimerId{i});
    const Time next = NextFiring(data.periods[i], clock_.fired[i], OutlookWith(nullptr));
    const Expr* unmet = FirstFailing({timer.when});
    if (data.periods[i].is_over || (unmet == nullptr && data.rates.Touches(timer.effects))) {
      last = std::min(last, next - Time(1));
    }
    watched.push_back({Postfix::Nodes(timer.every)});
    for (const Expr& each : timer.when) {
      if (unmet == nullptr || unmet == &each) watched.push_back({Postfix::Nodes(each)});
    }
    pulses.push_back({unmet == nullptr ? timer.effects : std::span<const Effect>(),
                      (next - now()).count(), data.periods[i].In(facts_).count()});
  }
  for (const auto& [code, old] : watched) {
    if (code.back().type != Type::kFlag || !ReadsAny(code, data.rates.flowing)) continue;
    last = std::min(last, NextTurn(Postfix::From(code), OutlookWith(old), last) - Time(1));
  }
  if (last <= now()) return {};
  const std::span<const Pulse> all(pulses.data(), pulses.size());
  const int64_t limit = (last - now()).count();
  Drift drift(facts_, all, limit);
  for (const auto& [code, old] : watched) data.rates.Watch(code, old, drift);
  data.rates.WatchSettings(drift);
  operations_ += 100 * std::ssize(watched);
  int64_t span = drift.horizon();
  const auto is_jumped = [&](const Pulse& pulse) {
    return !pulse.effects.empty() && pulse.CountBy(span) >= kFewFirings;
  };
  if (span == limit || !data.rates.all.empty() || std::ranges::any_of(all, is_jumped)) {
    drift.Advance(span, facts_);
    for (size_t i = 0; i < pulses.size(); ++i) {
      if (pulses[i].CountBy(span) > 0 && !drift.applies(i)) has_skipped_firing_ = true;
    }
  } else if (const Round round(all, limit); round.length > 0) {
    TightLoop loop(facts_, {round.landings.data(), round.landings.size()},
                   {watched.data(), watched.size()});
    const int64_t most = 1 + most_operations / (loop.Operations(1) - loop.Operations(0));
    const int64_t rounds =
        loop.Play(std::min({round.limit / round.length, most, kMostRounds}), facts_);
    operations_ += loop.Operations(rounds);
    span = rounds * round.length;
  } else {
    span = 0;
  }
  for (size_t i = 0; i < pulses.size(); ++i) {
    clock_.fired[i] += Time(pulses[i].period * pulses[i].CountBy(span));
  }
  if (span > 0) MoveTo(now() + Time(span));
  return Time(span);
}

}  // namespace goap::internal::inline actions
