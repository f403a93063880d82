#ifndef GOAP_AGENTS_SRC_DATA_AGENT_DATA_H_
#define GOAP_AGENTS_SRC_DATA_AGENT_DATA_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <optional>
#include <utility>
#include <vector>

#include "actions/internal/flows.h"
#include "agents/src/data/pursuit_data.h"
#include "agents/src/data/route_state.h"
#include "agents/src/data/runtime_data.h"
#include "agents/src/data/shared_log.h"
#include "goap/agent.h"
#include "goap/behavior.h"
#include "goap/decaying.h"
#include "goap/goal_behaviors.h"

namespace goap::internal::inline agents {

// An action, or one target of an action, that has failed lately.
struct BackOffEntry {
  bool IsSetAside(Time now) const { return std::max(until, held_until) > now; }

  ActionId action = ActionId::kNone;
  // If there is one, the action is set aside at this target alone.
  Target target = {};
  // It is left out of plans before this moment.
  Time until = {};
  // The seconds that the next failure will cost.
  Decaying penalty = {};
  // A retry that fails again would interrupt the running step for nothing. So retries are held back
  // for at least `patience` of each step that would lose its progress: for the running step, until
  // `held_until`.
  Time patience = {};
  Time held_until = {};
  // Whether it last failed as it started, which costs a timed step nothing.
  bool at_once = false;

  friend bool operator==(const BackOffEntry&, const BackOffEntry&) = default;
};

// A goal for which the last search found no plan.
struct PlanlessGoal {
  // Whether the search only ran out of budget.
  bool gave_up() const { return wait > Time::zero(); }
  // Whether a change of the fact makes another search worth while.
  bool DependsOn(FactId fact) const {
    return std::ranges::binary_search(goal->old_reads, fact) ||
           ((proof & BitOf(fact)) != 0 && std::ranges::binary_search(goal->prepared.facts(), fact));
  }

  const GoalInfo* goal = nullptr;
  // When the checks that failed are due again.
  Time retry = kNever;
  // Whether something has changed that makes another search worth while.
  bool stale = false;
  // As `FactsInProof`. It is not saved, since a restore has the proof made again.
  FactMask proof = kAllFacts;
  // If it gave up: there is no search for `wait`, which ends at `until`.
  Time wait = {};
  Time until = {};

  friend bool operator==(const PlanlessGoal&, const PlanlessGoal&) = default;
};

struct Message {
  InputId channel = InputId::kNone;
  Datum payload = false;
};

struct CooldownEntry {
  uint64_t key = 0;
  Time end = {};
};

// What a team remembers of loops that take no time.
struct Loops {
  // The last was set aside for `wait`, which ends at `until`.
  Time wait = {};
  Time until = {};
  // The watch of an instant that is unfinished.
  std::unique_ptr<LoopWatch> watch;
};

// An agent's flows, and its timers whose periods change.
struct Drive {
  explicit Drive(const Domain& domain) : flows(RatesOf(domain)), fired(domain.timer_count()) {}

  // A member has copies of its group's shared flows, by its own clock.
  Flows flows;
  // By timer, when it last fired. It is kept only for those whose periods change.
  std::vector<Time> fired;
  // When a condition on a flowing fact next turns true or false.
  Time next_turn = kNever;
  // The same, or sooner when a course runs out or such a timer fires.
  Time next_event = kNever;
  // What must be worked out again before time passes. Each includes those before it.
  enum Stale : uint8_t { kNothing, kCourses, kTurns } stale = kTurns;
  // How often the turns have been worked out.
  uint32_t searches = 0;
  // By how much a goal's priority must exceed the current one's.
  double margin = 0;
};

// A search that took long while the agent was away. In a routine, the next is the same one again.
struct RecentSearch {
  GoalId goal = GoalId::kNone;
  State start;
  State old;
  // Its status is `kSearching` until there is a plan worth keeping.
  Plan plan;
};

// The parts that many agents never need, allocated on first use.
struct Extras {
  std::unique_ptr<RecentSearch> recent_search;
  std::vector<std::unique_ptr<GoalInfo>> orders;
  uint32_t orders_given = 0;
  std::vector<BackOffEntry> back_offs;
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
  // If the type has many timers: when each next fires, as a heap. It is made again when empty.
  std::vector<std::pair<Time, uint32_t>> timer_queue;

