#ifndef GOAP_DOMAIN_H_
#define GOAP_DOMAIN_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "goap/effect.h"
#include "goap/expr.h"
#include "goap/facts.h"
#include "goap/job.h"
#include "goap/mood.h"
#include "goap/schema.h"
#include "goap/state.h"

namespace goap {

inline constexpr size_t kMaxActions = 65535;

// `kWait` and `kLoop` stand in the steps of a plan that are no actions.
enum class ActionId : uint32_t { kLoop = ~2U, kWait = ~1U, kNone = ~0U };
enum class GoalId : uint32_t { kNone = ~0U };
enum class TimerId : uint32_t {};

// An agent's orders are goals numbered from here on. No number is used twice.
inline constexpr GoalId kFirstOrder{1U << 31};

constexpr bool IsOrder(GoalId goal) { return goal >= kFirstOrder && goal != GoalId::kNone; }

// A part of an action's result that is left to chance.
struct Outcome {
  // 0 or less is never, and 1 or more is always.
  Expr chance = 1;
  // They may draw with `RandomBetween`. If they cannot apply, this outcome alone is skipped.
  std::vector<Effect> effects = {};
};

// Prestige: every fact returns to its start, but for those that are kept or have an effect.
struct Reset {
  std::vector<FactId> keep = {};
};

struct Action {
  // Where it is negative or has no value, the action does not apply.
  Expr cost = 1;
  // Seconds of game time.
  Expr duration = 0;
  std::vector<Expr> needs = {};
  std::vector<Effect> effects = {};
  // Effects that the planner assumes and the agent never applies, such as a timer's income.
  std::vector<Effect> expects = {};
  // Whether a step, once at its target, runs to its end even if a more urgent goal comes up.
  bool committed = false;
  // Whether an agent may use it while catching up on time away.
  bool offline = true;
  // The name of the registered behavior that performs it, if any.
  std::string behavior = {};
  std::string note = {};
  // Needs that must go on holding: the step stops as soon as one fails, even if it is committed.
  std::vector<Expr> keep_while = {};
  // Whether the world would have had more for it to act on while the player was away, such as new
  // enemies. Offline it then has no check, target or walk, and just takes its duration.
  bool refills = false;
  // Drawn one by one after the effects, from the agent's stream. The planner counts on their means.
  std::vector<Outcome> outcomes = {};
  std::optional<Reset> reset = {};
  // It is done at one object of this kind, which the planner chooses, and whose facts it may read
  // and change. The walk there adds to its cost.
  KindId at = KindId::kNone;
  // That object then is of this kind, with its facts at their starts; or it is gone.
  KindId becomes = KindId::kNone;
  bool removes = false;
  // The object is the one at which this earlier action was last done.
  ActionId same_as = ActionId::kNone;
};

struct ObjectKind {
  // Those that each object of the kind has. Their names begin with the kind's and a dot.
  std::vector<FactId> facts = {};
  // How many objects of the kind a state has in view, which is 1 while a step is at one. Actions
  // need it and change it, so that one which makes a log is known to help one which needs a log.
  FactId count = FactId::kNone;
};

// What a goal's plans are cheapest in.
enum class Minimize : uint8_t {
  kCost,  // The costs of actions, and the seconds of waits. Timers are not foreseen.
  kTime,  // Seconds. Durations and timers are foreseen, and `cost` and `expects` are ignored.
};

struct Goal {
  // Must hold for the goal to be taken up.
  std::vector<Expr> when = {};
  // The goal is dropped as soon as one of these fails.
  std::vector<Expr> keep_while = {};
  std::vector<Expr> wants = {};
  // Higher is more urgent.
  Expr priority = 0;
  std::string note = {};
  // Whether it is a milestone, which an agent never takes up again once it has been met.
  bool once = false;
  Minimize minimize = Minimize::kCost;
  // In place of `wants`: a number to raise as fast as can be in the long run. Such a goal is never
  // met. In a domain it minimizes time, and wants more than there was.
  std::optional<Expr> maximize = {};
};

struct Timer {
  // Seconds of game time from one firing to the next, by the facts as they are now. While that is
  // not positive, the timer rests.
  Expr every = 1;
  std::vector<Expr> when = {};
  std::vector<Effect> effects = {};
  // Whether it fires once for a group of agents, instead of once for each.
  bool shared = false;
  std::string note = {};
};

// The game's rules for time away.
struct AwayRules {
  // A flag that is true from the start of a catch-up until the agent is next advanced.
  Flag flag = {};
  // The most seconds of one absence that count, read when it begins.
  std::optional<Expr> limit = {};
};

namespace internal::inline actions {
struct DomainData;
}  // namespace internal::inline actions

// Facts, actions, goals, timers and moods, checked by `DomainBuilder`. A domain is immutable and
// safe to share between threads, and a copy is a cheap reference to the same one.
class Domain {
 public:
  const Schema& schema() const;
  const State& start() const;

