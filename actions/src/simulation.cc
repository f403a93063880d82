#include "actions/internal/simulation.h"

#include <algorithm>
#include <cmath>

#include "absl/container/inlined_vector.h"
#include "worldstate/internal/run.h"

namespace goap::internal::inline actions {
namespace {

// For one wait or one action. It is some milliseconds.
constexpr int64_t kMostWaitOperations = 1'000'000;
// A jump is tried after so many firings, and costs about as much as they do.
constexpr int kFiringsBeforeJump = 8;
// A hundred chances of 1 in 100 must add up to 1, however they are rounded.
constexpr double kNearlyOne = 1 - 1e-9;

}  // namespace

Simulation::Simulation(const Domain& domain, State facts, Clockwork clockwork, Foresight foresight)
    : domain_(&domain),
      foresight_(foresight),
      facts_(std::move(facts)),
      clock_(std::move(clockwork)) {
  if (foresight == Foresight::kRates) clock_.fired.clear();
}

bool Simulation::Wait(Time span) {
  if (span > kEndOfTime - now() || !PassTo(now() + span)) return false;
  FireTimers();
  return true;
}

bool Simulation::WaitUntil(std::span<const Expr> conditions, const State* old, Time last) {
  const int64_t before = operations_;
  // The flows move the state that `old` would otherwise be.
  const bool reads_old = std::ranges::any_of(
      conditions, [](const Expr& condition) { return Has(Postfix::Nodes(condition), Op::kOld); });
  const State start = reads_old && old == nullptr ? facts_ : State();
  if (reads_old && old == nullptr) old = &start;
  for (int firings = 1;; ++firings) {
    const Expr* failing = FirstFailing({conditions, old});
    if (failing == nullptr) return true;
    if (now() >= last || !HasWork(before)) return false;
    if (firings % kFiringsBeforeJump == 0 && JumpOverTimers(last, failing, old)) continue;
    PassToward(last, failing, old);
    FireTimers();
  }
}

bool Simulation::WaitFor(ActionId action, Time last) {
  return WaitUntil(Readiness(*domain_, action), nullptr, last);
}

bool Simulation::Perform(ActionId id) {
  const Action& action = domain_->action(id);
  const Scalar seconds = Compute(action.duration);
  if (FirstFailing({PlannedNeeds(*domain_, id)}) != nullptr || !seconds.has_value() ||
      seconds.real() < 0 || Seconds(seconds.real()) > kEndOfTime - now()) {
    return false;
  }
  const Time end = now() + Seconds(seconds.real());
  for (const int64_t before = operations_; !action.keep_while.empty() && now() < end;) {
    Time stop = end;
    if (changed_) clock_.flows.Update(facts_, now());
    for (const Expr& condition : action.keep_while) {
      stop = std::min(stop, NextTurn(condition, OutlookWith(nullptr), clock_.flows.End()));
    }
    PassToward(stop, nullptr, nullptr);
    if (now() == end) break;
    FireTimers();
    if (!HasWork(before) || FirstFailing({action.keep_while}) != nullptr) return false;
  }
  const bool expects = foresight_ == Foresight::kRates;
  if (!PassTo(end) ||
      !Apply(expects ? PlannedEffects(*domain_, id) : AppliedEffects(*domain_, id))) {
    return false;
  }
  for (const Outcome& outcome : action.outcomes) ApplyMean(outcome);
  FireTimers();
  return true;
}

Scalar Simulation::Compute(const Expr& expr, const State* old) {
  operations_ += std::ssize(Postfix::Nodes(expr));
  return Evaluate(Postfix::Nodes(expr), facts_, old);
}

const Expr* Simulation::FirstFailing(const Aim& aim) {
  for (const Expr& condition : aim.conditions) {
    if (!Compute(condition, aim.old).is_true()) return &condition;
  }
  return nullptr;
}

Outlook Simulation::OutlookWith(const State* old) {
  return {facts_, clock_.flows, now(), old, Packing::InputStarts(facts_.schema()), &operations_};
}

bool Simulation::HasWork(int64_t operations_before) {
  gave_up_ = operations_ - operations_before > kMostWaitOperations;
  return !gave_up_;
}

void Simulation::PassToward(Time last, const Expr* failing, const State* old) {
  Time next = std::min(last, NextTimer());
  next = std::min(next, clock_.flows.End());
  if (failing != nullptr) next = std::min(next, NextTurn(*failing, OutlookWith(old), next));
  MoveTo(next);
}

bool Simulation::PassTo(Time end) {
  const int64_t before = operations_;
  for (int firings = 1; now() < end; ++firings) {
    if (firings % kFiringsBeforeJump == 0) JumpOverTimers(end - Time(1), nullptr, nullptr);
    PassToward(end, nullptr, nullptr);
    if (now() == end) break;
    FireTimers();
    if (!HasWork(before)) return false;
  }
  return true;
}

void Simulation::MoveTo(Time time) {
  clock_.now = time;
  clock_.flows.WriteValues(time, facts_);
  changed_ = changed_ || clock_.flows.End() <= time;
  operations_ += 4 + 4 * std::ssize(clock_.flows.all());
}

// Time is about to pass, so it also brings the flows up to date.
Time Simulation::NextTimer() {
  if (std::exchange(changed_, false)) {
    clock_.flows.Update(facts_, now());
    operations_ += RatesOf(*domain_).operations;
  }
  Time next = kNever;
  for (size_t i = 0; i < clock_.fired.size(); ++i) {
    const Period& period = DomainData::Of(*domain_).periods[i];
    next = std::min(next, NextFiring(period, clock_.fired[i], OutlookWith(nullptr)));
  }
  operations_ += 4 * std::ssize(clock_.fired);
  return next;
}

void Simulation::FireTimers() {
  const std::vector<Period>& periods = DomainData::Of(*domain_).periods;
  // Firing one may shorten the period of another.
  for (absl::InlinedVector<uint32_t, 16> due;; due.clear()) {
    for (uint32_t i = 0; i < clock_.fired.size(); ++i) {
      if (now() - clock_.fired[i] >= periods[i].In(facts_)) due.push_back(i);
    }
    if (due.empty()) return;
    for (const uint32_t i : due) {
      const Timer& timer = domain_->timer(TimerId{i});
      clock_.fired[i] = now();
      if (FirstFailing({timer.when}) == nullptr) Apply(timer.effects);
    }
  }
}

// Passes over the firings that leave the flows, the timers and `failing` as they are.
bool Simulation::JumpOverTimers(Time last, const Expr* failing, const State* old) {
  const DomainData& data = DomainData::Of(*domain_);
  NextTimer();
  last = std::min(last, clock_.flows.End() - Time(1));
  absl::InlinedVector<const Expr*, 16> watched;
  if (failing != nullptr) watched.push_back(failing);
  absl::InlinedVector<Pulse, 16> pulses;
  for (uint32_t i = 0; i < clock_.fired.size(); ++i) {
    const Timer& timer = domain_->timer(TimerId{i});
    const Time next = NextFiring(data.periods[i], clock_.fired[i], OutlookWith(nullptr));
    const Expr* unmet = FirstFailing({timer.when});
    if (data.periods[i].is_over || (unmet == nullptr && data.rates.Touches(timer.effects))) {
      last = std::min(last, next - Time(1));
    }
    watched.push_back(&timer.every);
    for (const Expr& each : timer.when) {
      if (unmet == nullptr || unmet == &each) watched.push_back(&each);
    }
    pulses.push_back({unmet == nullptr ? timer.effects : std::span<const Effect>(),
                      (next - now()).count(), data.periods[i].In(facts_).count()});
  }
  for (const Expr* expr : watched) {
    if (expr->type() != Type::kFlag) continue;
    last = std::min(last, NextTurn(*expr, OutlookWith(old), last) - Time(1));
  }
  if (last <= now()) return false;
  Drift drift(facts_, {pulses.data(), pulses.size()}, (last - now()).count());
  for (const Expr* expr : watched) data.rates.Watch(*expr, old, drift);
  data.rates.WatchSettings(drift);
  operations_ += 100 * std::ssize(watched);
  const int64_t span = drift.horizon();
  if (span == 0) return false;
  drift.Advance(span, facts_);
  for (size_t i = 0; i < pulses.size(); ++i) {
    clock_.fired[i] += Time(pulses[i].period * pulses[i].CountBy(span));
  }
  MoveTo(now() + Time(span));
  return true;
}

bool Simulation::Apply(std::span<const Effect> effects) {
  absl::InlinedVector<Scalar, 32> results;
  for (const Effect& effect : effects) {
    const std::optional<Scalar> result = Fit(FieldOf(facts_, effect.fact), Compute(effect.value));
    if (!result) return false;
    results.push_back(*result);
  }
  const Rates& rates = RatesOf(*domain_);
  for (size_t i = 0; i < effects.size(); ++i) {
    const FactId fact = effects[i].fact;
    if (ValueOf(facts_, fact) == results[i]) continue;
    Store(fact, results[i], facts_);
    if (rates.Flows(fact)) clock_.flows.NoteSet(fact);
    changed_ = changed_ || rates.Flows(fact) || rates.steering[Index(fact)];
  }
  return true;
}

// A real moves by its mean. A whole number does so as far as that adds up to whole numbers, and a
// flag or a choice changes once the chances add up to 1.
void Simulation::ApplyMean(const Outcome& outcome) {
  const Scalar odds = Compute(outcome.chance);
  const double chance = odds.has_value() ? std::clamp(odds.real(), 0.0, 1.0) : 0;
  const auto mean = [](Scalar low, Scalar high, Type /*type*/) {
    return Scalar::Big((low.big() + high.big()) / 2);
  };
  remainders_.resize(facts_.schema().fact_count());
  absl::InlinedVector<std::pair<Scalar, double>, 8> results;
  for (const Effect& effect : outcome.effects) {
    const Field& field = FieldOf(facts_, effect.fact);
    const Scalar before = ValueOf(facts_, effect.fact);
    const Scalar exact = EvaluateDrawing(Postfix::Nodes(effect.value), facts_, mean);
    const std::optional<Scalar> fitted = Fit(field, exact);
    operations_ += 8 + 2 * std::ssize(Postfix::Nodes(effect.value));
    if (!fitted) return;
    double rest = remainders_[Index(effect.fact)];
    Scalar after = before;
    if (field.type >= Type::kReal) {
      after = AsFactValue(before.big() + (fitted->big() - before.big()) * chance, field.type);
    } else if (field.type == Type::kWhole) {
      // Fitting has dropped the fraction of a mean draw.
      const bool is_near = exact.has_value() && std::abs(exact.real() - fitted->real()) < 1;
      rest += chance * ((is_near ? exact : *fitted).real() - before.real());
      const double whole = std::trunc(rest / kNearlyOne);
      after = Fit(field, Scalar::Real(before.real() + whole)).value_or(*fitted);
      rest -= whole;
    } else if (*fitted != before) {
      rest += chance;
      if (rest >= kNearlyOne) {
        after = *fitted;
        rest = 0;
      }
    }
    results.emplace_back(Fit(field, after).value_or(*fitted), rest);
  }
  for (size_t i = 0; i < results.size(); ++i) {
    const FactId fact = outcome.effects[i].fact;
    Store(fact, results[i].first, facts_);
    remainders_[Index(fact)] = results[i].second;
    if (RatesOf(*domain_).Flows(fact)) clock_.flows.NoteSet(fact);
    changed_ = true;
  }
}

}  // namespace goap::internal::inline actions