  // Null unless the type has `Dynamics`.
  std::unique_ptr<Drive> drive;
  // Null until it has needed it.
  std::unique_ptr<RouteState> route;
  // The goals with `once` that have been met, in order.
  std::vector<GoalId> reached;
  // The rest is only used in a team's clock owner.
  // If the domain has rules for time away: what is left of the limit, from a catch-up until the
  // next advance.
  std::optional<Time> away_left;
  Loops loops;
  SearchPool::Handle search;
  // Time that `Advance` was given and has yet to play. A crowd keeps most of that in its roster.
  Time owed = {};
  // `kLoop` or `kNoBody`, if the advance or catch-up is to report that when it is done.
  AdvanceStatus trouble = AdvanceStatus::kDone;
  // The summary of time away that had to be completed for a change from outside. The next catch-up
  // reports it.
  std::unique_ptr<Summary> unreported;
};

// The parts of a round at which an instant can be left unfinished, in their order.
enum class Stage : uint8_t { kNone, kSteps, kDecision };

struct GroupData;

struct AgentData {
  static AgentData& Of(const Agent& agent) { return *agent.data_; }

  AgentData(AgentType agent_type, RuntimeData& runtime_data, const AgentOptions& options,
            Time birth = {});

  const AgentTypeData& type() const { return AgentTypeData::Of(type_handle); }
  Extras& MakeExtras() { return extras ? *extras : *(extras = std::make_unique<Extras>()); }

  // The order of the fields is for the cache. A crowd's frame in the middle of a step reads the
  // first line only if it moves the agent.
  AgentType type_handle;
  Entity entity;
  Gait gait;
  // When it last came online. Whatever needs every frame is updated at that instant, so a save does
  // without it.
  Time online_since = {};
  bool paused = false;
  bool offline = false;
  // Whether a step may have changed sensed facts, which the game has yet to report.
  bool awaiting_senses : 1 = false;
  // Whether a catch-up is unfinished. Its last instant may be, when no `backlog` is left.
  bool catching_up : 1 = false;
  // If its team's instant is unfinished and goes on with this member: where.
  Stage resumes_at : 2 = Stage::kNone;
  uint8_t : 0;
  // Whether it takes part in this instant. A pause from a callback starts with the next.
  bool active : 1 = false;
  // Whether it has yet to decide again after a restore, in case the content has changed. It does
  // so in its next instant, and is not due for that alone.
  bool restored : 1 = false;
  // Whether its behaviors are in a loop, and rest until `Extras::stalled_until`.
  bool stalled : 1 = false;
  // Whether the world has just failed to locate its entity, which has yet to be reported.
  bool lacks_body : 1 = false;
  uint8_t level : 4 = 0;
  // The channel of the message that this round of the instant delivers.
  InputId arriving = InputId::kNone;
  // How often `MarkChanged` was called. A decision compares it before and after, to learn whether a
  // callback has changed anything meanwhile.
  uint32_t change_count = 0;
  uint32_t member = 0;
  AgentId id = AgentId::kNone;

  // The second and third lines, which every such frame reads: these two, and `pursuit.step`.
  Time now = {};
  RuntimeData* runtime;
  Pursuit pursuit;

  GroupData* group = nullptr;
  State facts;
  Blackboard blackboard;
  Random random;

  // Timers with fixed periods fire at whole ones after this, so they need no state of their own.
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

  void SetSharedData(AgentData data);
  // Data for a new member. Move it to where it is going to live, and then call `AddMember`.
  AgentData MakeMember(const AgentOptions& options);
  void AddMember(AgentData& agent);
  void RemoveMember(const AgentData& agent);
  // Makes data that has replaced a member's, or the shared data, part of the group again.
  void Attach(AgentData& agent);

