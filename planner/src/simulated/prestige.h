#ifndef GOAP_PLANNER_SRC_SIMULATED_PRESTIGE_H_
#define GOAP_PLANNER_SRC_SIMULATED_PRESTIGE_H_

#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

#include "planner/src/simulated/investor.h"

namespace goap::internal::inline planner {

// Finds when to reset. Every *run* between two resets follows the investor's one order, since a
// bonus on all income changes no order. So what is left is a shortest path, whose nodes are the
// bonuses that a run can begin with. Bonuses within about a tenth of each other have one *rank*.
class PrestigeSearch {
 public:
  PrestigeSearch(const Moves& moves, Means& means, Judge& judge, Investor& investor,
                 const Position& start, size_t most_bytes);

  Job<> Run();

 private:
  bool TakeEarliest();
  Job<> PlayRun();
  // From `idle_`.
  Job<> TryResets();
  int64_t RankOf(const Position& position) const;

  const Moves& moves_;
  Means& means_;
  Judge& judge_;
  Investor& investor_;
  size_t most_bytes_;
  std::vector<ActionId> resets_;
  // By rank, the earliest position just after a reset that has yet to be played on from.
  std::map<int64_t, Position> starts_;
  int64_t played_rank_ = 0;
  Position run_;
  // Its branches with the next purchase, and with a wait in place of that.
  Position next_;
  Position idle_;
  Position branch_;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_SIMULATED_PRESTIGE_H_
