#include "planner/src/economy/exchange.h"

#include <algorithm>
#include <span>
#include <utility>

namespace goap::internal::inline planner {
namespace {

constexpr int64_t kLargestBundle = 64;
// Bundles take long to try, so that is done only when the cost has grown by this factor, or after
// so many choices.
constexpr double kGrowthBetweenBundles = 1.06;
constexpr int kChoicesBetweenBundles = 16;
constexpr int64_t kLongestCommitment = 12;
constexpr double kGrowthBetweenRests = 1.25;
constexpr int kLongestRest = 4;
constexpr Ticks kLeastTrial = 100'000;
// An offer is far off if it takes so many times as long as the choice, or as that share of all the
// time so far. The first purchases change too much for any to be.
constexpr double kFar = 4;
constexpr double kNearShare = 64;
constexpr size_t kCarefulPurchases = 24;
constexpr Ticks kDearTrial = 5000;
constexpr size_t kFewOffers = 6;
// A trifle puts the choice off by no more than this share of the time so far.
constexpr double kTrifle = 1.0 / 32;

}  // namespace

Exchange::Exchange(Moves& moves, Means& means, Rule rule, const Position& start)
    : Habit(moves, means), rule_(rule), both_(start), step_(start) {
  for (const ActionId action : Offered(start, /*with_reversible=*/rule == Rule::kBothSooner))
    offers_.push_back({action, 1, start});
  single_count_ = offers_.size();
  for (size_t i = 0; rule == Rule::kBothSooner && i < single_count_; ++i) {
    const ActionId action = offers_[i].action;
    const Roles& roles = moves.task().roles;
    if (roles[action] == Role::kInvestment && !roles.milestones[Index(action)].values.empty())
      offers_.push_back({action, 0, start});
  }
}

Coroutine<const Position*> Exchange::Choose(const Position& from, double bound,
                                            std::vector<Purchase>& order) {
  const Offer* choice = nullptr;
  for (bool ran_long = false; choice == nullptr; ran_long = false) {
    choice = co_await TryOffers(from, bound, ran_long);
    if (choice == nullptr && !(ran_long && RaiseAllowance())) co_return nullptr;
  }
  NoteWorkOfChoice(choice->work);
  if (rule_ == Rule::kBothSooner) choice = co_await FirstOfAll(*choice);
  for (const Offer& cheap : offers_) {
    if (!cheap.is_open || &cheap == choice || rule_ == Rule::kSoonest) continue;
    if (!co_await IsTrifle(cheap, *choice, from)) continue;
    choice = &cheap;
    break;
  }
  // What is far off stays so for a while.
  const double wait = std::max(choice->position.cost - from.cost, from.cost / kNearShare);
  for (Offer& offer : offers_) {
    if (!offer.is_open || &offer == choice || offer.times > 1 || offer.work < kDearTrial ||
        order.size() < kCarefulPurchases || offers_.size() <= kFewOffers)
      continue;
    for (double far = kFar * wait;
         offer.position.cost - from.cost > far && offer.rest < 4 * kLongestRest; far *= 2)
      offer.rest += 2;
  }
  // Part of a long bundle is enough for now, since something else may then come between.
  order.insert(order.end(), std::min(choice->times, kLongestCommitment), {choice->action});
  offers_[choice - offers_.data()].is_pending = choice->times > kLongestCommitment;
  if (choice->times == 1) co_return &choice->position;
  const bool bought =
      co_await means_.Perform({choice->action}, from, means_.Within(bound, kTrialTicks), step_);
  co_return bought ? &step_ : nullptr;
}

Coroutine<const Exchange::Offer*> Exchange::FirstOfAll(const Offer& soonest) {
  const std::span<Offer> singles = std::span(offers_).first(single_count_);
  const Offer* single = &soonest;
  for (const Offer& rival : singles) {
    if (rival.is_open && &rival != single && co_await ComesFirst(rival, *single)) single = &rival;
  }
  const Offer* choice = single;
  for (Offer& bundle : std::span(offers_).subspan(single_count_)) {
    // Whether the rest of a bundle is worth having at once shows when its next one is not.
    bundle.is_pending = bundle.is_open && bundle.action == single->action;
    if (!bundle.is_open || bundle.is_pending || !co_await ComesFirst(bundle, *choice)) continue;
    // Against something small, that may be no more than the rounding of its many steps.
    bool is_first = true;
    for (const Offer& rival : singles) {
      if (!is_first || !rival.is_open || &rival == single || rival.action == bundle.action)
        continue;
      is_first = !co_await ComesFirst(rival, bundle);
    }
    if (is_first) choice = &bundle;
  }
  co_return choice;
}

Coroutine<const Exchange::Offer*> Exchange::TryOffers(const Position& from, double bound,
                                                      bool& ran_long) {
  const bool tries_bundles =
      from.cost >= bundles_tried_at_ * kGrowthBetweenBundles || --until_bundles_ == 0;
  if (tries_bundles) {
    bundles_tried_at_ = from.cost;
    until_bundles_ = kChoicesBetweenBundles;
  }
  // So much time has passed that what was far off may be near.
  const bool ends_rests = from.cost >= rests_ended_at_ * kGrowthBetweenRests ||
                          (tries_bundles && offers_.size() > single_count_);
  if (ends_rests) rests_ended_at_ = from.cost;
  const Offer* soonest = nullptr;
  for (size_t i = 0; i < offers_.size(); ++i) {
    Offer& offer = offers_[i];
    const bool is_bundle = i >= single_count_;
    const bool was_pending = std::exchange(offer.is_pending, false);
    if (is_bundle)
      offer.times = tries_bundles || was_pending ? DistanceToMilestone(offer.action, from) : 0;
    offer.is_open = false;
    if (offer.times == 0 || !IsOffered(offer.action, from)) continue;
    if (offer.rest > 0 && !ends_rests) {
      --offer.rest;
      ran_long = true;
      continue;
    }
    Limits limits = LimitsFor(bound);
    if (is_bundle) limits.deadline += (limits.deadline - moves_.work().used) * offer.times / 8;
    const Ticks before = moves_.work().used;
    offer.is_open = co_await Repeat(offer, from, limits, offer.position);
    offer.work = moves_.work().used - before;
    offer.is_open = offer.is_open && !GoesToAndFro(offer);
    const bool is_late = !offer.is_open && moves_.work().used >= limits.deadline;
    ran_long = ran_long || is_late;
    offer.rest = is_late ? offer.next_rest : 0;
    offer.next_rest = is_late ? std::min(2 * offer.next_rest + 1, kLongestRest) : 0;
    if (!offer.is_open || is_bundle ||
        (soonest != nullptr && offer.position.cost >= soonest->position.cost))
      continue;
    soonest = &offer;
    if (rule_ == Rule::kSoonest) bound = offer.position.cost;
  }
  for (Offer& offer : offers_) offer.rest = soonest != nullptr ? offer.rest : 0;
  co_return soonest;
}

Coroutine<bool> Exchange::ComesFirst(const Offer& rival, const Offer& offer) {
  const Ticks allowance = 4 * (rival.work + offer.work) + kLeastTrial;
  const Limits limits = means_.Within(kInfinity, allowance);
  const bool follows = co_await Repeat(rival, offer.position, limits, both_);
  // The offer may cut off the way to the rival, unless it just makes that needless.
  if (!follows &&
      (moves_.work().used >= limits.deadline || !IsOffered(rival.action, offer.position)))
    co_return false;
  const double second = follows ? both_.cost : kInfinity;
  if (!(rival.position.cost <= second)) co_return false;
  const BigNumber left_over = Savings(both_);
  const bool is_as_soon =
      co_await Repeat(offer, rival.position, means_.Within(Above(second), allowance), both_);
  // Where work comes in whole steps, the difference is often less than one.
  co_return is_as_soon && (both_.cost < second || Savings(both_) > left_over);
}

BigNumber Exchange::Savings(const Position& position) const {
  const Subgoal* currency = moves_.task().currency;
  return currency != nullptr ? SidesOf(*currency, position, moves_).more : 0;
}

Coroutine<bool> Exchange::IsTrifle(const Offer& cheap, const Offer& offer, const Position& from) {
  const double delay = offer.position.cost * kTrifle;
  if (!(cheap.position.cost - from.cost < delay) || !IsUsedUp(cheap)) co_return false;
  const Limits limits = means_.Within(offer.position.cost + delay, 4 * offer.work + kLeastTrial);
  co_return co_await Repeat(offer, cheap.position, limits, both_);
}

// Whether it has taken going back a stage to get to the next.
bool Exchange::GoesToAndFro(const Offer& offer) const {
  const Roles& roles = moves_.task().roles;
  const auto goes_back = [&](const Purchase& each) {
    return roles[each.action] == Role::kAdjustment;
  };
  return std::ranges::count(roles.reversible, offer.action) > 0 &&
         std::ranges::any_of(offer.position.purchases, goes_back);
}

bool Exchange::IsUsedUp(const Offer& offer) const {
  return std::ranges::any_of(moves_.task().needs[Index(offer.action)], [&](const Subgoal& need) {
    return !need.is_quantity && !need.has_work && !moves_.Holds(need.condition, offer.position);
  });
}

Coroutine<bool> Exchange::Repeat(const Offer& offer, const Position& from, Limits limits,
                                 Position& to) {
  bool bought = co_await means_.Perform({offer.action}, from, limits, to);
  for (int64_t i = 1; i < offer.times && bought; ++i) {
    bought = co_await means_.Perform({offer.action}, to, limits, step_);
    if (bought) to.Follow(step_);
  }
  co_return bought;
}

// 0 if none is near, or one is enough.
int64_t Exchange::DistanceToMilestone(ActionId action, const Position& position) const {
  const Roles::Milestones& milestones = moves_.task().roles.milestones[Index(action)];
  const int64_t level = ValueOf(position.simulation.facts(), milestones.level).bits;
  const auto next = std::ranges::upper_bound(milestones.values, level);
  if (next == milestones.values.end()) return 0;
  const uint64_t distance = static_cast<uint64_t>(*next) - static_cast<uint64_t>(level);
  return distance > 1 && distance <= kLargestBundle ? static_cast<int64_t>(distance) : 0;
}

}  // namespace goap::internal::inline planner
