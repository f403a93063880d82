#ifndef GOAP_AGENT_H_
#define GOAP_AGENT_H_

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "goap/agent_type.h"
#include "goap/event.h"
#include "goap/game_time.h"
#include "goap/job_board.h"
#include "goap/plan.h"
#include "goap/record.h"
#include "goap/runtime.h"
#include "goap/save.h"
#include "goap/summary.h"

namespace goap {

// So many steps at one instant are never taken for a loop. Nor are more, if they would end.
inline constexpr int64_t kMaxStepsAtOnce = 100'000;

// A budget counts work in the units of `Budget::expansions`. These two stand for no limit, and for
// work in proportion to the time that a call is given: 4,000 units for each 16 ms, and no fewer.
inline constexpr int64_t kNoBudget = (std::numeric_limits<int64_t>::max)();
inline constexpr int64_t kPacedBudget = (std::numeric_limits<int64_t>::min)();

enum class AdvanceStatus : uint8_t {
  kDone,
  kUnfinished,   // The budget ran out. The rest of the time is kept for the next call.
  kLoop,         // The time has passed, but a loop that takes no time had to be set aside.
  kInvalidTime,  // The time is negative or passes `kEndOfTime`. Nothing changed.
  kPaused,       // The agent is paused. Nothing changed.
  kRefused,      // Called from a callback, or on a member of a group or crowd. Nothing changed.
  kNoBody,       // The time has passed, but an agent lacked the entity or world that it needed.
};

// For messages, such as "the agent is paused".
std::string_view Describe(AdvanceStatus status);

// What tapping one action again and again would do, as for a "buy max" button.
struct Quote {
  struct Price {
    FactId fact = FactId::kNone;
    BigNumber total = 0;
  };

  // What the taps take from the fact, in all.
  BigNumber Total(FactId fact) const;
  template <Type kType>
  BigNumber Total(FactHandle<kType> fact) const {
    return Total(fact.id());
  }

  // How many would succeed in a row.
  int64_t times = 0;
  // For each fact that an effect lowers.
  std::vector<Price> prices = {};
};

// For a number of taps: as many as can be afforded.
inline constexpr int64_t kAllAffordable = (std::numeric_limits<int64_t>::max)();

struct AgentOptions {
  // The agent's body in the game's world.
  Entity entity = Entity::kNone;
  // For its random stream. With 0, that follows from its entity, or else from its handle in a
  // crowd. Members of a group get different streams from one seed.
  uint64_t seed = 0;
};

namespace internal::inline agents {
struct AgentData;
struct Cell;
struct AgentDeleter {
  void operator()(AgentData* agent) const;
};
}  // namespace internal::inline agents

// Picks a goal, plans for it and carries the plan out, in game time that the host supplies. It goes
// from event to event, so one long advance gives exactly what any split of it does, as far as the
// game's callbacks do not depend on frames.
//
// Changes that the game makes take effect at the agent's present instant: the next advance reacts
// to them before any time passes, even time that is `owed`. If a catch-up is unfinished, a change
// first completes it, and the next `CatchUp` reports that time. A callback may read its agent, set
// facts, variables and checks, send messages, give and cancel orders, wake it and pause it; other
// calls from a callback are refused.
class Agent {
 public:
  Agent(AgentType type, Runtime& runtime, const AgentOptions& options = {});
  Agent(Agent&&) noexcept;
  Agent& operator=(Agent&&) noexcept;
  // Calls nothing of the game's. Call `Stop` first if running behaviors have to clean up.
  ~Agent();

  // Time

  // Plays one frame, of any length. What falls due exactly at its end is included. An unfinished
  // catch-up is completed first.
  //
  // A search that needs more than the budget goes on in later calls. The clock waits meanwhile, and
  // the call returns `kUnfinished`. `kPacedBudget` limits only searches, and a number all work, as
  // in `CatchUp`.
  AdvanceStatus Advance(Time elapsed, int64_t budget = kPacedBudget);

