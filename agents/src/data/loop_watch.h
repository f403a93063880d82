#ifndef GOAP_AGENTS_SRC_DATA_LOOP_WATCH_H_
#define GOAP_AGENTS_SRC_DATA_LOOP_WATCH_H_

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "goap/domain.h"

namespace goap::internal::inline agents {

// The rounds of one instant, as far as they show whether it is ever going to end.
struct LoopWatch {
  // One member's facts at the last checkpoint, and their extremes over all checkpoints.
  struct Facts {
    State last;
    State low;
    State high;
  };

  // A round is a *decision* unless all that it did was to go on with plans.
  struct Count {
    // Since the last checkpoint.
    int64_t rounds = 0;
    int64_t decisions = 0;
    // Before it.
    int64_t earlier_decisions = 0;
    // The rounds since the last decision or jump.
    int64_t streak = 0;
  };

  bool has_checkpoint() const { return !members.empty(); }

  Count count;
  // Whether a step has been completed, and a plan made, in the round under way.
  bool completed = false;
  bool planned = false;

  std::vector<Facts> members;
  // The fewest messages that were waiting at a checkpoint.
  size_t mail = 0;
  // The member and the action of each step that has ended since the last checkpoint.
  std::vector<std::pair<uint32_t, ActionId>> steps;
};

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_DATA_LOOP_WATCH_H_
