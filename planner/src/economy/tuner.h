#ifndef GOAP_PLANNER_SRC_ECONOMY_TUNER_H_
#define GOAP_PLANNER_SRC_ECONOMY_TUNER_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "planner/src/economy/habit.h"
#include "planner/src/economy/improver.h"

namespace goap::internal::inline planner {

// How much a rule of thumb likes one purchase. Prices are taken as their logarithms to base 2.
struct Taste {
  friend bool operator==(const Taste&, const Taste&) = default;

  ActionId action = ActionId::kNone;
  // What is added to its price: always, and for each time that it has been bought in this run.
  double bias = 0;
  double satiety = 0;
  // The most times that it is bought in all.
  int64_t most = kForever;
  // For a prestige, the least that it has to multiply the bonus by.
  double least_gain = 0;
};

// Buys what is cheapest by its tastes. It knows nothing of what anything yields, so it is as good
// at bottlenecks, discounts and gains that come late as its tastes are.
class RuleOfThumb : public Habit {
 public:
  RuleOfThumb(Moves& moves, Means& means, std::span<const Taste> tastes, const Position& start);

  Coroutine<const Position*> Choose(const Position& from, double bound,
                                    std::vector<Purchase>& order) override;

  // In all, by the place of its taste.
  int64_t times_bought(size_t taste) const { return counts_[taste].in_all; }

 private:
  struct Count {
    int64_t in_run = 0;
    int64_t in_all = 0;
  };

  // Nothing if it is not to be had by work and waiting.
  std::optional<double> PriceOf(size_t place, const Position& position) const;
  double GainOf(ActionId prestige, const Position& position) const;

  std::span<const Taste> tastes_;
  std::vector<Count> counts_;
  std::vector<std::pair<double, size_t>> ranking_;
  Position branch_;
};

// Tunes a rule of thumb as a programmer tunes a bot: it changes a taste or two, plays the game
// again, and keeps what is no worse. One change moves all the purchases of a kind, which no series
// of small changes to their order may be able to.
class Tuner : public Improver {
 public:
  // No game gets more work than that.
  Tuner(Moves& moves, Means& means, Judge& judge, const Position& start, Ticks longest_game);

  bool has_hope() const override;
  Ticks handicap() const override;
  // Plays one game.
  Coroutine<> TakeTurn() override;

 private:
  Coroutine<bool> Play();
  void Change();

  Moves& moves_;
  Means& means_;
  Judge& judge_;
  const Position& start_;
  Ticks longest_game_;
  // The best so far, and those to try next.
  std::vector<Taste> tastes_;
  std::vector<Taste> trial_;
  size_t games_ = 0;
  size_t fruitless_ = 0;
  size_t unfinished_ = 0;
  std::vector<int64_t> times_bought_;
  std::optional<Score> score_;
  Ticks work_of_best_ = 0;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_ECONOMY_TUNER_H_
