#ifndef GOAP_AGENTS_SRC_DATA_TYPE_DATA_H_
#define GOAP_AGENTS_SRC_DATA_TYPE_DATA_H_

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "agents/src/data/moods.h"
#include "goap/agent_type.h"
#include "goap/event.h"

namespace goap::internal::inline agents {

// A set of facts folded into one word. Past 64 facts several share a bit, which only costs some
// needless evaluations.
using Digest = uint64_t;

inline constexpr Digest kAllFacts = ~Digest{0};

constexpr Digest DigestOf(FactId fact) { return Digest{1} << (Index(fact) % 64); }
constexpr Digest DigestOf(InputId input) { return Digest{1} << (63 - Index(input) % 64); }

// Effects, with and without those on facts that the game owns.
struct Landing {
  std::span<const Effect> effects(bool offline) const {
    return offline || !unsensed ? all : std::span<const Effect>(*unsensed);
  }

  std::span<const Effect> all = {};
  // Nothing if no effect is on a sensed fact.
  std::optional<std::vector<Effect>> unsensed = {};
};

struct ActionInfo {
  // Nothing if it is negative or has no value.
  std::optional<Time> Duration(const State& facts) const;
  // Whether its check, target and walk count in that mode.
  bool InWorld(bool offline) const { return !offline || !action->refills; }
  // Null if a step just takes its duration.
  const Behavior* Performer(bool offline) const {
    return !InWorld(offline) ? nullptr
                             : (offline ? binding.offline_behavior : binding.behavior).get();
  }
  // Whether more than its effects is the game's code in that mode, so that no step can be foretold.
  bool CallsGame(bool offline) const {
    return binding.outcome || Performer(offline) != nullptr ||
           (InWorld(offline) && (binding.check || binding.range));
  }
  // Whether it is left out offline for want of a duration.
  bool untimed() const { return action->offline && needs_duration && fixed_duration == Time(0); }
  bool Usable(bool offline) const { return !offline || (action->offline && !untimed()); }

  const Action* action = nullptr;
  Binding binding = {};
  Landing landing = {};
  // Its needs and `keep_while`, and that its cost is not negative unless that is known.
  std::vector<Expr> conditions = {};
  std::vector<Digest> condition_reads = {};
  // What its effects, and those that it expects, read and change.
  Digest computes = 0;
  // If it reads no fact.
  std::optional<Time> fixed_duration = {};
  Digest cost_reads = 0;
  Digest duration_reads = 0;
  // Whether its duration stands in offline for a behavior or a walk.
  bool needs_duration = false;
  // Whether it names a behavior that the type was not given.
  bool lacks_behavior = false;
  // For how long it may wait with nothing coming of what it expects.
  Time longest_wait = {};
  // Of all that a step reads when it starts.
  uint64_t fingerprint = 0;
};

struct TimerInfo {
  const Timer* timer = nullptr;
  Time period = {};
  Landing landing = {};
};

// A goal of the domain, or an order.
struct GoalInfo {
  GoalInfo(GoalId goal_id, Goal definition, PreparedGoal prepared_goal);

  GoalId id;
  Goal goal;
  PreparedGoal prepared;
  // With `old(x)` read as `x`, which is how they stand until the goal is taken up.
  std::vector<Expr> fresh_wants;
  std::vector<Expr> fresh_keep_while;
  std::vector<FactId> old_reads;
  Digest wants_reads = 0;
  Digest priority_reads = 0;
  std::optional<double> fixed_priority;
  // All that decides whether it challenges the current goal.
  Digest reads = 0;
  // Whether more than one action helps, so that plans can differ in more than their length.
  bool has_choice = false;
  // Set once an order has been met or canceled.
  bool over = false;
};

using EventMask = uint32_t;

constexpr EventMask MaskOf(EventKind kind) { return EventMask{1} << static_cast<int>(kind); }

struct FacultyInfo {
  FacultyPtr faculty;
  // Of its `Alarm` in the agent's memory for faculties. Its state follows.
  size_t offset = 0;
  EventMask events = 0;
};

struct AgentTypeData {
  static const AgentTypeData& Of(const AgentType& type) { return *type.data_; }

  const Domain& domain() const { return prepared.domain(); }
  const ActionInfo& action(ActionId id) const { return actions[Index(id)]; }

  PreparedDomain prepared;
  // Without `actions`, `registry`, `library`, `sensed` and `faculties`, which are resolved below.
  AgentTypeOptions options = {};
  std::vector<ActionInfo> actions = {};
  std::vector<GoalInfo> goals = {};
  std::vector<TimerInfo> timers = {};
  std::vector<FactId> sensed = {};
  std::vector<ActionId> untimed = {};
  // For the leaves of trees: a `ReachGoal` for each goal, and then a `ChooseGoal`.
  std::vector<BehaviorPtr> pursuers = {};
  std::vector<FacultyInfo> faculties = {};
  size_t faculty_bytes = 0;
  // The first faculty, if the domain has moods.
  const Moods* moods = nullptr;
  // The events that any faculty observes.
  EventMask observed = 0;
  // Whether any action has a check callback or is unavailable offline, or a faculty adds costs.
  bool restricts_actions = false;
  bool has_checks = false;
  // The facts that change by timers, by the game's senses or by other members.
  Digest restless = 0;
  // Of all that plans are made from.
  uint64_t fingerprint = 0;
};

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_DATA_TYPE_DATA_H_
