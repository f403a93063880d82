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

// Estimates what meeting each demand would cost from one state, as if yields and prices stayed as
// they are there. Costs flow along chains: a bar costs a smelting and two ore. The estimates may
// err either way, and are infinite where no way is seen.
class Appraisal {
 public:
  // Reuses its storage, and refers to both arguments.
  void Reset(const Query& query, const Economy& economy);

  // Appraises `state`, which `gauge` has loaded.
  void Update(const State& state, Gauge& gauge);

  // The cost of meeting an offer's needs and applying it once.
  double CostOfOffer(uint32_t offer) const { return Quote(offer, 1, nullptr); }
  // The cost of closing so much of a demand's gap by the offer that is linked to it.
  double CostByLink(uint32_t link, double amount) const;

  // The cost of one more unit of a demand.
  double UnitCost(uint32_t demand) const { return demands_[demand].unit; }
  // The product of the unit costs of all that the goal and investments ask for. It falls with any
  // gain in productivity, whether or not the goal profits from it directly.
  Product Scarcity() const;

  // The cost of going to where the offer can be applied and away again, judged by the last move.
  double RoundTrip(const Offer& offer) const;

  // What the currencies in the state of `gauge` would cost here.
  double Worth(const Gauge& gauge) const;

 private:
  struct DemandValues {
    double gap = 0;
    double total = 0;      // The cost of closing the gap.
    double unit = 0;       // The cost of each further unit.
    double size = 0;       // The side that must be greater.
    bool open = false;     // Whether it can be met without investing.
    bool settled = false;  // Whether `unit` is final.
  };
  struct OfferValues {
    double cost = 0;
    bool open = false;
  };

  void FindOpenOffers();
  void FindUnitCosts(bool only_open);
  void FindTotals();
  double UnitCostByLink(uint32_t link) const;
  double Quote(uint32_t index, double times, const Demand* purpose) const;
  double Use(const Need& need) const;
  double TripsPerUse(const Offer& offer, const Need& cap) const;

  const Query* query_ = nullptr;
  const Economy* economy_ = nullptr;
  std::vector<DemandValues> demands_;
  std::vector<OfferValues> offers_;
  std::vector<double> gains_;  // By link.
  // One demand for each stock that the goal or an investment asks for.
  std::vector<uint32_t> currencies_;
};

// Whether a need that an offer uses up is room for the very stock that the offer is to supply.
// Making such room would undo the work, so it limits the length of a run instead.
inline bool IsCap(const Demand& need, double use, const Demand* purpose) {
  return use > 0 && purpose != nullptr && (need.stocks & purpose->stocks) != 0;
}

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_ECONOMY_COST_ESTIMATOR_H_
