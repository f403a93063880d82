#ifndef GOAP_AGENTS_SRC_RUNTIME_DATA_H_
#define GOAP_AGENTS_SRC_RUNTIME_DATA_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "agents/src/courier.h"
#include "behaviors/src/chooser.h"
#include "goap/planner.h"
#include "goap/runtime.h"
#include "goap/summary.h"

namespace goap::internal {

class Restoration;

struct RuntimeData {
  RuntimeOptions options = {};
  Directory directory = {};

  // Scratch. The planner is made for the first search, and then serves every domain.
  std::optional<Planner> planner = {};
  Plan plan = {};
  std::vector<ActionId> disabled = {};
  std::vector<ExtraCost> extra_costs = {};
  Chooser chooser = {};
  State before = {};
  State draft = {};

  // The rest is about the call under way.
  bool busy = false;
  // Whether this instant's timers have yet to fire, so that it is too early to decide.
  bool timers_pending = false;
  // Whether a step's behavior is being stopped. The scratch may then hold a plan that is yet to be
  // taken over, so what a machine runs on its way out must not plan.
  bool stopping = false;
  // Whether an instant has gone on for so long that the actions started are kept in `loop`.
  bool suspects_loop = false;
  std::vector<ActionId> loop = {};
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

}  // namespace goap::internal

#endif  // GOAP_AGENTS_SRC_RUNTIME_DATA_H_