  // Passes time offline, and adds what happened to `summary`. Sensors and the game's behaviors
  // rest: a step has its check and its walk, takes its duration, and applies its effects, to sensed
  // facts too. Time past the domain's `AwayRules::limit` is dropped.
  //
  // A call always gets on, and may take half as much again as `budget` to finish an instant. After
  // `kUnfinished`, call again with no further time. Time that is `owed` passes offline too.
  AdvanceStatus CatchUp(Time away, Summary& summary, int64_t budget = kNoBudget);

  // Since its birth, across saves.
  Time time() const;
  // The time that `Advance` has been given and has yet to play. 0 in a crowd, which keeps that
  // itself, unless the agent was edited while it waited.
  Time owed() const;
  // Whether the last call ran out of budget in the middle of this agent's instant, as in a search.
  bool deciding() const;

  // A paused agent's clock stands still, so it loses no progress.
  void Pause();
  void Resume();
  bool paused() const;

  // Facts

  const State& facts() const;
  template <Type kType>
  auto Get(FactHandle<kType> fact) const {
    return facts().Get(fact);
  }
  // Nothing while it has no value. It reads the agent's own variables.
  template <typename T>
  std::optional<T> Get(const Derived<T>& derived) const {
    return derived.Unwrap(Evaluate(derived.expr()));
  }
  // As `State::Get`.
  std::optional<Value> Get(DerivedId derived) const;
  // The value of a checked expression over the agent's facts and variables.
  std::optional<Value> Evaluate(const Expr& expr) const;
  // How long until the checked condition holds, if only rates and timers change the facts
  // meanwhile. Nothing if it never does. Timers whose effects have no closed form are followed for
  // some hundred thousand firings, and past those it is nothing too.
  std::optional<Time> TimeUntil(const Expr& condition) const;
  // As `State::Set`. A shared fact changes for the whole group.
  [[nodiscard]] bool Set(FactId fact, const Value& value);
  // Returns false and changes nothing if the sum does not fit. A gain stops at the fact's cap.
  [[nodiscard]] bool Add(FactId fact, const Value& amount);
  template <Type kType>
  [[nodiscard]] bool Set(FactHandle<kType> fact, const Value& value) {
    return Set(fact.id(), value);
  }
  [[nodiscard]] bool Add(Whole fact, int64_t amount) { return Add(fact.id(), amount); }
  [[nodiscard]] bool Add(Whole fact, std::floating_point auto amount) {
    return Add(fact.id(), double{amount});
  }
  [[nodiscard]] bool Add(Real fact, double amount) { return Add(fact.id(), amount); }
  [[nodiscard]] bool Add(Big fact, BigNumber amount) { return Add(fact.id(), amount); }

  // Variables and channels, as a `Context` has them. Shared ones are the whole group's.

  const Blackboard& blackboard() const;
  template <typename T>
  View<T> Get(Variable<T> variable) const {
    return blackboard().Get(variable);
  }
  [[nodiscard]] bool Set(InputId variable, const Datum& value);
  [[nodiscard]] bool Set(std::string_view variable, const Datum& value);
  template <typename T>
  [[nodiscard]] bool Set(Variable<T> variable, std::type_identity_t<T> value) {
    return Set(variable.id(), Datum(std::move(value)));
  }
  // Messages arrive one by one in the order of sending, at the start of the next advance.
  [[nodiscard]] bool Send(InputId channel, const Datum& payload = true);
  [[nodiscard]] bool Send(std::string_view channel, const Datum& payload = true);
  template <typename T>
  [[nodiscard]] bool Send(Channel<T> channel, std::type_identity_t<T> payload) {
    return Send(channel.id(), Datum(std::move(payload)));
  }
  [[nodiscard]] bool Send(Channel<> channel) { return Send(channel, true); }

  // Faculties, as a `Context` has them. One that is edited is updated in the next advance.

  template <typename T>
  const T* Read(const FacultyWith<T>& faculty) const {
    return reinterpret_cast<const T*>(ReadBytes(faculty));
  }
  template <typename T>
  T* Edit(const FacultyWith<T>& faculty) {
    return reinterpret_cast<T*>(EditBytes(faculty));
  }
  const std::byte* ReadBytes(const Faculty& faculty) const;
  std::byte* EditBytes(const Faculty& faculty);

