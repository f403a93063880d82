#ifndef GOAP_ACTIONS_INTERNAL_SIMULATION_H_
#define GOAP_ACTIONS_INTERNAL_SIMULATION_H_

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "actions/internal/domain_data.h"
#include "actions/internal/flows.h"
#include "actions/internal/object_view.h"
#include "actions/internal/turns.h"
#include "goap/domain.h"
#include "goap/game_time.h"
#include "worldstate/internal/run.h"
#include "worldstate/internal/state_box.h"

namespace goap::internal::inline actions {

// All that decides how time passes for an agent, besides its facts.
struct Clockwork {
  // Without flows or timers.
  Clockwork() = default;
  // As at an agent's birth.
  explicit Clockwork(const Domain& domain) : flows(RatesOf(domain)), fired(domain.timer_count()) {}

  // The same by a clock that shows 0 now.
  void Restart();

  Time now = {};
  Flows flows;
  // By timer, when it last fired.
  std::vector<Time> fired;
};

// One agent's future if nothing comes between, by the rules and to the bits of the agent's own
// timeline. An outcome counts as its mean. Copying one into another allocates nothing.
class Simulation {
 public:
  // The domain must outlive it.
  Simulation(const Domain& domain, State facts, Clockwork clockwork, Foresight foresight);
  // For plans in which time has no part. Its clock stands still, whatever the durations are.
  Simulation(const Domain& domain, State facts);

  const Domain& domain() const { return *domain_; }
  Foresight foresight() const { return foresight_; }
  // Whether nothing changes but by actions.
  bool is_inert() const { return clock_.flows.all().empty() && clock_.fired.empty(); }
  // What it takes the action to be sure to do.
  const std::vector<Effect>& EffectsOf(ActionId id) const {
    return foresight_ == Foresight::kRates ? PlannedEffects(*domain_, id)
                                           : AppliedEffects(*domain_, id);
  }

  const State& facts() const { return facts_; }
  bool has_clock() const { return has_clock_; }
  Time now() const { return clock_.now; }
  const Clockwork& clockwork() const { return clock_; }
  // By timer that it foresees, when that last fired.
  std::span<const Time> fired() const { return clock_.fired; }
  // Of what outcomes have brought on average, the part that is too small for the fact so far.
  double remainder(FactId fact) const { return remainders_.empty() ? 0 : remainders_[Index(fact)]; }
  // About what a copy takes, and the same on every platform.
  size_t bytes() const {
    return 256 + 8 * Packing::Words(facts_).size() + 160 * clock_.flows.all().size() +
           8 * clock_.fired.size() + 8 * facts_.schema().fact_count();
  }

  // How many operations of expressions it has taken, since this was last asked.
  int64_t TakeOperations() { return std::exchange(operations_, 0); }
  // Whether a call has failed only because it took too many, as timers without a closed form can.
  bool gave_up() const { return gave_up_; }
  // For one wait or one action. It is never more than at first, which is some milliseconds.
  void set_most_operations(int64_t most) { most_operations_ = std::min(most, kMostOperations); }
  // Whether a timer has fired whose effects could not apply.
  bool has_skipped_firing() const { return has_skipped_firing_; }

  // For the actions that follow. See object_view.h.
  void BringIntoView(const Object& object) { actions::BringIntoView(*domain_, object, facts_); }

  bool CanStart(ActionId id) { return FirstFailing({PlannedNeeds(*domain_, id)}) == nullptr; }

  // Each returns false if it cannot be done, and the simulation is then of no further use.

  bool Wait(Time span);
  // For as short a time as it takes, up to the moment `last`.
  bool WaitUntil(std::span<const Expr> conditions, const State* old = nullptr,
                 Time last = kEndOfTime);
  // The same until the action's needs hold and its effects could apply.
  bool WaitFor(ActionId action, Time last = kEndOfTime);
  // Starts an action whose needs hold, and goes on to its end.
  bool PerformReady(ActionId id);

  // These pass over what only repeats, and return how far they got, which may be nowhere. All that
  // is watched keeps its value on the way.

  // Performs an action that has no outcomes up to `limit` times, if the simulation is inert: in
  // closed form, or in a tight loop. Each time changes all the `moving` facts.
  enum class Form : uint8_t { kClosed, kTight };
  int64_t JumpOverRun(ActionId id, int64_t limit, Form form, Watches watched,
                      std::span<const FactId> moving);
  // Lets time pass, at most up to `last`, while the same timers fire and the flows go on as they
  // do.
  Time JumpOverTimers(Time last, Watches conditions, int64_t most_operations);

 private:
  friend class Cycle;

  static constexpr int64_t kMostOperations = 1'000'000;

  // What is waited for.
  struct Aim {
    std::span<const Expr> conditions = {};
    const State* old = nullptr;
  };

  Scalar Compute(const Expr& expr, const State* old = nullptr);
  const Expr* FirstFailing(const Aim& aim);
  Outlook OutlookWith(const State* old);

  // Lets time pass up to `last`, or less if something changes on the way that may matter to
  // `failing`. Timers that are due at `last` are left to fire.
  void PassToward(Time last, const Expr* failing, const State* old);
  bool PassTo(Time end);
  bool HasWork(int64_t operations_before);
  void MoveTo(Time time);
  Time NextTimer();
  void FireTimers();
  std::optional<Time> DurationOf(const Action& action);

  bool Apply(std::span<const Effect> effects);
  void ApplyMean(const Outcome& outcome);

  const Domain* domain_;
  Foresight foresight_;
  bool has_clock_ = true;
  State facts_;
  Clockwork clock_;
  std::vector<double> remainders_;
  // Whether the flows may have to start anew.
  bool changed_ = true;
  bool gave_up_ = false;
  bool has_skipped_firing_ = false;
  int64_t operations_ = 0;
  int64_t most_operations_ = kMostOperations;
  // While a `Cycle` watches, it takes in every state that the facts pass through.
  StateBox* extent_ = nullptr;
};

}  // namespace goap::internal::inline actions

#endif  // GOAP_ACTIONS_INTERNAL_SIMULATION_H_
