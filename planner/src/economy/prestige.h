#ifndef GOAP_PLANNER_SRC_ECONOMY_PRESTIGE_H_
#define GOAP_PLANNER_SRC_ECONOMY_PRESTIGE_H_

#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

#include "planner/src/economy/investor.h"

namespace goap::internal::inline planner {

// Finds when to reset. Every *run* between two resets follows the investor's one order, since a
// bonus on all income changes no order. So what is left is a shortest path, whose nodes are the
// bonuses that a run can begin with. Bonuses that are near each other have one *rank*.
class PrestigeSearch {
 public:
  // With a `fineness` of 1, ranks are about a tenth apart, and resets are tried as a run grows by a
  // fiftieth.
  PrestigeSearch(Moves& moves, Judge& judge, Investor& investor, const Position& start,
                 double fineness);

  Coroutine<> Run(Ticks deadline);

 private:
  // One for each bonus.
  using Ranks = std::vector<int64_t>;

  bool TakeEarliest();
  // Whether a run that begins no later with no less of any bonus is known.
  bool IsOutdone(const Ranks& ranks, double cost) const;
  // Whether `branch_` has more of each bonus than the run.
  bool HasGained() const;
  // The cost at which the run is given up.
  double Bound() const;
  // Lets `idle_` go on without buying.
  Coroutine<bool> Idle(double cost);
  Coroutine<> PlayRun(Ticks deadline);
  // From `idle_`.
  Coroutine<> TryResets(double bound);
  Ranks RanksOf(const Position& position) const;

  Moves& moves_;
  Means& means_;
  Judge& judge_;
  Investor& investor_;
  double fineness_;
  std::vector<ActionId> resets_;
  // The earliest position just after a reset that has yet to be played on from.
  std::map<Ranks, Position> starts_;
  std::vector<Ranks> played_;
  Position run_;
  // Its branches with the next purchase, and with a wait in place of that.
  Position next_;
  Position idle_;
  Position branch_;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_ECONOMY_PRESTIGE_H_
