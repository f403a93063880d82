#include "planner/src/simulated/reordering.h"

#include <algorithm>
#include <utility>

namespace goap::internal::inline planner {
namespace {

constexpr size_t kMostCheckpoints = 256;
// After so many changes for each purchase without a new best, it goes back to the best.
constexpr size_t kWanderingPerPurchase = 100;
// The most by which a change may be worse, as a share of the score for each purchase.
constexpr double kMostTolerance = 0.1;
constexpr size_t kLongestToleratedOrder = 128;

}  // namespace

Reordering::Reordering(const Moves& moves, Means& means, Judge& judge, const Position& start,
                       bool rebalances)
    : moves_(moves),
      means_(means),
      judge_(judge),
      rebalances_(rebalances),
      checkpoints_{start},
      position_(start),
      step_(start) {
  for (const ActionId action : moves.query().actions) {
    if (IsChosen(action)) choices_.push_back(action);
  }
}

Job<> Reordering::TakeTurn() {
  co_await Pause(moves_.work());
  const Ticks before = moves_.work().used;
  means_.set_rebalances(rebalances_);
  if (known_best_ != judge_.best_score()) {
    trial_.clear();
    AppendPurchases(judge_.best_steps(), trial_);
    DropWhatCancels();
    co_await Consider(0, best_score_);
  } else if (++changes_since_best_ > kWanderingPerPurchase * (order_.size() + 1)) {
    changes_since_best_ = 0;
    trial_ = best_order_;
    co_await Consider(0, best_score_);
  }
  co_await TryChange();
  known_best_ = judge_.best_score();
  spent_ += moves_.work().used - before;
  co_return {};
}

bool Reordering::IsChosen(ActionId action) const {
  const Role role = moves_.task().roles[action];
  return role != Role::kWork && !(rebalances_ && role == Role::kAdjustment);
}

Job<> Reordering::TryChange() {
  trial_ = order_;
  moves_.work().used += 100 + 2 * std::ssize(order_);
  Change();
  if (Below(3) == 0) Change();
  DropWhatCancels();
  if (trial_ == order_) co_return {};
  const auto first =
      static_cast<size_t>(std::ranges::mismatch(trial_, order_).in1 - trial_.begin());
  const BigNumber worst = score_ + score_.Abs() * Tolerance();
  co_return co_await Consider(std::min(first / stride_, checkpoints_.size() - 1), worst);
}

Job<> Reordering::Consider(size_t checkpoint, BigNumber worst) {
  const double bound = moves_.task().maximize ? judge_.bound() : Above(worst.ToDouble());
  if (!co_await Play(trial_, checkpoint, bound)) co_return {};
  const std::optional<BigNumber> score = co_await judge_.Finish(bound, kTrialTicks, position_);
  if (!score || *score > worst) co_return {};
  trial_.resize(checkpoint * stride_);
  AppendPurchases(position_.steps, trial_);
  if (*score == score_ && trial_.size() >= order_.size()) co_return {};
  order_ = trial_;
  score_ = *score;
  const bool is_best =
      std::pair(score_, order_.size()) < std::pair(best_score_, best_order_.size());
  if (is_best) {
    best_order_ = order_;
    best_score_ = score_;
    changes_since_best_ = 0;
    stride_ = 1 + order_.size() / kMostCheckpoints;
  }
  const bool played = co_await Play(order_, is_best ? 0 : checkpoint, kInfinity);
  if (played && is_best) co_await judge_.Offer(position_, kTrialTicks);
  co_return {};
}

void Reordering::Change() {
  const size_t place = PickPlace();
  const auto at = trial_.begin() + static_cast<ptrdiff_t>(place);
  // One of all, or one that is bought near by.
  const size_t near = std::min(place + Below(32) - std::min<size_t>(place, 16), trial_.size());
  const ActionId action =
      near < trial_.size() && Below(2) == 0 ? trial_[near] : choices_[Below(choices_.size())];
  const size_t kind = place == trial_.size() ? 0 : Below(10);
  if (kind < 2) {
    trial_.insert(at, action);
  } else if (kind < 4) {
    trial_.erase(at);
  } else if (kind < 5) {
    *at = action;
  } else {
    const auto distance = static_cast<ptrdiff_t>(1 + Below(size_t{1} << Below(6)));
    const auto end = at + std::min(distance + 1, trial_.end() - at);
    std::rotate(at, Below(2) == 0 ? at + 1 : end - 1, end);
  }
}

void Reordering::DropWhatCancels() {
  size_t kept = 0;
  for (const ActionId action : trial_) {
    if (kept > 0 && moves_.task().roles.Cancel(trial_[kept - 1], action)) {
      --kept;
    } else {
      trial_[kept++] = action;
    }
  }
  trial_.resize(kept);
}

// Where the time goes is where time can be saved, and late changes are quick to try.
size_t Reordering::PickPlace() {
  const size_t size = trial_.size();
  const size_t way = Below(3);
  if (way == 0) return size - Below(Below(Below(size + 1) + 1) + 1);
  if (way == 1 && size <= kLongestToleratedOrder) return Below(size + 1);
  const double cost = checkpoints_.back().cost * static_cast<double>(Below(4096)) / 4096;
  const auto after = std::ranges::upper_bound(checkpoints_, cost, {}, &Position::cost);
  const auto checkpoint =
      static_cast<size_t>(std::max<ptrdiff_t>(after - checkpoints_.begin() - 1, 0));
  return std::min(checkpoint * stride_ + Below(stride_), size);
}

double Reordering::Tolerance() {
  if (order_.size() > kLongestToleratedOrder) return 0;
  const double share = static_cast<double>(Below(1024)) / 1024;
  return kMostTolerance * share * share * share * share / static_cast<double>(order_.size() + 1);
}

void Reordering::AppendPurchases(std::span<const Step> steps, std::vector<ActionId>& order) const {
  for (const Step& step : steps) {
    if (step.is_wait() || !IsChosen(step.action)) continue;
    order.insert(order.end(), step.times, step.action);
  }
}

Job<bool> Reordering::Play(const std::vector<ActionId>& order, size_t checkpoint, double bound) {
  const bool keeps = &order == &order_;
  if (keeps) {
    checkpoints_.erase(checkpoints_.begin() + static_cast<ptrdiff_t>(checkpoint) + 1,
                       checkpoints_.end());
  }
  position_.BranchFrom(checkpoints_[checkpoint]);
  for (size_t place = checkpoint * stride_; place < order.size();) {
    const Means::Limits limits = {bound, moves_.work().used + kTrialTicks};
    if (!co_await means_.Perform(order[place++], position_, limits, step_)) co_return false;
    position_.Follow(step_);
    if (keeps && place % stride_ == 0) {
      checkpoints_.push_back({position_.simulation, position_.cost});
      moves_.work().used += static_cast<Ticks>(position_.simulation.bytes());
    }
  }
  co_return true;
}

}  // namespace goap::internal::inline planner
