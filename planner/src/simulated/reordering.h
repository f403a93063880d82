#ifndef GOAP_PLANNER_SRC_SIMULATED_REORDERING_H_
#define GOAP_PLANNER_SRC_SIMULATED_REORDERING_H_

#include <cstddef>
#include <optional>
#include <random>
#include <span>
#include <vector>

#include "planner/src/simulated/investor.h"

namespace goap::internal::inline planner {

// Local search over the best plan's *order*: its steps but for plain work, which `Means` fills in
// again. It moves, drops, adds and replaces purchases, and plays on from the first that differs. In
// a short order it also takes slightly worse ones, to get out of a rut.
class Reordering {
 public:
  Reordering(const Moves& moves, Means& means, Judge& judge, const Position& start);

  bool has_choices() const { return !choices_.empty(); }
  size_t length() const { return order_.size(); }

  // Tries one change. The judge must have a plan.
  Job<> TryChange();

 private:
  size_t Below(size_t count) { return random_() % count; }
  // Changes `trial_`, and returns the first place at which it differs.
  size_t Change();
  size_t PickPlace();
  double Tolerance();
  void AppendPurchases(std::span<const Step> steps, std::vector<ActionId>& order) const;
  // Plays the order from a checkpoint into `position_`, and makes the later ones if it is `order_`.
  Job<bool> Play(const std::vector<ActionId>& order, size_t checkpoint, double bound);
  Job<> ReturnToBest();

  const Moves& moves_;
  Means& means_;
  Judge& judge_;
  std::vector<ActionId> choices_;
  // Its sequence is laid down by the standard, so it is the same everywhere.
  std::minstd_rand random_;  // NOLINT(cert-msc32-c,cert-msc51-cpp)

  std::vector<ActionId> order_;
  BigNumber score_;
  // The judge's, when it was last looked at.
  std::optional<BigNumber> known_best_;
  size_t changes_since_best_ = 0;
  // The positions before every `stride_`th purchase.
  std::vector<Position> checkpoints_;
  size_t stride_ = 1;

  std::vector<ActionId> trial_;
  Position position_;
  Position step_;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_SIMULATED_REORDERING_H_
