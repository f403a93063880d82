#ifndef GOAP_AGENTS_SRC_SKIP_MOTION_H_
#define GOAP_AGENTS_SRC_SKIP_MOTION_H_

#include <cstdint>
#include <list>
#include <optional>
#include <span>
#include <vector>

#include "agents/src/data/agent_data.h"
#include "agents/src/skip/bundles.h"
#include "worldstate/internal/run.h"

namespace goap::internal::inline agents {

// A step, a timer or what another member adds. A timer whose `when` fails has no effects here.
struct GuardedPulse {
  Pulse pulse;
  std::span<const Expr> when = {};
};

// Has the drift stop where the conjunction changes. If it is false, watching one false condition is
// enough.
void WatchConjunction(Drift& drift, const State& facts, std::span<const Expr> conditions,
                      const State* old = nullptr);

// How one agent's facts move under any number of pulses. If they are more than one drift follows,
// it leaves out those that stay without effect, gives each set of facts that has nothing to do with
// the agent's decisions or with other sets a drift of its own, and bundles what is still too many.
class Motion {
 public:
  // Refers to the agent's facts and the pulses' effects.
  Motion(const AgentData& agent, std::span<const GuardedPulse> pulses, int64_t limit);
  Motion(const Motion&) = delete;
  Motion& operator=(const Motion&) = delete;

  // It covers every fact that an action or a goal uses. It is for watching, and its horizon is the
  // motion's.
  Drift& drift() { return *drift_; }
  const Drift& drift() const { return *drift_; }

  // As a drift's. The first leaves alone the facts that `drift` does not cover.
  void AdvanceCovered(int64_t time, State& state) const;
  void Advance(int64_t time, State& state) const;

 private:
  // Pulses that one drift follows.
  struct Strand {
    std::vector<GuardedPulse> guarded;
    // Those of them that have effects, or their envelopes.
    std::vector<Pulse> pulses;
    Bundles bundles;
  };

  // Returns which facts move.
  std::vector<bool> Separate(const AgentData& agent, std::span<const GuardedPulse> pulses);
  void Follow(Strand& strand, const std::vector<bool>& moving, int64_t limit);

  const State& facts_;
  Strand covered_;
  std::list<Strand> others_;
  std::optional<Drift> drift_;
};

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_SKIP_MOTION_H_
