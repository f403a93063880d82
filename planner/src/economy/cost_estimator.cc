#include "planner/src/economy/cost_estimator.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "planner/src/task/costs.h"

namespace goap::internal::inline planner {
namespace {

// Each round carries costs at least one link further along a chain or a route.
constexpr int kMaxRounds = 32;

// Gains smaller than this do not call for another round, or a cycle of trades would never settle.
constexpr double kSettled = 0.999;

// Lowers `value` to `offered`, and returns whether that was a notable change.
bool Lower(double& value, double offered) {
  const bool notable = offered < value * kSettled;
  if (offered < value) value = offered;
  return notable;
}

// A product in which none of something costs nothing, even at an infinite price.
double Times(double amount, double price) { return amount > 0 && price > 0 ? amount * price : 0; }

// Sums costs, but takes only the greatest among neighboring needs for the same stocks.
class NeedSum {
 public:
  void Add(const Demand& demand, double cost) {
    if (demand.stocks == 0 || demand.stocks != stocks_) sum_ += std::exchange(greatest_, 0);
    stocks_ = demand.stocks;
    greatest_ = std::max(greatest_, cost);
  }
  double total() const { return sum_ + greatest_; }

 private:
  uint64_t stocks_ = 0;
  double greatest_ = 0;
  double sum_ = 0;
};

}  // namespace

double CostOf(const Query& query, uint32_t position, const State& state) {
  const ActionId id = query.actions[position];
  const std::optional<double> own = query.domain->action(id).cost.Number(state);
  if (!own || *own < 0) return kInfinity;
  double cost = *own + query.extra_costs[position];
  for (const CostCallback& callback : query.cost_callbacks) {
    if (callback.action == id && callback.cost) cost += Sanitized(callback.cost(state));
  }
  return cost;
}

void Product::Multiply(double factor) {
  // Like ldexp, frexp is exact, so it gives the same result everywhere.
  int shift = 0;
  mantissa_ = std::frexp(mantissa_ * std::clamp(factor, 1e-307, 1e307), &shift);
  exponent_ += shift;
}

double Product::DividedBy(const Product& other) const {
  return std::ldexp(mantissa_ / other.mantissa_, exponent_ - other.exponent_);
}

void Appraisal::Reset(const Query& query, const Economy& economy) {
  query_ = &query;
  economy_ = &economy;
  demands_.resize(economy.demands().size());
  offers_.resize(economy.offers().size());
  gains_.resize(economy.links().size());
  currencies_.clear();
  uint64_t seen = 0;
  for (const Offer& offer : economy.offers()) {
    if (offer.action != kNoIndex && !offer.invests) continue;
    for (const Need& need : economy.needs(offer)) {
      const Demand& demand = economy.demands()[need.demand];
      if (!demand.is_threshold() || (demand.stocks & ~seen) == 0) continue;
      seen |= demand.stocks;
      currencies_.push_back(need.demand);
    }
  }
}

void Appraisal::Update(const State& state, Gauge& gauge) {
  for (size_t i = 0; i < demands_.size(); ++i) {
    const Demand& demand = economy_->demands()[i];
    const double gap = gauge.Gap(demand);
    demands_[i] = {.gap = gap,
                   .total = gap > 0 ? kInfinity : 0,
                   .unit = kInfinity,
                   .size = demand.is_threshold() ? gauge.Amount(demand, demand.more) : 0,
                   .open = gap <= 0};
  }
  for (size_t i = 0; i < offers_.size(); ++i) {
    const Offer& offer = economy_->offers()[i];
    offers_[i] = {.cost = offer.action == kNoIndex ? 0 : CostOf(*query_, offer.action, state)};
    const bool works = gauge.Try(offer, Gauge::Trial::kTypical);
    for (uint32_t link = offer.first_link; link < offer.first_link + offer.link_count; ++link) {
      gains_[link] = works ? gauge.Gain(economy_->demands()[economy_->links()[link].demand]) : 0;
    }
  }
  FindOpenOffers();
  // What has to be unlocked first counts only where nothing else supplies a demand, so that
  // unlocking it shows as a gain.
  FindUnitCosts(/*only_open=*/true);
  FindUnitCosts(/*only_open=*/false);
  FindTotals();
}

double Appraisal::CostByLink(uint32_t link, double amount) const {
  if (!(gains_[link] > 0)) return kInfinity;
  const auto [offer, demand] = economy_->links()[link];
  const double times = amount < kInfinity ? amount / gains_[link] : 1;
  const bool drains = economy_->offers()[offer].drain_demand != kNoIndex;
  return Quote(offer, drains ? times : std::ceil(times), &economy_->demands()[demand]);
}

Product Appraisal::Scarcity() const {
  Product product;
  for (const uint32_t demand : currencies_) product.Multiply(demands_[demand].unit);
  return product;
}

double Appraisal::RoundTrip(const Offer& offer) const {
  double trip = 0;
  for (const Need& need : economy_->needs(offer)) {
    const Demand& demand = economy_->demands()[need.demand];
    if (demand.kind != Demand::Kind::kLogic || demand.lasting) continue;
    double way = kInfinity;
    for (const uint32_t link : economy_->suppliers(demand)) {
      if (gains_[link] > 0) way = std::min(way, offers_[economy_->links()[link].offer].cost);
    }
    if (way < kInfinity) trip += 2 * way;
  }
  return trip;
}

double Appraisal::Worth(const Gauge& gauge) const {
  double sum = 0;
  for (const uint32_t index : currencies_) {
    const Demand& demand = economy_->demands()[index];
    const double worth = Times(gauge.Amount(demand, demand.more), demands_[index].unit);
    if (worth < kInfinity) sum += worth;
  }
  return sum;
}

void Appraisal::FindOpenOffers() {
  for (bool changed = true; changed;) {
    changed = false;
    for (size_t i = 0; i < offers_.size(); ++i) {
      const Offer& offer = economy_->offers()[i];
      const auto is_open = [&](const Need& need) { return demands_[need.demand].open; };
      if (offers_[i].open || !std::ranges::all_of(economy_->needs(offer), is_open)) continue;
      offers_[i].open = changed = true;
      if (offer.invests) continue;
      for (uint32_t link = offer.first_link; link < offer.first_link + offer.link_count; ++link) {
        demands_[economy_->links()[link].demand].open |= gains_[link] > 0;
      }
    }
  }
}

void Appraisal::FindUnitCosts(bool only_open) {
  for (DemandValues& demand : demands_) demand.settled = demand.unit < kInfinity;
  bool changed = true;
  for (int round = 0; changed && round < kMaxRounds; ++round) {
    changed = false;
    for (uint32_t link = 0; link < gains_.size(); ++link) {
      const auto [offer, demand] = economy_->links()[link];
      if (gains_[link] > 0 && !demands_[demand].settled && (offers_[offer].open || !only_open)) {
        changed |= Lower(demands_[demand].unit, UnitCostByLink(link));
      }
    }
  }
}

void Appraisal::FindTotals() {
  bool changed = true;
  for (int round = 0; changed && round < kMaxRounds; ++round) {
    changed = false;
    for (uint32_t link = 0; link < gains_.size(); ++link) {
      DemandValues& demand = demands_[economy_->links()[link].demand];
      if (demand.gap > 0) changed |= Lower(demand.total, CostByLink(link, demand.gap));
    }
  }
}

double Appraisal::UnitCostByLink(uint32_t link) const {
  const auto [index, purpose] = economy_->links()[link];
  const Offer& offer = economy_->offers()[index];
  NeedSum sum;
  for (const Need& need : economy_->needs(offer)) {
    const Demand& demand = economy_->demands()[need.demand];
    const bool caps = IsCap(demand, Use(need), &economy_->demands()[purpose]);
    sum.Add(demand, caps ? TripsPerUse(offer, need) : Times(Use(need), demands_[need.demand].unit));
  }
  return ((offer.drains_all ? 0 : offers_[index].cost) + sum.total()) / gains_[link];
}

double Appraisal::Quote(uint32_t index, double times, const Demand* purpose) const {
  const Offer& offer = economy_->offers()[index];
  NeedSum sum;
  for (const Need& need : economy_->needs(offer)) {
    const Demand& demand = economy_->demands()[need.demand];
    const DemandValues& values = demands_[need.demand];
    if (IsCap(demand, Use(need), purpose)) {
      sum.Add(demand, Times(times, TripsPerUse(offer, need)));
      continue;
    }
    const double margin = Times(need.demand == offer.drain_demand ? times : times - 1, Use(need));
    sum.Add(demand, values.total + Times(margin + std::min(values.gap, 0.0), values.unit));
  }
  return Times(offer.drains_all ? 1 : std::max(times, 1.0), offers_[index].cost) + sum.total();
}

double Appraisal::Use(const Need& need) const {
  return need.link == kNoIndex ? 0 : std::max(-gains_[need.link], 0.0);
}

// A cap breaks a run into loads. Each load is charged for going away and coming back.
double Appraisal::TripsPerUse(const Offer& offer, const Need& cap) const {
  // A trace even without a way to go, so that more room always counts as a gain.
  const double trip = RoundTrip(offer) + 1e-6;
  return trip * Use(cap) / std::max(demands_[cap.demand].size, Use(cap));
}

}  // namespace goap::internal::inline planner
