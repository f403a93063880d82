#ifndef GOAP_AGENTS_SRC_DATA_RUNTIME_DATA_H_
#define GOAP_AGENTS_SRC_DATA_RUNTIME_DATA_H_

#include <cstdint>
#include <exception>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "agents/src/data/loop_watch.h"
#include "agents/src/data/route_state.h"
#include "agents/src/data/search_pool.h"
#include "agents/src/data/type_data.h"
#include "agents/src/data/work_limits.h"
#include "behaviors/internal/chooser.h"
#include "behaviors/internal/guarded.h"
#include "goap/agent.h"
#include "goap/planner.h"
#include "goap/runtime.h"
#include "goap/summary.h"
#include "planner/internal/walk.h"

namespace goap::internal::inline agents {

struct AgentData;
class SaveReader;

// Why the agents whose turn it is cannot finish their instant.
enum class Waiting : uint8_t {
  kNo,
  kForAnswer,  // They stop at the end of the round.
  kForPlan,    // They stop after the member that needs it.
  kAbandoned,  // A callback has destroyed them. Nothing more of theirs is called or reported.
};

// The check that is running, and which of the targets that were blocked it is to pass over.
struct Avoidance {
  ActionId action = ActionId::kNone;
  // Whether it may pick a blocked target whose back-off has ended.
  bool lenient = false;
  // Whether it has been told to avoid such a target.
  bool passed_over = false;
};

// Takes writes to shared objects, to apply them when no thread is reading those any more.
class WriteQueue {
 public:
  virtual void Add(const SharedWrite& write, const Writer& writer) = 0;

 protected:
  ~WriteQueue() = default;
};

// The game's call into the library that is under way.
struct CallState {
  // Whether the game's code may be running, so that a further call comes from a callback.
  bool busy = false;
  // Whether `RunApiCall` is on the stack, and the agent that it is about.
  bool open = false;
  const AgentData* subject = nullptr;
  // What callbacks have destroyed while the call was using it. It is freed when the call returns.
  std::vector<std::shared_ptr<void>> destroyed = {};
  // The first exception that a callback has thrown.
  std::exception_ptr thrown = {};
};

// The turn of one team.
struct TurnState {
  // If null, writes to shared objects are applied at once.
  WriteQueue* deferred = nullptr;
  // A crowd's pool. If null, the runtime's own is used.
  SearchPool* crowd_pool = nullptr;

  // Outside a turn there are none.
  WorkLimits limits = {};
  // So far, of rounds, decisions, skips and searches.
  int64_t work = 0;
  // The part of it that searches took, other than those that ended within `least_slice`.
  int64_t search_work = 0;

  Waiting waiting = Waiting::kNo;
  // Whether the team waits for a write that its checks have to see before it decides.
  bool world_stale = false;
};

// The instant that is being played.
struct InstantState {
  // Set by whatever may make something due. While it stays false, an update has had no other
  // effect.
  bool eventful = false;
  // Whether timers have yet to fire, so that it is too early to decide.
  bool timers_pending = false;
  // Whether a step's behavior is being stopped. `SearchScratch` may then hold a plan that is yet to
  // be adopted, so what a machine runs on its way out must not plan.
  bool stopping = false;
  // Whether a goal has just begun to back off, or to wait for the retry of a check.
  bool waits_on_goal = false;
  Avoidance avoidance = {};
  LoopWatch loop_watch = {};
};

// The request and the result of the latest search.
struct SearchScratch {
  // Made when a search needs one, and then used for every domain.
  std::optional<Planner> planner = {};
  State start = {};  // These two only if they are rebased.
  State old = {};
  std::vector<ActionId> disabled = {};
  SearchCosts costs = {};
  Plan plan = {};
  // The most single steps that a plan has had, since a `CycleFinder` last cleared this.
  int64_t longest_plan = 0;
  // The same for whether a goal that `depends_on_moment` has been searched for.
  bool depends_on_moment = false;
};

// Memory that is reused so that a frame does not allocate.
struct Scratch {
  Chooser chooser = {};
  State before = {};
  State draft = {};
  std::vector<Step> steps = {};
  std::vector<Scalar> results = {};
  std::vector<uint32_t> due_timers = {};
  Walk walk = {};
  std::unique_ptr<Surroundings> surroundings = {};
  std::vector<Object> objects = {};
  std::vector<Promise> promises = {};
};

// The effects of a step or a timer that fell due.
struct Landing {
  std::span<const Effect> effects;
  // Those that were drawn after them.
  std::span<const OutcomeInfo> outcomes;
  bool applied;
};

// What has landed since a `CycleFinder` took its checkpoint.
struct LandingLog {
  static constexpr size_t kLongest = 4096;