  // A stand-in agent, always paused, that holds the shared facts, the group's clock and the shared
  // timers.
  AgentData shared_data;
  // The owners of `members`, unless that is a crowd.
  std::vector<std::unique_ptr<Agent>> agents;
  std::vector<AgentData*> members;
  // How many have ever joined, which gives each its own random stream.
  uint64_t joined = 0;
  SharedLog log;
};

// The agent that holds the backlog and the clock of the shared timers: itself, or its group's
// `shared_data`.
inline AgentData& ClockOwnerOf(AgentData& agent) {
  return agent.group != nullptr ? agent.group->shared_data : agent;
}

inline Drive* DriveOf(const AgentData& agent) {
  return agent.extras ? agent.extras->drive.get() : nullptr;
}

inline void MarkStale(AgentData& agent, Drive::Stale stale) {
  if (Drive* drive = DriveOf(agent)) drive->stale = std::max(drive->stale, stale);
}

// Whether the goal is never to be taken up again.
inline bool IsOver(const AgentData& agent, const GoalInfo& goal) {
  return goal.over || (goal.goal.once && agent.extras &&
                       std::ranges::binary_search(agent.extras->reached, goal.id));
}

// The search for which the agent's team waits, or null.
inline PausedSearch* PausedSearchOf(const AgentData& agent) {
  const AgentData& clock_owner = agent.group != nullptr ? agent.group->shared_data : agent;
  return clock_owner.extras ? clock_owner.extras->search.get() : nullptr;
}

// Gives that search up, if it is this agent's.
inline void DropSearch(AgentData& agent) {
  const PausedSearch* search = PausedSearchOf(agent);
  if (search != nullptr && search->key.agent == &agent) ClockOwnerOf(agent).extras->search.reset();
}

inline Time Owed(const AgentData& clock_owner) {
  return clock_owner.extras ? clock_owner.extras->owed : Time::zero();
}
inline Time TakeOwed(AgentData& clock_owner) {
  return clock_owner.extras ? std::exchange(clock_owner.extras->owed, {}) : Time::zero();
}

// How much more time the team can be given.
inline Time TimeToEnd(const AgentData& clock_owner) {
  return kEndOfTime - clock_owner.now - clock_owner.backlog - Owed(clock_owner);
}

// The options' seed, or for 0 one that is the entity's own.
inline uint64_t SeedOf(const AgentOptions& options) {
  if (options.seed != 0 || options.entity == Entity::kNone) return options.seed;
  return Random(static_cast<uint64_t>(options.entity), 1).Next();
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

inline std::byte* FacultyBytes(const AgentData& agent, const FacultyInfo& info) {
  return agent.faculties.get() + info.offset + sizeof(Alarm);
}

inline RunState FacultyState(const AgentData& agent, const FacultyInfo& info) {
  return RunState(FacultyBytes(agent, info));
}

// Whether the faculty gets no updates and no events, because it does not work offline.
inline bool IsSuspended(const AgentData& agent, const FacultyInfo& info) {
  return agent.offline && !info.faculty->options().offline;
}

// Calls `visit` for the alarms of the root, of each pursuit and of each faculty.
template <typename Data, typename Visit>
void ForEachAlarm(Data& agent, Visit visit) {
  visit(agent.root);
  ForEachPursuit(agent, [&](auto& pursuit) { visit(pursuit.step.runner); });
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

// Fills in who and when.
inline void Attribute(const AgentData& agent, Event& event) {
  event.agent = agent.id;
  event.member = agent.member;
  event.entity = agent.entity;
  event.time = agent.now;
}

// The entry for the action at that target, or without a target for the action as a whole; or null.
BackOffEntry* FindBackOff(const AgentData& agent, ActionId action, const Target& target);

// Whether this is the agent that holds and saves what is `shared`, or what is not. A group's
// `shared_data` holds the former, its members the latter, and an agent on its own both.
inline bool Owns(const AgentData& agent, bool shared) {
  return agent.group == nullptr || shared == (&agent == &agent.group->shared_data);
}

// Whether a group has one value for it. Each member has its own copy of a shared channel's payload,
// because each gets it in its own time.
inline bool IsGroupWide(const Input& input) { return input.shared && !input.channel; }

// Both copy without telling the agent, so they are for one that is being set up.
void CopyShared(const State& from, State& to);
void CopyVariables(const AgentData& from, AgentData& to, bool shared_only);

inline bool HasMail(const AgentData& agent) { return agent.extras && !agent.extras->mail.empty(); }

// The time from now until a timer with a fixed period next fires by that agent's clock. Never 0.
inline Time UntilFiring(const AgentData& clock, const TimerInfo& timer) {
  const Time period = *timer.period->fixed;
  return period - (clock.now - clock.timers_since) % period;
}

// `next_timer` and these three leave out the timers whose periods change, which are the drive's.

// Sets `next_timer`, given that those due now have fired.
void ScheduleTimers(AgentData& agent);

// The same, unless some are due now and have yet to fire.
inline void RescheduleTimers(AgentData& agent) {
  if (agent.next_timer > agent.now) ScheduleTimers(agent);
}

// Appends the agent's timers that are due now, by index and in order, and sets `next_timer`.
void TakeDueTimers(AgentData& agent, std::vector<uint32_t>& due);

// Gives each faculty, or that one, its start state, and makes it due.
void ResetFaculties(AgentData& agent);
void ResetFaculty(AgentData& agent, const FacultyInfo& info);

// Has the faculty updated at this instant, unless it is suspended.
void MakeDue(AgentData& agent, const FacultyInfo& info);

// Null if the agent's type does not have the faculty. Editing makes it due.
std::byte* FindFacultyState(AgentData& agent, const Faculty& faculty, bool edit);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_DATA_AGENT_DATA_H_
