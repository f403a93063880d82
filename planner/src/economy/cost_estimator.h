#ifndef GOAP_PLANNER_SRC_ECONOMY_COST_ESTIMATOR_H_
#define GOAP_PLANNER_SRC_ECONOMY_COST_ESTIMATOR_H_

#include <cstdint>
#include <vector>

#include "planner/src/economy/economy_model.h"
#include "planner/src/economy/gap_evaluator.h"

namespace goap::internal::inline planner {

// What one application of the action at `position` in the query costs in `state`, extras included.
// Infinite if its cost rules it out.
double CostOf(const Query& query, uint32_t position, const State& state);

// A product of many costs, which may be far beyond the range of a double.
class Product {
 public:
  void Multiply(double factor);
  // Orders products as their values do.
  double rank() const { return exponent_ + 2 * mantissa_; }
  double DividedBy(const Product& other) const;

 private:
  double mantissa_ = 1;
  int exponent_ = 0;
};

// Estimates what meeting each subgoal would cost from one state, as if yields and prices stayed as
// they are there. Costs flow along chains: a bar costs a smelting and two ore. The estimates may
// err either way, and are infinite where no way is seen.
class CostEstimator {
 public:
  // Reuses its storage, and refers to both arguments.
  void Reset(const Query& query, const EconomyModel& economy);

  // Estimates from `state`, which `gaps` has loaded.
  void Update(const State& state, GapEvaluator& gaps);

  // The cost of meeting an achiever's needs and applying it once.
  double CostOfAchiever(uint32_t achiever) const { return CostOfApplying(achiever, 1, nullptr); }
  // The cost of closing so much of a subgoal's gap by the achiever that is linked to it.
  double CostByLink(uint32_t link, double amount) const;

  // The cost of one more unit of a subgoal.
  double UnitCost(uint32_t subgoal) const { return subgoals_[subgoal].unit; }
  // The product of the unit costs of all that the goal and investments ask for. It falls with any
  // gain in productivity, whether or not the goal profits from it directly.
  Product Scarcity() const;

  // The cost of going to where the achiever can be applied and away again, judged by the last move.
  double RoundTrip(const Achiever& achiever) const;

  // What the currencies in the state of `gaps` would cost here.
  double Worth(const GapEvaluator& gaps) const;

 private:
  struct SubgoalValues {
    double gap = 0;
    double total = 0;      // The cost of closing the gap.
    double unit = 0;       // The cost of each further unit.
    double size = 0;       // The side that must be greater.
    bool open = false;     // Whether it can be met without investing.
    bool settled = false;  // Whether `unit` is final.
  };
  struct AchieverValues {
    double cost = 0;
    bool open = false;
  };

  void FindOpenAchievers();
  void FindUnitCosts(bool only_open);
  void FindTotals();
  double UnitCostByLink(uint32_t link) const;
  double CostOfApplying(uint32_t index, double times, const Subgoal* purpose) const;
  double Use(const Need& need) const;
  double TripsPerUse(const Achiever& achiever, const Need& cap) const;

  const Query* query_ = nullptr;
  const EconomyModel* economy_ = nullptr;
  std::vector<SubgoalValues> subgoals_;
  std::vector<AchieverValues> achievers_;
  std::vector<double> gains_;  // By link.
  // One subgoal for each stock that the goal or an investment asks for.
  std::vector<uint32_t> currencies_;
};

// Whether a need that an achiever uses up is room for the very stock that the achiever is to
// supply. Making such room would undo the work, so it limits the length of a run instead.
inline bool IsCap(const Subgoal& need, double use, const Subgoal* purpose) {
  return use > 0 && purpose != nullptr && (need.stocks & purpose->stocks) != 0;
}

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_ECONOMY_COST_ESTIMATOR_H_
