#ifndef GOAP_PLANNER_SRC_ECONOMY_EXCHANGE_H_
#define GOAP_PLANNER_SRC_ECONOMY_EXCHANGE_H_

#include <cstdint>
#include <vector>

#include "planner/src/economy/habit.h"

namespace goap::internal::inline planner {

// Tries every offer before each purchase, and so needs no model of what any yields.
class Exchange : public Habit {
 public:
  enum class Rule : uint8_t {
    // Whatever can be had first.
    kSoonest,
    // Of two, the one with which both are had sooner. With one currency that is the best order
    // (Demaine and others, "Cookie Clicker", 2018).
    kBothSooner,
  };

  Exchange(Moves& moves, Means& means, Rule rule, const Position& start);

  Coroutine<const Position*> Choose(const Position& from, double bound,
                                    std::vector<Purchase>& order) override;

 private:
  // So many of one investment, and where they lead from the position at hand.
  struct Offer {
    ActionId action;
    int64_t times;
    Position position;
    bool is_open = false;
    // For a bundle, whether it is to be tried again at once.
    bool is_pending = false;
    Ticks work = 0;
    // One that is out of reach is left out for ever more choices.
    int rest = 0;
    int next_rest = 0;
  };

  // Tries them all, and returns the one that is had soonest.
  Coroutine<const Offer*> TryOffers(const Position& from, double bound, bool& ran_long);
  Coroutine<const Offer*> FirstOfAll(const Offer& soonest);
  // Whether to have `rival` before `offer`.
  Coroutine<bool> ComesFirst(const Offer& rival, const Offer& offer);
  BigNumber Savings(const Position& position) const;
  bool GoesToAndFro(const Offer& offer) const;
  bool IsUsedUp(const Offer& offer) const;
  // Whether `cheap` can be had only once, and hardly puts `offer` off. It is then worth having for
  // what may come of it later.
  Coroutine<bool> IsTrifle(const Offer& cheap, const Offer& offer, const Position& from);
  Coroutine<bool> Repeat(const Offer& offer, const Position& from, Limits limits, Position& to);
  int64_t DistanceToMilestone(ActionId action, const Position& position) const;

  Rule rule_;
  // For each investment one of it, and then for some, as many as lead to a milestone.
  std::vector<Offer> offers_;
  size_t single_count_ = 0;
  double bundles_tried_at_ = 0;
  int until_bundles_ = 1;
  double rests_ended_at_ = 0;
  Position both_;
  Position step_;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_ECONOMY_EXCHANGE_H_
