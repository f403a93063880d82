#ifndef GOAP_PLANNER_SRC_SIMULATED_JUDGE_H_
#define GOAP_PLANNER_SRC_SIMULATED_JUDGE_H_

#include <cmath>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "goap/plan.h"
#include "planner/src/simulated/means.h"
#include "planner/src/simulated/moves.h"
#include "planner/src/task/job.h"

namespace goap::internal::inline planner {

// A bound that lets that cost itself pass.
inline double Above(double cost) { return std::nextafter(cost, kInfinity); }

// Judges a position by playing on from it in the most direct way, and keeps the best plan.
//
// A lower *score* is better. It is the cost, or for a goal that maximizes, the negative of the
// value at a *horizon* that grows with the agent's age. Only the first half of the way there
// becomes the plan, so that what an agent does is never bent by the nearness of an end that is
// none.
class Judge {
 public:
  Judge(const Moves& moves, Means& means, const Position& start);

  // No position that has cost this much leads to a better plan.
  double bound() const { return moves_.task().maximize ? horizon_ : best_.cost; }
  std::optional<BigNumber> best_score() const { return score_; }
  // All the steps that have that score.
  std::span<const Step> best_steps() const { return steps_; }
  const Plan& best() const { return best_; }
  // Whether `best` has changed since this was last asked.
  bool TakeNews() { return std::exchange(has_news_, false); }

  // Plays on to the end within about that much work. Nothing if it fails, or costs `bound`.
  Job<std::optional<BigNumber>> Finish(double bound, Ticks allowance, Position& position);
  // Whether playing on from there beats the best, or equals it in fewer steps. So many lead there,
  // and `Take` then gets those.
  Job<bool> Beats(const Position& from, size_t length, Ticks allowance);
  Job<> Take(std::span<const Step> steps);
  // Both, for a position that has all its steps.
  Job<bool> Offer(const Position& from, Ticks allowance);
  // Brings `best` up to date for a goal that maximizes, which takes about as long as playing it.
  Job<> CutToHalf();

 private:
  Job<std::optional<BigNumber>> RaiseValue(Ticks allowance, Position& position);
  BigNumber ValueIn(const Position& position) const;

  const Moves& moves_;
  Means& means_;
  const Position& start_;
  double horizon_;
  Position branch_;
  BigNumber branch_score_;
  std::optional<BigNumber> score_;
  std::vector<Step> steps_;
  Plan best_ = {.cost = kInfinity};
  Position cut_;
  bool is_cut_ = true;
  Ticks next_cut_ = 0;
  bool has_news_ = false;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_SIMULATED_JUDGE_H_
