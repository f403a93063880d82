#ifndef GOAP_AGENTS_SRC_SKIP_BUNDLES_H_
#define GOAP_AGENTS_SRC_SKIP_BUNDLES_H_

#include <cstdint>
#include <list>
#include <vector>

#include "worldstate/internal/run.h"

namespace goap::internal::inline agents {

// Lets a drift follow any number of pulses that add constants. Those that move one fact the same
// way, and whose periods are within a factor of two, give way to one *envelope*. It adds the sum of
// their amounts, from the earliest of their starts and with the shortest of their periods. None of
// them falls due more often than that, so the fact stays between its start and where the envelope
// takes it. A drift's proofs hold for all such states, since it bounds each pulse's part alone.
class Bundles {
 public:
  // Replaces such pulses by envelopes, which refer to this object. `moving` says which facts any
  // pulse changes. Returns the time up to which the envelopes may be relied on.
  int64_t Replace(const State& state, const std::vector<bool>& moving, std::vector<Pulse>& pulses);

  // Takes a state that the envelopes have been advanced to `time` in to where the pulses lead.
  void Correct(int64_t time, State& state) const;

 private:
  // What one landing adds to a fact. For a real, it counts in its bits.
  struct Part {
    Pulse pulse;
    int64_t slope;
  };
  struct Bundle {
    Effect effect;
    Part envelope;
    std::vector<Part> parts = {};
  };

  // Returns false if the fact has no room for the sum.
  static bool Envelop(const State& state, Bundle& bundle);

  std::list<Bundle> bundles_;
};

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_SKIP_BUNDLES_H_
