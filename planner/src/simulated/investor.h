#ifndef GOAP_PLANNER_SRC_SIMULATED_INVESTOR_H_
#define GOAP_PLANNER_SRC_SIMULATED_INVESTOR_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "planner/src/simulated/judge.h"
#include "planner/src/simulated/means.h"
#include "planner/src/simulated/moves.h"

namespace goap::internal::inline planner {

// Work that a trial of one purchase, or of the way to the goal, may take.
inline constexpr Ticks kTrialTicks = 50'000'000;

// Makes one investment after another by a rule, and has the judge say where to stop.
class Investor {
 public:
  enum class Habit : uint8_t {
    // Whatever can be had first.
    kSoonest,
    // Of two, the one with which both are had sooner. With one currency that is the best order
    // (Demaine and others, "Cookie Clicker", 2018), and it needs no model of what a purchase
    // yields.
    kExchange,
  };

  Investor(const Moves& moves, Means& means, Judge& judge, Habit habit, const Position& start);

  bool has_choices() const { return !offers_.empty(); }

  // Plays from the position for as long as that can pay. Its purchases are then its *order*.
  Job<> Play(Position& position);
  // Makes `to` the branch with the purchase at that place in the order, or just after its end.
  Job<bool> Buy(size_t place, const Position& from, Position& to);

 private:
  // So many of one investment, and where they lead from the position at hand.
  struct Offer {
    ActionId action;
    int64_t times;
    Position position;
    bool is_open = false;
  };

  Job<bool> ExtendOrder(const Position& position);
  // Whether to have `rival` before `offer`.
  Job<bool> ComesFirst(const Offer& rival, const Offer& offer);
  Job<bool> Repeat(const Offer& offer, const Position& from, double bound, Position& to);
  int64_t DistanceToMilestone(ActionId action, const Position& position) const;

  const Moves& moves_;
  Means& means_;
  Judge& judge_;
  Habit habit_;
  // For each investment one of it, and then for some, as many as lead to a milestone.
  std::vector<Offer> offers_;
  size_t single_count_ = 0;
  double bundles_tried_at_ = 0;
  std::vector<ActionId> order_;
  Position both_;
  Position step_;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_SIMULATED_INVESTOR_H_
