#ifndef GOAP_PLANNER_SRC_ECONOMY_REORDERING_H_
#define GOAP_PLANNER_SRC_ECONOMY_REORDERING_H_

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "planner/src/economy/improver.h"
#include "planner/src/economy/judge.h"

namespace goap::internal::inline planner {

// Local search over the best plan's *order*: its steps but for plain work, which `Means` fills in
// again, as it does adjustments if it rebalances. It moves, drops, adds and replaces purchases, and
// plays on from the first that differs. In a short order it also takes slightly worse ones, to get
// out of a rut.
class Reordering : public Improver {
 public:
  // It loses hope after so many fruitless changes for each purchase.
  Reordering(Moves& moves, Means& means, Judge& judge, const Position& start, int64_t patience);

  bool has_hope() const override;
  // Tries one change.
  Coroutine<> TakeTurn() override;

 private:
  bool IsChosen(ActionId action) const;
  Coroutine<> TryChange();
  // These change `trial_`.
  void Change();
  void DropWhatCancels();
  size_t PickPlace();
  double Tolerance();
  void AppendPurchases(std::span<const Purchase> purchases, std::vector<Purchase>& order) const;
  // Plays the order from a checkpoint into `position_`, and makes the later ones if it is `order_`.
  Coroutine<bool> Play(const std::vector<Purchase>& order, size_t checkpoint, double bound);
  // Plays `trial_` on from a checkpoint. If its score is at most `worst`, it becomes the order.
  Coroutine<> Consider(size_t checkpoint, BigNumber worst);

  Moves& moves_;
  Means& means_;
  Judge& judge_;
  std::vector<ActionId> choices_;
  int64_t patience_;

  std::vector<Purchase> order_;
  BigNumber score_ = BigNumber::Largest();
  std::vector<Purchase> best_order_;
  BigNumber best_score_ = BigNumber::Largest();
  // The judge's, when it was last looked at.
  std::optional<BigNumber> known_best_;
  size_t changes_since_gain_ = 0;
  bool is_kicking_ = false;
  int64_t fruitless_ = 0;
  // For playing on from the last purchase.
  Ticks allowance_ = kTrialTicks;
  // The positions before every `stride_`th purchase.
  std::vector<Spot> checkpoints_;
  size_t stride_ = 1;

  std::vector<Purchase> trial_;
  Position position_;
  Position step_;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_ECONOMY_REORDERING_H_
