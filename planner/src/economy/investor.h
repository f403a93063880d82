#ifndef GOAP_PLANNER_SRC_ECONOMY_INVESTOR_H_
#define GOAP_PLANNER_SRC_ECONOMY_INVESTOR_H_

#include <cstddef>
#include <optional>
#include <vector>

#include "planner/src/economy/habit.h"

namespace goap::internal::inline planner {

// Makes one purchase after another by a habit, and has the judge say where to stop.
class Investor {
 public:
  Investor(Moves& moves, Judge& judge, Habit& habit, const Position& start);

  struct Terms {
    // Judging gets so many times the work that buying does.
    double judging_share = 1;
    Ticks deadline = kEndlessWork;
    // It also stops if it has taken more for each purchase, and for a few more.
    Ticks most_per_purchase = kTrialTicks;
    // A score that it has to beat.
    std::optional<Score> rival = {};
  };

  // Plays from the start for as long as that can pay, and returns its best score.
  Coroutine<std::optional<Score>> Play(Terms terms);
  // The branch with the purchase at that place in its *order*, or just after the end of that. Null
  // if there is none. It lasts until the next call.
  Coroutine<const Position*> Buy(size_t place, const Position& from, double bound);

  Means& means() const { return habit_.means(); }
  size_t purchase_count() const { return order_.size(); }

 private:
  // Where the best score was had, as a part of `position_`.
  struct Mark {
    Spot head;
    size_t steps = 0;
    size_t purchases = 0;
    Step last = {};
    // Set until the judge has had it.
    std::optional<Score> score = {};
  };

  Coroutine<std::optional<Score>> JudgePosition(double credit, double bound);
  Coroutine<const Position*> Take(size_t place, const Position& from, double bound);
  Score MarkPosition(Score score);
  Coroutine<> OfferMark();

  Moves& moves_;
  Judge& judge_;
  Habit& habit_;
  std::vector<Purchase> order_;
  // After so many of the order's purchases.
  Position position_;
  size_t played_ = 0;
  bool goes_on_ = true;
  Position branch_;
  Mark mark_;
  Ticks offered_at_ = 0;
  // Judging is a quick look, which is enough near the goal, or now and then a long one.
  double quick_credit_ = 0;
  double long_credit_ = 0;
  Ticks long_look_;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_ECONOMY_INVESTOR_H_