  // How strong the mood is, from 0 to 1. The strongest is also the fact "mood".
  double mood_level(MoodId mood) const;

  // The game's say

  // Applies the action's effects or outcome at once, beside whatever the agent is doing. Returns
  // false and changes nothing if its needs do not hold or its effects cannot apply. An outcome that
  // is done at a target gets one from the action's check, which must pass.
  [[nodiscard]] bool Tap(ActionId action);
  // Whether it would, as for a button. No callback is asked, so one may still refuse.
  bool CanTap(ActionId action) const;
  // Taps until one fails, at most that often, and returns how many did not. The result is that of
  // single taps, but a run of equal ones is quick, with few events. Of others, one call makes no
  // more than a million.
  int64_t Tap(ActionId action, int64_t times);
  // What that would do. It asks no callback and draws no outcome.
  Quote QuoteTaps(ActionId action, int64_t times = kAllAffordable) const;
  // How long until `CanTap`, as `TimeUntil`.
  std::optional<Time> TimeUntil(ActionId action) const;

  // Gives the agent a goal that competes with the domain's by its priority. It stands until it is
  // met or canceled. Fails if it does not fit the domain.
  absl::StatusOr<GoalId> Order(Goal goal);
  // Returns false if the order no longer stands.
  [[nodiscard]] bool CancelOrder(GoalId order);
  std::vector<GoalId> orders() const;
  // Null unless the order stands. Valid until the agent next changes.
  const Goal* FindOrder(GoalId order) const;
  // Its share of a job, if it has one. That is among its orders, and `CancelOrder` returns it.
  std::optional<Share> share() const;

  // Gives the result of an action's check, for a game that has no callback for it. It holds until
  // it is set again. Returns false if there is no such action or it has a callback.
  [[nodiscard]] bool SetCheck(ActionId action, const Check& check);

  // Says that the world has changed: goals without a plan are tried again, even those that back
  // off, and so is a behavior that was set aside as a loop.
  void Wake();

  // Stops what is running and drops the goal. The next advance decides afresh. Returns false if it
  // is called from a callback.
  [[nodiscard]] bool Stop();

  // Prestige: stops the agent, forgets its back-offs, restarts its timers and gives every fact its
  // start value but for those in `keep`. Variables, messages, cooldowns, faculties and gait start
  // over too. Its clock, counts, orders, milestones and random stream go on. A member leaves its
  // group's shared facts and timers alone.
  [[nodiscard]] bool Reset(std::span<const FactId> keep = {});
  [[nodiscard]] bool Reset(std::initializer_list<FactId> keep) { return Reset(std::span(keep)); }

  // What it is doing

  const Domain& domain() const;
  Entity entity() const;
  // `GoalId::kNone`, a goal of the domain, or an order.
  GoalId goal() const;
  // Whether the goal has `once` and has been met.
  bool reached(GoalId goal) const;
  // The action of the running step, or `ActionId::kNone`, as during a wait.
  ActionId action() const;
  // What is left of the plan, the running step included. Valid until the agent next changes.
  std::span<const Step> plan() const;
  // How long the running step or wait has been at work, and the duration that it is to take.
  Time step_elapsed() const;
  Time step_duration() const;
  // The one over the other, from 0 to 1, for a progress bar. 0 without a step or a duration.
  double step_progress() const;
  // The steps of that action that have succeeded since the agent's birth. Taps are not steps.
  int64_t completed(ActionId action) const;

  // Saves

  // All of the agent's state, by name. Called from a callback, it gives `Record::Refused`.
  Record Save() const;
  // Continues from a save, without starting or stopping any behavior, and lists what no longer fits
  // the content. A damaged or newer save is refused, and the agent stays as it was. The agent keeps
  // its entity. The members of a group are restored through the group.
  absl::StatusOr<RestoreNotes> Restore(const Record& save);

 private:
  friend class Group;
  friend struct internal::Cell;
  friend struct internal::AgentData;
  explicit Agent(internal::AgentData& in_crowd);
  explicit Agent(std::unique_ptr<internal::AgentData> data);

  std::unique_ptr<internal::AgentData, internal::AgentDeleter> data_;
};

}  // namespace goap

#endif  // GOAP_AGENT_H_
