#include "planner/src/simulated/investor.h"

#include <algorithm>
#include <span>
#include <utility>

namespace goap::internal::inline planner {
namespace {

constexpr int64_t kLargestBundle = 64;
// Bundles take long to try, so that is done only when the cost has grown by this factor.
constexpr double kGrowthBetweenBundles = 1.03;
// It stops once this many purchases have brought nothing, and as many as all before them.
constexpr size_t kFruitlessPurchases = 256;

}  // namespace

Investor::Investor(const Moves& moves, Means& means, Judge& judge, Habit habit,
                   const Position& start)
    : moves_(moves), means_(means), judge_(judge), habit_(habit), both_(start), step_(start) {
  const Roles& roles = moves.task().roles;
  for (const ActionId action : moves.query().actions) {
    if (roles[action] == Role::kInvestment) offers_.push_back({action, 1, start});
  }
  single_count_ = offers_.size();
  for (size_t i = 0; habit == Habit::kExchange && i < single_count_; ++i) {
    const ActionId action = offers_[i].action;
    if (!roles.milestones[Index(action)].values.empty()) offers_.push_back({action, 0, start});
  }
}

Job<> Investor::Play(Position& position) {
  const Work& work = moves_.work();
  std::optional<BigNumber> best;
  size_t fruitful = 0;
  // Beyond a start, judging gets four times the work that buying does.
  Ticks credit = kTrialTicks;
  for (size_t place = 0; place < 2 * fruitful + kFruitlessPurchases || !judge_.best_score();
       ++place) {
    const Ticks before = work.used;
    if (!co_await Buy(place, position, step_)) break;
    position.Follow(step_);
    const Ticks after = work.used;
    credit += 4 * (after - before);
    if (credit < 0) continue;
    both_.BranchFrom(position);
    const std::optional<BigNumber> score = co_await judge_.Finish(kInfinity, kTrialTicks, both_);
    credit -= work.used - after;
    if (score && best && *score >= *best) continue;
    if (score || !best) fruitful = place;
    best = score ? score : best;
    if (score && (!judge_.best_score() || *score < *judge_.best_score()))
      co_await judge_.Offer(position, kTrialTicks);
  }
  co_await judge_.Offer(position, kTrialTicks);
  co_return {};
}

Job<bool> Investor::Buy(size_t place, const Position& from, Position& to) {
  if (place == order_.size() && !co_await ExtendOrder(from)) co_return false;
  const Means::Limits limits = {judge_.bound(), moves_.work().used + kTrialTicks};
  co_return co_await means_.Perform(order_[place], from, limits, to);
}

Job<bool> Investor::ExtendOrder(const Position& position) {
  const bool tries_bundles = position.cost >= bundles_tried_at_ * kGrowthBetweenBundles;
  if (tries_bundles) bundles_tried_at_ = position.cost;
  const Offer* choice = nullptr;
  double bound = judge_.bound();
  for (size_t i = 0; i < offers_.size(); ++i) {
    Offer& offer = offers_[i];
    if (i >= single_count_)
      offer.times = tries_bundles ? DistanceToMilestone(offer.action, position) : 0;
    offer.is_open = offer.times > 0 && co_await Repeat(offer, position, bound, offer.position);
    if (!offer.is_open || (choice != nullptr && offer.position.cost >= choice->position.cost))
      continue;
    choice = &offer;
    if (habit_ == Habit::kSoonest) bound = offer.position.cost;
  }
  if (choice == nullptr) co_return false;
  for (const Offer& rival : offers_) {
    if (habit_ == Habit::kSoonest || !rival.is_open || rival.action == choice->action) continue;
    if (co_await ComesFirst(rival, *choice)) choice = &rival;
  }
  order_.insert(order_.end(), choice->times, choice->action);
  co_return true;
}

Job<bool> Investor::ComesFirst(const Offer& rival, const Offer& offer) {
  if (!co_await Repeat(rival, offer.position, kInfinity, both_)) co_return false;
  const double second = both_.cost;
  co_return rival.position.cost < second&& co_await Repeat(offer, rival.position, second, both_);
}

Job<bool> Investor::Repeat(const Offer& offer, const Position& from, double bound, Position& to) {
  const Means::Limits limits = {bound, moves_.work().used + kTrialTicks};
  if (!co_await means_.Perform(offer.action, from, limits, to)) co_return false;
  for (int64_t i = 1; i < offer.times; ++i) {
    if (!co_await means_.Perform(offer.action, to, limits, step_)) co_return false;
    to.Follow(step_);
  }
  co_return true;
}

// 0 if none is near, or one is enough.
int64_t Investor::DistanceToMilestone(ActionId action, const Position& position) const {
  const Roles::Milestones& milestones = moves_.task().roles.milestones[Index(action)];
  const int64_t level = ValueOf(position.simulation.facts(), milestones.level).bits;
  const auto next = std::ranges::upper_bound(milestones.values, level);
  if (next == milestones.values.end()) return 0;
  const uint64_t distance = static_cast<uint64_t>(*next) - static_cast<uint64_t>(level);
  return distance > 1 && distance <= kLargestBundle ? static_cast<int64_t>(distance) : 0;
}

}  // namespace goap::internal::inline planner
