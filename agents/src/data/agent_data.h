#ifndef GOAP_AGENTS_SRC_DATA_AGENT_DATA_H_
#define GOAP_AGENTS_SRC_DATA_AGENT_DATA_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <span>
#include <tuple>
#include <utility>
#include <variant>
#include <vector>

#include "agents/src/data/packed_plan.h"
#include "agents/src/data/runtime_data.h"
#include "agents/src/data/type_data.h"
#include "goap/agent.h"
#include "goap/behavior.h"
#include "goap/decaying.h"
#include "goap/goal_behaviors.h"

namespace goap::internal::inline agents {

// When a behavior or a faculty is next due.
struct Alarm {
  void Await(const Progress& progress, Time now) {
    each_frame = progress.each_frame;
    watch = progress.watch;
    wake = std::clamp(progress.wake, now, kNever);
  }
  void Sleep() { Await({}, Time::zero()); }

  Time wake = kNever;
  Time updated = {};
  bool each_frame = false;
  bool watch = false;
};

// A behavior's run as the agent drives it. A run of one word needs no allocation.
class Runner : public Alarm {
 public:
  Runner() = default;
  Runner(Runner&& other) noexcept { *this = std::move(other); }
  Runner& operator=(Runner&& other) noexcept {
    Alarm::operator=(other);
    lifecycle = other.lifecycle;
    std::swap(words_, other.words_);
    std::swap(storage_, other.storage_);
    return *this;
  }
  ~Runner() { Free(); }

  // Makes room for a run of `behavior`. Only between runs.
  void Reserve(const Behavior& behavior) {
    const size_t words = (behavior.run_size() + sizeof(uint64_t) - 1) / sizeof(uint64_t);
    if (words <= words_) return;
    Free();
    storage_.apart = new std::byte[words * sizeof(uint64_t)]();
    words_ = static_cast<uint32_t>(words);
  }
  RunState memory() { return RunState(words_ > 1 ? storage_.apart : storage_.within); }

  Lifecycle lifecycle;

 private:
  union Storage {
    alignas(RunState::kAlignment) std::byte within[sizeof(uint64_t)];
    std::byte* apart;
  };

  void Free() {
    if (words_ > 1) delete[] storage_.apart;
  }

  uint32_t words_ = 1;
  Storage storage_ = {};
};

// What a pursuit is doing. From `kMoving` on, a step is running.
enum class Phase : uint8_t {
  kBetween,     // It has to decide.
  kIdle,        // There is no goal to take up.
  kMoving,      // On the way to the step's target.
  kTimed,       // The step takes its duration.
  kPerforming,  // The step's behavior runs.
};

// `ChooseGoal` or `ReachGoal`.
class PursuitOwner : public Behavior {
 public:
  // Null unless it chooses among goals.
  virtual const ChooseGoalOptions* choice() const { return nullptr; }
};

// The outside changes of one fact that might have made another plan cheaper.
struct Windfall {
  FactId fact = FactId::kNone;
  // It takes `period` of them to call for a search, and `left` have yet to come.
  int64_t period = 1;
  int64_t left = 1;
  // The size of the largest.
  double largest = 0;

  friend bool operator==(const Windfall&, const Windfall&) = default;
};

// What has happened since the plan was made that its check between steps would not notice.
struct PlanReview {
  std::vector<Windfall> windfalls;
  // The facts between the last two steps, if there are windfalls.
  State basis;
  // What checks and back-offs added to the costs in the last search. Infinity left the action out.
  std::vector<ExtraCost> surcharges;
  // Whether there is to be a search before the next step.
  bool due = false;
};

// The latest step that has `expects`.
struct Wait {
  ActionId action = ActionId::kNone;
  // When it started.
  State facts;
  // Whether it has ended, and has yet to be judged.
  bool landed = false;
  // The time that steps of this action have taken since anything came.
  Time in_vain = {};
};

// What a challenger has displaced at this instant.
struct Displaced {
  GoalId goal = GoalId::kNone;
  State old;
  PackedPlan plan;
  bool running = false;
  Time duration = {};
  Time spent = {};
};

// What many pursuits never need.
struct PursuitExtras {
  PlanReview review;
  Wait wait;
  Displaced displaced;
};

// A goal, its plan and the running step. Each run of an owner holds one.
struct Pursuit {
  bool running() const { return phase >= Phase::kMoving; }
  ActionId action() const { return plan.front().action; }
  Time Remaining() const { return std::max(duration - spent, Time::zero()); }
  PursuitExtras& MakeExtras() {
    return extras ? *extras : *(extras = std::make_unique<PursuitExtras>());
  }

