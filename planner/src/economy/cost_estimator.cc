#include "planner/src/economy/cost_estimator.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "planner/src/task/costs.h"

namespace goap::internal::inline planner {
namespace {

// Each round carries costs at least one link further along a chain or a route.
constexpr int kMaxRounds = 32;

constexpr Ticks kTicksPerNeed = 6;

// Gains smaller than this do not call for another round, or a cycle of trades would never settle.
constexpr double kSettled = 0.999;

// Lowers `value` to `candidate`, and returns whether that was a notable change.
bool Lower(double& value, double candidate) {
  const bool notable = candidate < value * kSettled;
  if (candidate < value) value = candidate;
  return notable;
}

// A product in which none of something costs nothing, even at an infinite price.
double Times(double amount, double price) { return amount > 0 && price > 0 ? amount * price : 0; }

// Sums costs, but takes only the greatest among neighboring needs for the same stocks.
class NeedSum {
 public:
  void Add(const Subgoal& subgoal, double cost) {
    if (subgoal.stocks == 0 || subgoal.stocks != stocks_) sum_ += std::exchange(greatest_, 0);
    stocks_ = subgoal.stocks;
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
  query.work->used += 20 + 10 * std::ssize(query.cost_callbacks);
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

void CostEstimator::Reset(const Query& query, const EconomyModel& economy) {
  query_ = &query;
  economy_ = &economy;
  subgoals_.resize(economy.subgoals().size());
  achievers_.resize(economy.achievers().size());
  gains_.resize(economy.links().size());
  currencies_.clear();
  uint64_t seen = 0;
  for (const Achiever& achiever : economy.achievers()) {
    if (achiever.action != kNoIndex && !achiever.invests) continue;
    for (const Need& need : economy.needs(achiever)) {
      const Subgoal& subgoal = economy.subgoals()[need.subgoal];
      if (!subgoal.is_threshold() || (subgoal.stocks & ~seen) == 0) continue;
      seen |= subgoal.stocks;
      currencies_.push_back(need.subgoal);
    }
  }
}

void CostEstimator::Update(const State& state, GapEvaluator& gaps) {
  for (size_t i = 0; i < subgoals_.size(); ++i) {
    const Subgoal& subgoal = economy_->subgoals()[i];
    const double gap = gaps.Gap(subgoal);
    subgoals_[i] = {.gap = gap,
                    .total = gap > 0 ? kInfinity : 0,
                    .unit = kInfinity,
                    .size = subgoal.is_threshold() ? gaps.Amount(subgoal, subgoal.more) : 0,
                    .open = gap <= 0};
  }
  for (size_t i = 0; i < achievers_.size(); ++i) {
    const Achiever& achiever = economy_->achievers()[i];
    achievers_[i] = {.cost =
                         achiever.action == kNoIndex ? 0 : CostOf(*query_, achiever.action, state)};
    const bool works = gaps.Try(achiever, GapEvaluator::Trial::kTypical);
    for (uint32_t link = achiever.first_link; link < achiever.first_link + achiever.link_count;
         ++link) {
      gains_[link] = works ? gaps.Gain(economy_->subgoals()[economy_->links()[link].subgoal]) : 0;
    }
  }
  FindOpenAchievers();
  // What has to be unlocked first counts only where nothing else supplies a subgoal, so that
  // unlocking it shows as a gain.
  FindUnitCosts(/*only_open=*/true);
  FindUnitCosts(/*only_open=*/false);
  FindTotals();
}

double CostEstimator::CostByLink(uint32_t link, double amount) const {
  if (!(gains_[link] > 0)) return kInfinity;
  const auto [achiever, subgoal] = economy_->links()[link];
  const double times = amount < kInfinity ? amount / gains_[link] : 1;
  const bool drains = economy_->achievers()[achiever].drain_subgoal != kNoIndex;
  return CostOfApplying(achiever, drains ? times : std::ceil(times),
                        &economy_->subgoals()[subgoal]);
}

Product CostEstimator::Scarcity() const {
  Product product;
  for (const uint32_t subgoal : currencies_) product.Multiply(subgoals_[subgoal].unit);
  return product;
}

double CostEstimator::RoundTrip(const Achiever& achiever) const {
  double trip = 0;
  for (const Need& need : economy_->needs(achiever)) {
    const Subgoal& subgoal = economy_->subgoals()[need.subgoal];
    if (subgoal.kind != Subgoal::Kind::kLogic || subgoal.lasting) continue;
    double way = kInfinity;
    for (const uint32_t link : economy_->suppliers(subgoal)) {
      if (gains_[link] > 0) way = std::min(way, achievers_[economy_->links()[link].achiever].cost);
    }
    if (way < kInfinity) trip += 2 * way;
  }
  return trip;
}

double CostEstimator::Worth(const GapEvaluator& gaps) const {
  double sum = 0;
  for (const uint32_t index : currencies_) {
    const Subgoal& subgoal = economy_->subgoals()[index];
    const double worth = Times(gaps.Amount(subgoal, subgoal.more), subgoals_[index].unit);
    if (worth < kInfinity) sum += worth;
  }
  return sum;
}

void CostEstimator::FindOpenAchievers() {
  for (bool changed = true; changed;) {
    changed = false;
    query_->work->used += 4 * std::ssize(achievers_);
    for (size_t i = 0; i < achievers_.size(); ++i) {
      const Achiever& achiever = economy_->achievers()[i];
      const auto is_open = [&](const Need& need) { return subgoals_[need.subgoal].open; };
      if (achievers_[i].open || !std::ranges::all_of(economy_->needs(achiever), is_open)) continue;
      achievers_[i].open = changed = true;
      if (achiever.invests) continue;
      for (uint32_t link = achiever.first_link; link < achiever.first_link + achiever.link_count;
           ++link) {
        subgoals_[economy_->links()[link].subgoal].open |= gains_[link] > 0;
      }
    }
  }
}

void CostEstimator::FindUnitCosts(bool only_open) {
  for (SubgoalValues& subgoal : subgoals_) subgoal.settled = subgoal.unit < kInfinity;
  bool changed = true;
  for (int round = 0; changed && round < kMaxRounds; ++round) {
    changed = false;
    query_->work->used += 2 * std::ssize(gains_);
    for (uint32_t link = 0; link < gains_.size(); ++link) {
      const auto [achiever, subgoal] = economy_->links()[link];
      if (gains_[link] > 0 && !subgoals_[subgoal].settled &&
          (achievers_[achiever].open || !only_open)) {
        changed |= Lower(subgoals_[subgoal].unit, UnitCostByLink(link));
      }
    }
  }
}

void CostEstimator::FindTotals() {
  bool changed = true;
  for (int round = 0; changed && round < kMaxRounds; ++round) {
    changed = false;
    query_->work->used += 2 * std::ssize(gains_);
    for (uint32_t link = 0; link < gains_.size(); ++link) {
      SubgoalValues& subgoal = subgoals_[economy_->links()[link].subgoal];
      if (subgoal.gap > 0) changed |= Lower(subgoal.total, CostByLink(link, subgoal.gap));
    }
  }
}

double CostEstimator::UnitCostByLink(uint32_t link) const {
  const auto [index, purpose] = economy_->links()[link];
  const Achiever& achiever = economy_->achievers()[index];
  query_->work->used += kTicksPerNeed * (1 + achiever.need_count);
  NeedSum sum;
  for (const Need& need : economy_->needs(achiever)) {
    const Subgoal& subgoal = economy_->subgoals()[need.subgoal];
    const bool caps = IsCap(subgoal, Use(need), &economy_->subgoals()[purpose]);
    sum.Add(subgoal,
            caps ? TripsPerUse(achiever, need) : Times(Use(need), subgoals_[need.subgoal].unit));
  }
  return ((achiever.drains_all ? 0 : achievers_[index].cost) + sum.total()) / gains_[link];
}

double CostEstimator::CostOfApplying(uint32_t index, double times, const Subgoal* purpose) const {
  const Achiever& achiever = economy_->achievers()[index];
  query_->work->used += kTicksPerNeed * (1 + achiever.need_count);
  NeedSum sum;
  for (const Need& need : economy_->needs(achiever)) {
    const Subgoal& subgoal = economy_->subgoals()[need.subgoal];
    const SubgoalValues& values = subgoals_[need.subgoal];
    if (IsCap(subgoal, Use(need), purpose)) {
      sum.Add(subgoal, Times(times, TripsPerUse(achiever, need)));
      continue;
    }
    const double margin =
        Times(need.subgoal == achiever.drain_subgoal ? times : times - 1, Use(need));
    sum.Add(subgoal, values.total + Times(margin + std::min(values.gap, 0.0), values.unit));
  }
  return Times(achiever.drains_all ? 1 : std::max(times, 1.0), achievers_[index].cost) +
         sum.total();
}

double CostEstimator::Use(const Need& need) const {
  return need.link == kNoIndex ? 0 : std::max(-gains_[need.link], 0.0);
}

// A cap breaks a run into loads. Each load is charged for going away and coming back.
double CostEstimator::TripsPerUse(const Achiever& achiever, const Need& cap) const {
  // A trace even without a way to go, so that more room always counts as a gain.
  const double trip = RoundTrip(achiever) + 1e-6;
  return trip * Use(cap) / std::max(subgoals_[cap.subgoal].size, Use(cap));
}

}  // namespace goap::internal::inline planner