  void Add(const Landing& landing) {
    if (!watched) return;
    draws = draws || !landing.outcomes.empty();
    complete = complete && landings.size() < kLongest;
    if (complete) landings.push_back(landing);
  }

  bool watched = false;
  bool complete = false;
  // Whether there were outcomes, even if it is not complete.
  bool draws = false;
  std::vector<Landing> landings = {};
};

// Where what happens is recorded.
struct Reporting {
  // Whether events stay out of the outbox.
  bool quiet = false;
  // Null unless this is a catch-up.
  Summary* summary = nullptr;
  LandingLog log = {};
  // See `WatchInstants`.
  std::function<void()> on_instant = {};
};

struct RuntimeData {
  static RuntimeData& Of(Runtime& runtime) { return *runtime.data_; }

  bool abandoned() const { return turn.waiting == Waiting::kAbandoned; }
  bool awaits_plan() const { return turn.waiting == Waiting::kForPlan; }
  // Null while events are not reported.
  std::vector<Event>* outbox() const { return report.quiet ? nullptr : options.outbox; }

  // Calls the game's code, and returns false if that throws.
  template <typename Callback>
  bool Guard(Callback callback) {
    return internal::Guard(callback, [&](const std::exception_ptr& error) { Defer(error); });
  }
  // Keeps the exception, to be thrown again when the game's call returns.
  void Defer(const std::exception_ptr& error) {
    if (!call.thrown) call.thrown = error;
  }

  RuntimeOptions options = {};
  // Null for a crowd's worker, whose writes are all deferred.
  std::shared_ptr<Courier> courier = {};
  // The agents that are in no crowd.
  std::multimap<Entity, AgentData*> by_entity = {};

  CallState call = {};
  TurnState turn = {};
  InstantState instant = {};
  SearchScratch search = {};
  SearchPool search_pool = {};
  Scratch scratch = {};
  Reporting report = {};
  // While restoring: how it reaches the pursuits, which are read through `Behavior::Persist`.
  SaveReader* reader = nullptr;
};

// Held by every call that may run the game's code, so that this code cannot start another.
class BusyScope {
 public:
  explicit BusyScope(RuntimeData& runtime) : runtime_(runtime) { runtime_.call.busy = true; }
  BusyScope(const BusyScope&) = delete;
  BusyScope& operator=(const BusyScope&) = delete;
  ~BusyScope() { runtime_.call.busy = false; }

 private:
  RuntimeData& runtime_;
};

// Held for a turn, whose work it counts from 0.
class LimitScope {
 public:
  LimitScope(RuntimeData& runtime, const WorkLimits& limits) : turn_(runtime.turn) {
    turn_.limits = limits;
    turn_.work = turn_.search_work = 0;
  }
  LimitScope(const LimitScope&) = delete;
  LimitScope& operator=(const LimitScope&) = delete;
  ~LimitScope() {
    turn_.limits = {};
    if (turn_.waiting == Waiting::kForPlan) turn_.waiting = Waiting::kNo;
  }

 private:
  TurnState& turn_;
};

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_DATA_RUNTIME_DATA_H_