  // The idle behavior or the step's.
  const Behavior* behavior = nullptr;
  Runner runner;
  Target target;
  // The step has worked for `spent` before `began`, when the present stretch of work started.
  Time duration = {};
  Time spent = {};
  Time began = {};

  // Null while it is not in use.
  const PursuitOwner* owner = nullptr;
  const GoalInfo* goal = nullptr;
  // The facts when the goal was taken up. Made when a goal first reads them.
  std::unique_ptr<State> old;
  // The running step included.
  PackedPlan plan;

  Phase phase = Phase::kBetween;
  // Whether the plan was given up because a step failed.
  bool step_failed = false;
  // Whether a shared object has refused the running step, which has yet to fail.
  bool refused = false;
  // Whether the step's behavior has done away with its target, or may have had the game do so.
  bool consumes_target = false;
  // Whether the step is from a save of other content, and has yet to get its check and target.
  bool unchecked = false;
  // How often the check has changed the step's target on the way.
  uint8_t retargets = 0;

  // These four only spare evaluations whose result is known, and are not saved. The first two say
  // which goals may have come to challenge the current one.
  bool review_all = true;
  Digest changed = 0;
  // What has changed, other than as planned, since the plan was last known to hold.
  Digest disturbed = kAllFacts;
  // What the plan's effects and the goal's wants read and change.
  Digest plan_computes = kAllFacts;

  std::unique_ptr<PursuitExtras> extras;
  // Further pursuits, for behaviors that plan inside or beside a plan.
  std::unique_ptr<Pursuit> next;
};

struct FailingAction {
  bool IsSetAside(Time now) const { return std::max(until, held_until) > now; }

  ActionId action = ActionId::kNone;
  // If there is one, the action is set aside at this target alone.
  Target target = {};
  // It is left out of plans before this moment.
  Time until = {};
  // The seconds that the next failure will cost.
  Decaying penalty = {};
  // For how long a step that would lose its progress is spared the next try, and until when the
  // running one is.
  Time patience = {};
  Time held_until = {};
  // Whether it last failed as it started, which costs a timed step nothing.
  bool at_once = false;

  friend bool operator==(const FailingAction&, const FailingAction&) = default;
};

struct PlanlessGoal {
  const GoalInfo* goal = nullptr;
  // When the checks that failed are due again.
  Time retry = kNever;
  // Whether something has changed that makes another search worth while.
  bool stale = false;
};

struct Message {
  InputId channel = InputId::kNone;
  Datum payload = false;
};

struct CooldownEntry {
  uint64_t key = 0;
  Time end = {};
};

// What a team's keeper remembers of loops that take no time.
struct Loops {
  // The last was set aside for `wait`, which ends at `until`.
  Time wait = {};
  Time until = {};
  // That of an instant which is waiting for a crowd's next wave.
  std::unique_ptr<LoopWatch> watch;
};

// What many agents never need.
struct Extras {
  std::vector<std::unique_ptr<GoalInfo>> orders;
  uint32_t orders_given = 0;
  std::vector<FailingAction> failing;
  std::vector<PlanlessGoal> planless;
  std::vector<std::pair<ActionId, Check>> checks;
  // Those from `delivered` on have yet to arrive.
  std::vector<Message> mail;
  size_t delivered = 0;
  // They are kept here because they outlast the runs of their trees.
  std::vector<CooldownEntry> cooldowns;
  // What `Agent::plan` last gave.
  std::vector<Step> shown_plan;
  // The actions whose checks last left them out of a plan, for explanations.
  std::vector<ActionId> refusing;

  Time stalled_until = {};

  // The rest is for a team's keeper.
  Loops loops;
  // What the call that completes the time has to report.
  AdvanceStatus trouble = AdvanceStatus::kDone;
  // Of the time away that a change from outside has completed.
  std::unique_ptr<Summary> unreported;
};

struct GroupData;

struct AgentData {
  static AgentData& Of(const Agent& agent) { return *agent.data_; }

  AgentData(AgentType agent_type, RuntimeData& runtime_data, const AgentOptions& options,
            Time birth = {});

  const AgentTypeData& type() const { return AgentTypeData::Of(type_handle); }
  Extras& MakeExtras() { return extras ? *extras : *(extras = std::make_unique<Extras>()); }

