#ifndef GOAP_AGENTS_SRC_DATA_RUNTIME_DATA_H_
#define GOAP_AGENTS_SRC_DATA_RUNTIME_DATA_H_

#include <cstdint>
#include <exception>
#include <memory>
#include <optional>
#include <vector>

#include "agents/src/data/loop_watch.h"
#include "agents/src/execution/searches.h"
#include "agents/src/timeline/courier.h"
#include "behaviors/internal/chooser.h"
#include "behaviors/internal/guarded.h"
#include "goap/agent.h"
#include "goap/planner.h"
#include "goap/runtime.h"
#include "goap/summary.h"

namespace goap::internal::inline agents {

class HeldBack;
class Restoration;
struct Pursuit;

// Why the agents whose turn it is stop at the end of the present round of their instant.
enum class Waiting : uint8_t {
  kNo,
  kForAnswer,
  kForPlan,
  kAbandoned,  // A callback has destroyed them. Nothing more of theirs is called or reported.
};

// The check that is running, and which of the targets that were blocked it is to pass over.
struct Avoidance {
  ActionId action = ActionId::kNone;
  // Whether those that may be tried again will do.
  bool lenient = false;
  // Whether it has passed over one of those.
  bool passed_over = false;
};

struct RuntimeData {
  static RuntimeData& Of(Runtime& runtime) { return *runtime.data_; }

  bool abandoned() const { return waiting == Waiting::kAbandoned; }

  // Calls the game's code, and returns false if that throws.
  template <typename Call>
  bool Guard(Call call) {
    return internal::Guard(call, [&](const std::exception_ptr& error) { Defer(error); });
  }
  void Defer(const std::exception_ptr& error) {
    if (!thrown) thrown = error;
  }

  RuntimeOptions options = {};
  Directory directory = {};

  // These are a crowd's. Writes to shared things go to `held_back` if there is one, and else are
  // applied at once, with `courier` or the directory.
  Courier* courier = nullptr;
  HeldBack* held_back = nullptr;
  SearchShelf* shelf = nullptr;
  // The `work` after which a search is paused. With 0, none is begun.
  int64_t allowance = kNoBudget;
  // That of the agents whose turn it is.
  std::unique_ptr<PausedSearch> paused = {};
  Waiting waiting = Waiting::kNo;
  // Whether they wait for a write that their checks have to see before they decide.
  bool world_stale = false;
  // Set by whatever may make something due, so that an update that did no such thing needs no look.
  bool eventful = false;

  // Scratch. The planner is made for the first search, and then serves every domain.
  std::optional<Planner> planner = {};
  Plan plan = {};
  std::vector<ActionId> disabled = {};
  SearchCosts costs = {};
  Chooser chooser = {};
  State before = {};
  State draft = {};

  // The rest is about the call under way.
  bool busy = false;
  // These three are `Serve`'s. The last has what callbacks have destroyed while it was in use.
  bool in_call = false;
  const AgentData* served = nullptr;
  std::vector<std::shared_ptr<void>> remains = {};
  // Whether this instant's timers have yet to fire, so that it is too early to decide.
  bool timers_pending = false;
  // Whether a step's behavior is being stopped. The scratch may then hold a plan that is yet to be
  // taken over, so what a machine runs on its way out must not plan.
  bool stopping = false;
  // The first exception that a callback has thrown.
  std::exception_ptr thrown = {};
  LoopWatch loop_watch = {};
  Avoidance avoidance = {};
  // The pursuit whose declared effects are landing.
  const Pursuit* landing = nullptr;
  // Whether facts are being set to where a jump or a cycle leads.
  bool skipping = false;
  // Whether events stay out of the outbox.
  bool quiet = false;
  int64_t work = 0;
  // The most repeats that a plan has begun with, since a cycle finder last cleared it.
  int64_t longest_run = 0;
  Summary* summary = nullptr;
  Restoration* restoration = nullptr;
};

// Held by every call that may run the game's code, so that this code cannot start another.
class BusyScope {
 public:
  explicit BusyScope(RuntimeData& runtime) : runtime_(runtime) { runtime_.busy = true; }
  BusyScope(const BusyScope&) = delete;
  BusyScope& operator=(const BusyScope&) = delete;
  ~BusyScope() { runtime_.busy = false; }

 private:
  RuntimeData& runtime_;
};

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_DATA_RUNTIME_DATA_H_
