#ifndef GOAP_AGENTS_SRC_SKIP_REPLAY_H_
#define GOAP_AGENTS_SRC_SKIP_REPLAY_H_

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "agents/src/data/runtime_data.h"

namespace goap::internal::inline agents {

// So many landings of a replay count as a unit of work.
inline constexpr int64_t kLandingsPerUnit = 8;

// How many the turn has work left for.
inline int64_t MostLandings(const TurnState& turn) {
  constexpr int64_t kLeastUnits = 16;
  return std::clamp(turn.limits.instants - turn.work, kLeastUnits, kNoBudget / kLandingsPerUnit) *
         kLandingsPerUnit;
}

// Plays the same landings again and again in a tight loop, with their draws and their rounding, for
// the facts on which no decision depends. That is for those that have no closed form.
class Replay {
 public:
  // It refers to the landings. Only the type's unread facts are sure to be kept up to date.
  Replay(const AgentTypeData& type, std::span<const Landing> landings);

  // Returns how many rounds it has played. It stops some rounds before effects would apply that did
  // not, or the other way round.
  int64_t Run(int64_t rounds, State& facts, Random& random);

 private:
  // An outcome, or effects that are no outcome.
  struct Part {
    const OutcomeInfo* outcome = nullptr;
    std::vector<Effect> effects = {};
    bool applies = true;
    // Set for an outcome with a fixed chance whose one effect adds a draw, or a constant, to a
    // whole fact that does not clamp.
    const Field* tally = nullptr;
    int64_t least_gain = 0;
    int64_t most_gain = 0;
  };

  void AddOutcome(const Schema& schema, const OutcomeInfo& outcome);
  bool PlayRound(State& facts, Random& random);

  std::vector<Part> parts_;
  std::vector<Scalar> results_;
};

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_SKIP_REPLAY_H_
