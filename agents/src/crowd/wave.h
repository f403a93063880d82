#ifndef GOAP_AGENTS_SRC_CROWD_WAVE_H_
#define GOAP_AGENTS_SRC_CROWD_WAVE_H_

#include <cstdint>

#include "absl/functional/function_ref.h"
#include "agents/src/crowd/crowd_data.h"
#include "agents/src/crowd/slot_set.h"

// Spreads a wave of turns over the game's threads, and merges what they wrote in a fixed order.

namespace goap::internal::inline agents {

struct WaveResult {
  // As in `TurnState`.
  int64_t work = 0;
  int64_t search_work = 0;
  AdvanceStatus trouble = AdvanceStatus::kDone;
  // Memory ran out or the game's job system threw, so another wave may get no further.
  bool is_cut_short = false;
};

// Plays the parts in `crowd.wave`, which have that many units, and merges what they wrote.
WaveResult RunWave(CrowdData& crowd, int64_t units,
                   absl::FunctionRef<void(Worker&, BlockPart)> play);

// Holds the crowd busy for a run of waves, and then puts their events in the outbox, in order.
class WavesScope {
 public:
  explicit WavesScope(CrowdData& crowd);
  WavesScope(const WavesScope&) = delete;
  WavesScope& operator=(const WavesScope&) = delete;
  ~WavesScope();

 private:
  CrowdData& crowd_;
  BusyScope busy_;
};

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_CROWD_WAVE_H_
