#ifndef GOAP_AGENTS_SRC_SKIP_TALLIES_H_
#define GOAP_AGENTS_SRC_SKIP_TALLIES_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "agents/src/data/team.h"

namespace goap::internal::inline agents {

// A tally is a whole fact whose size makes no difference to what a team does offline, short of its
// maximum: it only gains, and is read only as in `gold >= old(gold) + 100` or `xp >= 2000`.
struct Tallies {
  // By fact, the most that one effect adds or one goal asks for. Nothing if it is not a tally.
  std::vector<std::optional<int64_t>> largest_gain;
  // By fact, the value up to which it is one.
  std::vector<int64_t> most;
  // The value from which on no condition on it changes any more.
  std::vector<int64_t> least;
  // Whether the game's own code has a say in what happens, so that nothing can be foretold.
  bool calls_game = false;
};

// The result holds until the game next touches the team.
Tallies FindTallies(Team team);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_SKIP_TALLIES_H_
