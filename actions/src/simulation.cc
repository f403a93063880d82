#include "actions/internal/simulation.h"

#include <algorithm>
#include <cmath>

#include "absl/container/inlined_vector.h"
#include "worldstate/internal/tight_loop.h"

namespace goap::internal::inline actions {
namespace {

// A jump is tried after so many firings, and costs about as much as they do.
constexpr int kFiringsBeforeJump = 8;
// A hundred chances of 1 in 100 must add up to 1, however they are rounded.
constexpr double kNearlyOne = 1 - 1e-9;

}  // namespace

void Clockwork::Restart() {
  for (Time& time : fired) time -= now;
  for (Flow& flow : flows.all()) {
    flow.course.since -= now;
    if (flow.course.until != kNever) flow.course.until -= now;
  }
  now = {};
}

Simulation::Simulation(const Domain& domain, State facts, Clockwork clockwork, Foresight foresight)
    : domain_(&domain),
      foresight_(foresight),
      facts_(std::move(facts)),
      clock_(std::move(clockwork)) {
  if (foresight == Foresight::kRates) clock_.fired.clear();
}

Simulation::Simulation(const Domain& domain, State facts)
    : domain_(&domain),
      foresight_(Foresight::kRates),
      has_clock_(false),
      facts_(std::move(facts)) {}

bool Simulation::Wait(Time span) {
  if (!has_clock_ || span > kEndOfTime - now() || !PassTo(now() + span)) return false;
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
    if (is_inert() || now() >= last || !HasWork(before)) return false;
    if (const Watched watched = {Postfix::Nodes(*failing), old};
        firings % kFiringsBeforeJump == 0 &&
        JumpOverTimers(last, {&watched, 1}, most_operations_) > Time::zero()) {
      continue;
    }
    PassToward(last, failing, old);
    FireTimers();
  }
}

bool Simulation::WaitFor(ActionId action, Time last) {
  return WaitUntil(Readiness(*domain_, action), nullptr, last);
}

bool Simulation::PerformReady(ActionId id) {
  const Action& action = domain_->action(id);
  const std::optional<Time> duration = DurationOf(action);
  if (!duration) return false;
  const Time end = now() + *duration;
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
  if (!PassTo(end) || !Apply(EffectsOf(id))) return false;
  for (const Outcome& outcome : action.outcomes) ApplyMean(outcome);
  FireTimers();
  return true;
}

int64_t Simulation::JumpOverRun(ActionId id, int64_t limit, Form form, Watches watched,
                                std::span<const FactId> moving) {
  const Action& action = domain_->action(id);
  const std::span<const Effect> effects = EffectsOf(id);
  const std::optional<Time> duration = DurationOf(action);
  if (!duration || !CanStart(id)) return 0;
  if (*duration > Time::zero()) limit = std::min(limit, (kEndOfTime - now()) / *duration);
  absl::InlinedVector<Watched, 16> all(watched.begin(), watched.end());
  for (const Expr& need : PlannedNeeds(*domain_, id)) all.push_back({Postfix::Nodes(need)});
  if (has_clock_) all.push_back({Postfix::Nodes(action.duration)});
  int64_t times = 0;
  if (form == Form::kClosed) {
    const Pulse pulse = {effects};
    BasicDrift<1> drift(facts_, {&pulse, 1}, limit);
    for (const auto& [code, old] : all) drift.Watch(code, old);
    operations_ += 30 + 6 * std::ssize(all);
    for (const Effect& effect : effects)
      operations_ += 4 * std::ssize(Postfix::Nodes(effect.value));
    const auto moves = [&](FactId fact) { return drift.moves(fact); };
    if (drift.horizon() > 0 && drift.applies(0) && std::ranges::all_of(moving, moves)) {
      times = drift.horizon();
      drift.Advance(times, facts_);
    }
  } else if (extent_ == nullptr) {
    // The extent of such a run would not be known from its ends.
    TightLoop loop(facts_, {&effects, 1}, {all.data(), all.size()}, moving);
    times = loop.Play(limit, facts_);
    operations_ += loop.Operations(times);
  }
  clock_.now += times * *duration;
  if (extent_ != nullptr) extent_->Include(facts_);
  return times;
}

std::optional<Time> Simulation::DurationOf(const Action& action) {
  if (!has_clock_) return Time::zero();
  const Scalar seconds = Compute(action.duration);
  if (!seconds.has_value() || seconds.real() < 0) return std::nullopt;
  const Time duration = Seconds(seconds.real());
  return duration <= kEndOfTime - now() ? std::optional(duration) : std::nullopt;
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
  gave_up_ = operations_ - operations_before > most_operations_;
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
    if (firings % kFiringsBeforeJump == 0) JumpOverTimers(end - Time(1), {}, most_operations_);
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
  if (extent_ != nullptr) extent_->Include(facts_);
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
      if (FirstFailing({timer.when}) == nullptr && !Apply(timer.effects))
        has_skipped_firing_ = true;
    }
  }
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
    if (has_clock_ && rates.Flows(fact)) clock_.flows.NoteSet(fact);
    changed_ = changed_ || rates.Flows(fact) || rates.steering[Index(fact)];
  }
  operations_ += 2 * std::ssize(effects);
  if (extent_ != nullptr) extent_->Include(facts_);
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
    if (has_clock_ && RatesOf(*domain_).Flows(fact)) clock_.flows.NoteSet(fact);
    changed_ = true;
  }
}

}  // namespace goap::internal::inline actions
