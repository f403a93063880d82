#ifndef GOAP_AGENTS_SRC_DATA_TYPE_DATA_H_
#define GOAP_AGENTS_SRC_DATA_TYPE_DATA_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "actions/internal/domain_data.h"
#include "agents/internal/object_world.h"
#include "agents/src/data/moods.h"
#include "agents/src/data/packed_plan.h"
#include "agents/src/data/tally_uses.h"
#include "goap/agent_type.h"
#include "goap/event.h"
#include "goap/job_board.h"

namespace goap::internal::inline agents {

// A set of facts and variables, hashed into one word. Past 64 of them several share a bit, which
// only costs some needless evaluations.
using FactMask = uint64_t;

inline constexpr FactMask kAllFacts = ~FactMask{0};

constexpr FactMask BitOf(FactId fact) { return FactMask{1} << (Index(fact) % 64); }
constexpr FactMask BitOf(InputId input) { return FactMask{1} << (63 - Index(input) % 64); }

// The facts and variables that the expressions read, through `old` too.
FactMask Reads(std::span<const Expr> exprs);
inline FactMask Reads(const Expr& expr) { return Reads({&expr, 1}); }

// Effects as they apply in each mode. Online, those on facts that the game senses are left out.
struct ModeEffects {
  std::span<const Effect> For(bool offline) const {
    return offline || !unsensed ? all : std::span<const Effect>(*unsensed);
  }

  std::span<const Effect> all = {};
  // Nothing if no effect is on a sensed fact.
  std::optional<std::vector<Effect>> unsensed = {};
};

struct OutcomeInfo {
  const Expr* chance = nullptr;
  // Set if that reads no fact.
  std::optional<double> fixed_chance = {};
  ModeEffects effects = {};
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
  bool has_object() const { return action->at != KindId::kNone; }
  // Whether more than its effects is the game's code in that mode, so that no step can be foretold.
  bool CallsGame(bool offline) const {
    return binding.outcome || Performer(offline) != nullptr ||
           (InWorld(offline) && (binding.check || binding.range));
  }
  // Whether a step draws the declared outcomes.
  bool draws() const { return !action->outcomes.empty() && !binding.outcome; }
  // Whether it is left out offline for want of a duration.
  bool untimed() const { return action->offline && needs_duration && fixed_duration == Time(0); }
  bool Usable(bool offline) const { return !offline || (action->offline && !untimed()); }

  const Action* action = nullptr;
  Binding binding = {};
  ModeEffects effects = {};
  std::vector<OutcomeInfo> outcomes = {};
  // Its needs and `keep_while`, and that its cost is not negative unless that is known.
  std::vector<Expr> conditions = {};
  std::vector<FactMask> condition_reads = {};
  // What its effects, and those that it expects, read and change.
  FactMask computes = 0;
  // The duration, if it reads no fact.
  std::optional<Time> fixed_duration = {};
  FactMask cost_reads = 0;
  FactMask duration_reads = 0;
  // Whether its duration stands in offline for a behavior or a walk.
  bool needs_duration = false;
  // As `ChangesObject`.
  bool changes_object = false;
  // Whether it names a behavior that the type was not given.
  bool lacks_behavior = false;
  // For how long it may wait with nothing coming of what it expects.
  Time longest_wait = {};
  // As `StepFingerprint`.
  uint64_t fingerprint = 0;
};

struct TimerInfo {
  const Timer* timer = nullptr;
  const Period* period = nullptr;
  ModeEffects effects = {};
};

// What makes an order a share of a job. It is over as soon as the agent does not pursue it.
struct ShareInfo {
  Share share = {};
  // The plan that has won it, until the agent takes it up. It gets no other.
  PackedPlan plan = {};
};

// A goal of the domain, or an order.
struct GoalInfo {
  GoalInfo(GoalId goal_id, Goal definition, PreparedGoal prepared_goal);

  // Whether it is over as soon as it is met, however low its priority.
  bool ends_when_met() const { return IsOrder(id) || goal.once; }

  GoalId id;
  Goal goal;
  PreparedGoal prepared;
  // With `old(x)` read as `x`, which is how they stand until the goal is taken up.
  std::vector<Expr> fresh_wants;
  std::vector<Expr> fresh_keep_while;
  std::vector<FactId> old_reads;
  std::vector<RebasedFact> rebased;  // See `FindRebasedFacts`.
  FactMask wants_reads = 0;
  FactMask priority_reads = 0;
  std::optional<double> fixed_priority;
  // All that decides whether it should replace the current goal.
  FactMask reads = 0;
  // Whether more than one action helps, so that plans can differ in more than their length.
  bool has_choice = false;
  // As `IsSimulated`.
  bool simulated = false;
  // Whether its search may find another plan from the same facts at a later time.
  bool depends_on_moment = false;
  // Whether one of the actions that can help is done `at` an object.
  bool has_objects = false;
  std::optional<ShareInfo> share;
  // Set once an order has been met or canceled.
  bool over = false;
};

using EventMask = uint32_t;

constexpr EventMask MaskOf(EventKind kind) { return EventMask{1} << static_cast<int>(kind); }

struct FacultyInfo {
  FacultyPtr faculty;
  // Where its `Alarm` is in `AgentData::faculties`. Its state follows.
  size_t offset = 0;
  EventMask events = 0;
};

// How the facts that flow and the periods that change bear on an agent.
struct Dynamics {
  // The conditions on flowing facts that are the same for every agent and goal.
  std::vector<Expr> conditions;
  // By fact, whether one of those, a goal or a period reads it along with a flowing fact.
  std::vector<bool> beside_flow;
  // By fact, whether a period reads it.
  std::vector<bool> in_period;
  std::vector<uint32_t> variable_timers;
  FactMask flowing = 0;
  // Whether a priority reads a flowing fact.
  bool priorities_flow = false;
  // Whether a flowing fact decides what a step or a timer does to another, or how long it takes.
  bool flows_feed_steps = false;
  // Of the rates and the conditions. Courses and turns of a save hold only if it is the same.
  uint64_t fingerprint = 0;
};

struct AgentTypeData {
  static const AgentTypeData& Of(const AgentType& type) { return *type.data_; }

  const Domain& domain() const { return prepared.domain(); }
  const Rates& rates() const { return RatesOf(domain()); }
  const ActionInfo& action(ActionId id) const { return actions[Index(id)]; }
  // Whether what its agents do depends on what others have done to objects, and when.
  bool shares_objects() const { return objects && domain().kind_count() > 0; }
  bool needs_lockstep() const {
    return shares_objects() || std::ranges::any_of(faculties, [](const FacultyInfo& info) {
             return info.faculty->options().lockstep;
           });
  }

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
  // Null without `AddTargets`.
  std::shared_ptr<const ObjectWorld> objects = nullptr;
  // The events that any faculty observes.
  EventMask observed = 0;
  // Whether any action has a check callback or is unavailable offline, or a faculty adds costs.
  bool restricts_actions = false;
  bool has_checks = false;
  // The facts that change by timers, by the game's senses or by other members.
  FactMask volatile_facts = 0;
  // Null if no fact flows and every period is fixed.
  std::shared_ptr<const Dynamics> dynamics = nullptr;
  // By fact, whether nothing that the domain's goals do depends on it, as on a score.
  std::vector<bool> unread = {};
  // The domain's, unless they are skipped.
  const AwayRules* away = nullptr;
  // As `PlanningFingerprint`.
  uint64_t fingerprint = 0;
};

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_DATA_TYPE_DATA_H_