  size_t action_count() const;
  size_t goal_count() const;
  size_t timer_count() const;
  size_t mood_count() const;
  size_t kind_count() const;
  size_t job_count() const;

  const Action& action(ActionId id) const;
  const Goal& goal(GoalId id) const;
  const Timer& timer(TimerId id) const;
  const Mood& mood(MoodId id) const;
  const ObjectKind& kind(KindId id) const;
  const Job& job(JobId id) const;
  const AwayRules& away() const;
  // What a unit of the way to an object adds to a plan's cost.
  double travel_cost() const;

  // Each is empty for what the domain does not have, such as `kNone` or an agent's order.
  std::string_view name(Option option) const;
  const std::string& name(FactId id) const;
  const std::string& name(InputId id) const;
  const std::string& name(DerivedId id) const;
  const std::string& name(ActionId id) const;
  const std::string& name(GoalId id) const;
  const std::string& name(TimerId id) const;
  const std::string& name(MoodId id) const;
  const std::string& name(KindId id) const;
  const std::string& name(JobId id) const;

  std::optional<FactId> FindFact(std::string_view name) const;
  std::optional<ActionId> FindAction(std::string_view name) const;
  std::optional<GoalId> FindGoal(std::string_view name) const;
  std::optional<TimerId> FindTimer(std::string_view name) const;
  std::optional<MoodId> FindMood(std::string_view name) const;
  std::optional<KindId> FindKind(std::string_view name) const;
  std::optional<JobId> FindJob(std::string_view name) const;

  // `Find<Whole>("gold")` is the typed handle, if there is a fact of that name and type.
  template <typename Handle>
  std::optional<Handle> Find(std::string_view name) const {
    const std::optional<FactId> id = FindFact(name);
    if (!id || schema()[*id].type() != Handle::kFactType) return std::nullopt;
    return Handle(*id);
  }

  // `FindDerived<double>("price")` is the same for a derived value that can be had as that type.
  template <typename T>
  std::optional<Derived<T>> FindDerived(std::string_view name) const {
    const std::optional<DerivedId> id = schema().FindDerived(name);
    std::optional<Expr> expr = id ? DerivedAs(*id, Derived<T>::kDerivedType) : std::nullopt;
    return expr ? std::optional(Derived<T>(*id, std::move(*expr))) : std::nullopt;
  }

  // Checks a goal made at run time as the builder checks the domain's own.
  absl::Status Check(const Goal& goal) const;

  // Applies an action once as the planner sees it, and returns its cost. No time passes, and no
  // outcome is drawn. Returns nothing and changes nothing if the action does not apply.
  std::optional<double> Apply(ActionId id, State& state) const;

 private:
  friend class DomainBuilder;
  friend struct internal::DomainData;
  explicit Domain(std::shared_ptr<const internal::DomainData> data);

  std::optional<Expr> DerivedAs(DerivedId id, Type type) const;

  std::shared_ptr<const internal::DomainData> data_;
};

}  // namespace goap

#endif  // GOAP_DOMAIN_H_
