#ifndef GOAP_AGENTS_SRC_CROWD_LOCKSTEP_H_
#define GOAP_AGENTS_SRC_CROWD_LOCKSTEP_H_

#include <cstdint>
#include <vector>

#include "agents/src/crowd/roster.h"
#include "agents/src/crowd/slot_set.h"
#include "goap/game_time.h"

namespace goap::internal::inline agents {

// Keeps the units that share objects or orders to one clock while they catch up. Otherwise the
// first would play all its time away, and use up what the others would have had. All that it knows
// follows from the units, so it is not saved.
class Lockstep {
 public:
  // Takes in all such units that have a backlog.
  void Start(const Roster& roster);
  void End() { units_.clear(); }
  bool is_running() const { return !units_.empty(); }

  // Puts those that are due first in the wave, and returns how many. With 0 all are done.
  int64_t NextWave(const Roster& roster, std::vector<BlockPart>& wave);
  // By the crowd's clock: where that wave plays to.
  Time now() const { return now_; }

  // For a unit that something has reached: brings it to the present, and has it play that.
  void Include(const Roster& roster, uint32_t unit);

 private:
  // In order, and when each is next due.
  std::vector<uint32_t> units_;
  std::vector<Time> due_;
  // The indexes of those for which that has to be worked out again.
  std::vector<uint32_t> stale_;
  Time now_ = {};
};

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_CROWD_LOCKSTEP_H_
