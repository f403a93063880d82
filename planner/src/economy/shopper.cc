#include "planner/src/economy/shopper.h"

#include <algorithm>
#include <tuple>

namespace goap::internal::inline planner {
namespace {

// The first purchases change the most, so each of them is chosen with all figures renewed.
constexpr int64_t kCarefulChoices = 8;
// Things are bought in bulk as far as that changes neither the pace nor the price by this share.
constexpr double kBulk = 1.0 / 128;
// With less than this share of another's pace at the same cost, it will not catch up.
constexpr double kBehind = 0.8;
constexpr int64_t kLargestBulk = int64_t{1} << 60;

}  // namespace

Shopper::Shopper(Moves& moves, Means& means, Rule rule, double haul, const Position& start)
    : Habit(moves, means), rule_(rule), haul_(haul) {
  for (const ActionId action : Offered(start, /*with_reversible=*/false))
    offers_.push_back({{action}, start});
}

Coroutine<const Position*> Shopper::Choose(const Position& from, double bound,
                                           std::vector<Purchase>& order) {
  const Subgoal& currency = *moves_.task().currency;
  if (choices_ == 0)
    pace_ = co_await means_.Pace(currency, sample_, LimitsFor(bound).deadline, from);
  if (++choices_ > 2 * kCarefulChoices && IsBehind(from.cost)) co_return nullptr;
  for (size_t i = 0; i < offers_.size(); ++i) {
    Offer& offer = offers_[oldest_++ % offers_.size()];
    co_await Appraise(offer, from, bound);
    if (offer.is_open && choices_ > kCarefulChoices) break;
  }
  Offer* best = Best();
  for (; best == nullptr || best->tried_for != choices_; best = Best()) {
    if (best != nullptr) {
      co_await Appraise(*best, from, bound);
      continue;
    }
    ran_long_ = false;
    for (Offer& offer : offers_) co_await Appraise(offer, from, bound);
    if (Best() == nullptr && !(ran_long_ && RaiseAllowance())) co_return nullptr;
  }
  NoteWorkOfChoice(best->work);
  order.push_back(best->purchase);
  best->was_bought = true;
  const auto times = static_cast<double>(best->purchase.times);
  pace_ += best->gain * times;
  history_.emplace_back(best->position.cost, pace_);
  sample_ = std::max({sample_, 2 * best->price * times, pace_ * haul_});
  co_return &best->position;
}

Coroutine<> Shopper::Appraise(Offer& offer, const Position& from, double bound) {
  const Subgoal& currency = *moves_.task().currency;
  const Ticks before = moves_.work().used;
  const Limits limits = LimitsFor(bound);
  const BigNumber known_price = offer.price;
  const bool was_bought = offer.was_bought;
  offer.tried_for = choices_;
  offer.is_open = IsOffered(offer.purchase.action, from);
  if (offer.is_open) {
    Resize(offer);
    offer.is_open = co_await means_.Perform(offer.purchase, from, limits, offer.position);
  }
  offer.work = moves_.work().used - before;
  ran_long_ = ran_long_ || moves_.work().used >= limits.deadline;
  if (!offer.is_open) {
    offer.gain = offer.price = 0;
    offer.purchase.times = 1;
    co_return {};
  }
  const auto times = static_cast<double>(offer.purchase.times);
  const BigNumber kept =
      SidesOf(currency, offer.position, moves_).more - SidesOf(currency, from, moves_).more;
  offer.price = std::max<BigNumber>(pace_ * (offer.position.cost - from.cost) - kept, 0) / times;
  const BigNumber pace =
      co_await means_.Pace(currency, sample_, LimitsFor(bound).deadline, offer.position);
  offer.gain = (pace - pace_) / times;
  sees_all_gains_ = sees_all_gains_ && offer.gain > 0;
  if (was_bought) offer.is_steady = (offer.price - known_price).Abs() < offer.price * kBulk;
  co_return {};
}

void Shopper::Resize(Offer& offer) const {
  int64_t& times = offer.purchase.times;
  const bool is_small = offer.gain > 0 && offer.gain * static_cast<double>(times) < pace_ * kBulk;
  if (offer.was_bought) {
    times = is_small && offer.is_steady ? std::min(2 * times, kLargestBulk) : (times + 1) / 2;
  }
  offer.was_bought = false;
  const BigNumber price = offer.price * static_cast<double>(times);
  offer.purchase.surplus = price > 0 ? std::max((pace_ * haul_ / price).ToDouble(), 1.0) : 1;
}

bool Shopper::IsBehind(double cost) const {
  if (leader_ == nullptr) return false;
  const auto later =
      std::ranges::upper_bound(leader_->history_, cost, {}, &std::pair<double, BigNumber>::first);
  return later != leader_->history_.begin() && later[-1].second * kBehind > pace_;
}

// What shows no gain comes last, since it may pay later.
Shopper::Offer* Shopper::Best() {
  const auto rank = [&](const Offer& offer) {
    const bool pays = rule_ == Rule::kPayback && offer.gain > 0;
    const BigNumber wait = pace_ > 0 ? offer.price / pace_ : offer.position.cost;
    return std::tuple(!offer.is_open, !pays, pays ? wait + offer.price / offer.gain : offer.price);
  };
  moves_.work().used += 12 * std::ssize(offers_);
  const auto best = std::ranges::min_element(offers_, {}, rank);
  return best != offers_.end() && best->is_open ? &*best : nullptr;
}

}  // namespace goap::internal::inline planner