  // A frame in the middle of a step reads only these, if it moves the agent,
  AgentType type_handle;
  Entity entity;
  Gait gait;
  // When it last came online. Whatever needs every frame is updated at that instant, so a save does
  // without it.
  Time online_since = {};
  bool paused = false;
  bool offline = false;
  // Whether a step may have changed sensed facts, which the game has yet to report.
  bool awaiting_senses = false;
  // Whether it takes part in this instant. A pause from a callback starts with the next.
  bool active : 1 = false;
  // Whether it has yet to decide again after a restore, in case the content has changed. It does
  // so in its next instant, and is not due for that alone.
  bool restored : 1 = false;
  // Whether its behaviors are in a loop, and rest until `Extras::stalled_until`.
  bool stalled : 1 = false;
  // Whether it has just been looked for in the world in vain, which has yet to be reported.
  bool lacks_body : 1 = false;
  uint8_t level : 4 = 0;
  // The channel of the message that this round of the instant delivers.
  InputId arriving = InputId::kNone;
  // Counts the times that it was woken, so that a decision can tell whether it was overtaken.
  uint32_t stirs = 0;
  uint32_t member = 0;
  AgentId id = AgentId::kNone;

  // and these two, with the first fields of the pursuit.
  Time now = {};
  RuntimeData* runtime;
  Pursuit pursuit;

  GroupData* group = nullptr;
  State facts;
  Blackboard blackboard;
  Random random;

  // Timers fire at whole periods after this, so they need no state of their own.
  Time timers_since = {};
  Time next_timer = kNever;
  // The earliest moment at which a back-off ends or a check is due again.
  Time next_retry = kNever;
  // Time away that is still to be caught up on.
  Time backlog = {};

  Runner root;
  // By action; null if the type does not count.
  std::unique_ptr<int64_t[]> completed;
  std::unique_ptr<Extras> extras;
  // Null if the type has none.
  std::unique_ptr<std::byte[]> faculties;
};

struct GroupData {
  GroupData(AgentType type, RuntimeData& runtime, Time birth = {});

  void SetCommons(AgentData data);
  // A new member, which is yet to be admitted from where it is going to live.
  AgentData MakeMember(const AgentOptions& options);
  void Admit(AgentData& agent);
  void Dismiss(const AgentData& agent);

  // Always paused. It has the shared facts, the group's clock and the shared timers.
  AgentData commons;
  // The owners of `members`, unless that is a crowd.
  std::vector<std::unique_ptr<Agent>> agents;
  std::vector<AgentData*> members;
  // How many have ever joined, which gives each its own random stream.
  uint64_t joined = 0;
};

// Has the backlog, and the clock by which shared timers fire.
inline AgentData& KeeperOf(AgentData& agent) {
  return agent.group != nullptr ? agent.group->commons : agent;
}

// The options' seed, or for 0 one that is the entity's own.
inline uint64_t SeedOf(const AgentOptions& options) {
  if (options.seed != 0 || options.entity == Entity::kNone) return options.seed;
  return Random(static_cast<uint64_t>(options.entity), 1).Next();
}

inline bool IsTarget(const Target& target) {
  return !std::holds_alternative<std::monostate>(target);
}

inline void CopyShared(const State& from, State& to) {
  const Schema& schema = from.schema();
  for (uint32_t i = 0; i < schema.fact_count(); ++i) {
    if (schema[FactId{i}].shared) std::ignore = to.Set(FactId{i}, from.Get(FactId{i}));
  }
}

// Calls `visit` for each of the agent's pursuits that is in use, outermost first.
template <typename Data, typename Visit>
void ForEachPursuit(Data& agent, Visit visit) {
  for (auto* pursuit = &agent.pursuit; pursuit != nullptr; pursuit = pursuit->next.get()) {
    if (pursuit->owner != nullptr) visit(*pursuit);
  }
}

inline Alarm& AlarmOf(const AgentData& agent, const FacultyInfo& info) {
  return *std::launder(reinterpret_cast<Alarm*>(agent.faculties.get() + info.offset));
}

// Calls `visit` for the alarms of the root, of each pursuit and of each faculty.
template <typename Data, typename Visit>
void ForEachAlarm(Data& agent, Visit visit) {
  visit(agent.root);
  ForEachPursuit(agent, [&](auto& pursuit) { visit(pursuit.runner); });
  if (!agent.faculties) return;
  for (const FacultyInfo& info : agent.type().faculties) visit(AlarmOf(agent, info));
}

// The domain's goals and then the agent's orders, of which some may be over.
inline size_t GoalCount(const AgentData& agent) {
  return agent.type().goals.size() + (agent.extras ? agent.extras->orders.size() : 0);
}
inline const GoalInfo& GoalAt(const AgentData& agent, size_t index) {
  const std::vector<GoalInfo>& goals = agent.type().goals;
  return index < goals.size() ? goals[index] : *agent.extras->orders[index - goals.size()];
}

// The entry whose `field` equals `key`, or null.
template <typename Entries, typename Key, typename Field>
auto* FindEntry(Entries& entries, const Key& key, Field field) {
  const auto found = std::ranges::find(entries, key, field);
  return found == entries.end() ? nullptr : &*found;
}

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_DATA_AGENT_DATA_H_
