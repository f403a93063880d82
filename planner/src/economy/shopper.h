#ifndef GOAP_PLANNER_SRC_ECONOMY_SHOPPER_H_
#define GOAP_PLANNER_SRC_ECONOMY_SHOPPER_H_

#include <cstdint>
#include <utility>
#include <vector>

#include "planner/src/economy/habit.h"

namespace goap::internal::inline planner {

// Ranks the offers by their price in the task's currency, and by what each adds to the pace at
// which that comes in. It remembers those figures, and before each purchase renews only the oldest
// and those at the top. So the work for a purchase does not grow with the number of offers.
class Shopper : public Habit {
 public:
  enum class Rule : uint8_t {
    kCheapest,
    // The least time to afford it and then earn its price back.
    kPayback,
  };

  // For each purchase that has to be earned, it gathers for at least the cost of a `haul`.
  Shopper(Moves& moves, Means& means, Rule rule, double haul, const Position& start);

  Coroutine<const Position*> Choose(const Position& from, double bound,
                                    std::vector<Purchase>& order) override;

  // Has it give up once it has fallen well behind that one, which must outlive it.
  void Race(const Shopper& leader) { leader_ = &leader; }

  bool has_choices() const { return offers_.size() > 1; }
  size_t purchase_count() const { return history_.size(); }
  // Whether every offer that it has seen showed its worth at once.
  bool sees_all_gains() const { return sees_all_gains_; }

 private:
  struct Offer {
    Purchase purchase;
    Position position;
    // Of one.
    BigNumber price = 0;
    BigNumber gain = 0;
    bool is_open = false;
    // The number of the choice for which it was last tried.
    int64_t tried_for = -1;
    Ticks work = 0;
    // Whether it has been bought since, and whether its price then hardly changed.
    bool was_bought = false;
    bool is_steady = false;
  };

  Coroutine<> Appraise(Offer& offer, const Position& from, double bound);
  bool IsBehind(double cost) const;
  Offer* Best();
  void Resize(Offer& offer) const;

  Rule rule_;
  double haul_;
  std::vector<Offer> offers_;
  // The currency that comes in for each unit of cost, while so much of it is earned.
  BigNumber pace_ = 0;
  BigNumber sample_ = 1;
  // The cost and the pace after each purchase.
  std::vector<std::pair<double, BigNumber>> history_;
  const Shopper* leader_ = nullptr;
  int64_t choices_ = 0;
  size_t oldest_ = 0;
  bool ran_long_ = false;
  bool sees_all_gains_ = true;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_ECONOMY_SHOPPER_H_
