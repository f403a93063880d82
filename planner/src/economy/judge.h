#ifndef GOAP_PLANNER_SRC_ECONOMY_JUDGE_H_
#define GOAP_PLANNER_SRC_ECONOMY_JUDGE_H_

#include <cmath>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "goap/plan.h"
#include "planner/src/economy/means.h"
#include "planner/src/economy/moves.h"
#include "planner/src/task/coroutine.h"

namespace goap::internal::inline planner {

// Work that a trial of one purchase, or of the way to the goal, may take.
inline constexpr Ticks kTrialTicks = 200'000'000;

// A bound that lets that cost itself pass.
inline double Above(double cost) { return std::nextafter(cost, kInfinity); }

// A lower score is better. It is the cost, or for a goal that maximizes, the negative of the value
// at a *horizon* that grows with the agent's age.
using Score = BigNumber;

// Judges a position by playing on from it in the most direct way, and keeps the best plan.
//
// Only the first half of the way to a horizon becomes the plan, so that what an agent does is never
// bent by the nearness of an end that is none. It also ends with its last purchase: what follows
// that only serves to judge it, and a search that ran out of work may have left much to buy. And
// one from the middle of a run ends with its first prestige, because what it buys after that is in
// an order that was learned while rich.
class Judge {
 public:
  Judge(Moves& moves, const Position& start);

  // No position that has cost this much leads to a better plan, or to one with that score.
  double bound() const { return moves_.task().maximize ? horizon_ : plan_.cost; }
  double BoundFor(Score score) const {
    return moves_.task().maximize ? horizon_ : Above(score.ToDouble());
  }
  std::optional<Score> best_score() const { return score_; }
  // All that leads to that score.
  std::span<const Purchase> best_purchases() const { return best_.purchases; }
  const Plan& plan() const { return plan_; }
  // Whether the plan has changed since this was last asked.
  bool TakeNews() { return std::exchange(has_news_, false); }

  // Plays on to the end. Nothing if that fails.
  Coroutine<std::optional<Score>> Finish(Means& means, Limits limits, Position& position);
  // Finishes a position that has all its steps, and keeps that if it is the best, or as good in
  // fewer steps.
  Coroutine<bool> Offer(Means& means, const Position& from, Ticks allowance);
  // Brings the plan up to date for a goal that maximizes, which takes about as long as playing it.
  Coroutine<> CutToHalf();

 private:
  Coroutine<std::optional<Score>> RaiseValue(Means& means, Ticks deadline, Position& position);
  bool HasStartedOver(const Step& step) const;
  Coroutine<bool> PlayUpTo(double cost, const Step& step);

  Moves& moves_;
  const Position& start_;
  double horizon_;
  Position branch_;
  Position best_;
  size_t chosen_steps_ = 0;  // Those of `best_` up to its last purchase.
  std::optional<Score> score_;
  Plan plan_ = {.cost = kInfinity};
  bool has_news_ = false;
  Position cut_;
  bool is_cut_ = true;
  Ticks next_cut_ = 0;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_ECONOMY_JUDGE_H_
