#include "planner/src/economy/reordering.h"

#include <algorithm>
#include <array>
#include <utility>

namespace goap::internal::inline planner {
namespace {

constexpr size_t kMostCheckpoints = 256;
// After so many changes for each purchase that gain nothing, a short order is in a rut. It then
// goes back to the best, and takes a change that is worse by up to that share of the score.
constexpr size_t kChangesInRut = 10;
constexpr double kKick = 0.05;
// The most by which a change may be worse, as a share of the score for each purchase.
constexpr double kMostTolerance = 0.1;
constexpr size_t kLongestToleratedOrder = 128;
constexpr double kFruitfulShare = 1e-5;
// More of one thing in a row are changed as one bulk.
constexpr int64_t kLargestSplit = 16;
constexpr int kMostFailures = 2;
// A changed order may take so many times the work of the one that it has, and a little more.
constexpr Ticks kWorkOverOrder = 4;
constexpr Ticks kLeastAllowance = 200'000;

}  // namespace

Reordering::Reordering(Moves& moves, Means& means, Judge& judge, const Position& start,
                       int64_t patience)
    : moves_(moves),
      means_(means),
      judge_(judge),
      patience_(patience),
      checkpoints_{start},
      position_(start),
      step_(start) {
  for (const ActionId action : moves.query().actions) {
    const bool is_work = moves.task().roles[action] == Role::kWork;
    if (is_work ? moves.IsLocked(action, start) : IsChosen(action)) choices_.push_back(action);
  }
}

bool Reordering::has_hope() const {
  return !choices_.empty() && judge_.best_score() &&
         (known_best_ != judge_.best_score() ||
          fruitless_ <= patience_ * std::ssize(order_) + 8 * std::ssize(choices_));
}

Coroutine<> Reordering::TakeTurn() {
  co_await Pause(moves_.work());
  const Score known = known_best_.value_or(BigNumber::Largest());
  if (known_best_ != judge_.best_score()) {
    trial_.clear();
    AppendPurchases(judge_.best_purchases(), trial_);
    DropWhatCancels();
    co_await Consider(0, best_score_);
  } else if (++changes_since_gain_ > kChangesInRut * (order_.size() + 1) &&
             order_.size() <= kLongestToleratedOrder) {
    changes_since_gain_ = 0;
    is_kicking_ = true;
    trial_ = best_order_;
    co_await Consider(0, best_score_);
  }
  co_await TryChange();
  known_best_ = judge_.best_score();
  fruitless_ = known - *known_best_ > known_best_->Abs() * kFruitfulShare ? 0 : fruitless_ + 1;
  co_return {};
}

bool Reordering::IsChosen(ActionId action) const {
  return !means_.rebalances() || std::ranges::count(moves_.task().adjustments, action) == 0;
}

Coroutine<> Reordering::TryChange() {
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

Coroutine<> Reordering::Consider(size_t checkpoint, BigNumber worst) {
  const Ticks began = moves_.work().used;
  const double bound = judge_.BoundFor(worst);
  if (!co_await Play(trial_, checkpoint, bound)) co_return {};
  const std::optional<Score> score =
      co_await judge_.Finish(means_, means_.Within(bound, allowance_), position_);
  if (checkpoint == 0 && score) {
    allowance_ =
        std::min(kWorkOverOrder * (moves_.work().used - began) + kLeastAllowance, kTrialTicks);
  }
  if (!score || *score > worst) co_return {};
  trial_.resize(checkpoint * stride_);
  AppendPurchases(position_.purchases, trial_);
  if (*score == score_ && trial_.size() >= order_.size()) co_return {};
  if (*score > score_ + score_.Abs() * kKick / 16) is_kicking_ = false;
  if (*score < score_) changes_since_gain_ = 0;
  order_ = trial_;
  score_ = *score;
  const bool is_best =
      std::pair(score_, order_.size()) < std::pair(best_score_, best_order_.size());
  if (is_best) {
    best_order_ = order_;
    best_score_ = score_;
    stride_ = 1 + order_.size() / kMostCheckpoints;
  }
  const bool played = co_await Play(order_, is_best ? 0 : checkpoint, kInfinity);
  if (played && is_best) co_await judge_.Offer(means_, position_, kTrialTicks);
  co_return {};
}

void Reordering::Change() {
  const size_t place = PickPlace();
  const auto at = trial_.begin() + static_cast<ptrdiff_t>(place);
  // One of all, or one that is bought near by.
  const size_t near = std::min(place + Below(32) - std::min<size_t>(place, 16), trial_.size());
  const Purchase other = near < trial_.size() && Below(2) == 0
                             ? trial_[near]
                             : Purchase{choices_[Below(choices_.size())]};
  const size_t kind = place == trial_.size() ? 0 : Below(12);
  // Some things pay only in numbers.
  const size_t count = Below(4) == 0 ? 1 + Below(size_t{2} << Below(4)) : 1;
  if (kind < 2 && moves_.task().roles[other.action] == Role::kPrestige) {
    // The run that it cuts short is played again after it.
    const auto is_reset = [&](const Purchase& each) {
      return moves_.task().roles[each.action] == Role::kPrestige;
    };
    std::vector<Purchase> again(
        std::find_if(std::make_reverse_iterator(at), trial_.rend(), is_reset).base(), at);
    again.insert(again.begin(), other);
    trial_.insert(at, again.begin(), again.end());
  } else if (kind < 2) {
    trial_.insert(at, count, other);
  } else if (kind < 4) {
    trial_.erase(at, at + std::min(static_cast<ptrdiff_t>(count), trial_.end() - at));
  } else if (kind < 5) {
    *at = other;
  } else if (kind < 6 && (at->times > 1 || means_.longest_trip() > 0)) {
    const double factor = std::array{0.5, 0.75, 1.5, 2.0, 3.0}[Below(5)];
    if (at->times == 1) at->surplus = std::max(at->surplus * factor, 1.0);
    if (at->times > 1 && at->times < kForever / 4)
      at->times = static_cast<int64_t>(static_cast<double>(at->times) * factor);
  } else {
    const auto distance = static_cast<ptrdiff_t>(1 + Below(size_t{1} << Below(6)));
    const auto end = at + std::min(distance + 1, trial_.end() - at);
    std::rotate(at, Below(2) == 0 ? at + 1 : end - 1, end);
  }
}

void Reordering::DropWhatCancels() {
  size_t kept = 0;
  for (const Purchase& purchase : trial_) {
    if (kept > 0 && trial_[kept - 1].times == purchase.times &&
        moves_.task().roles.Cancel(trial_[kept - 1].action, purchase.action)) {
      --kept;
    } else {
      trial_[kept++] = purchase;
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
  const auto after = std::ranges::upper_bound(checkpoints_, cost, {}, &Spot::cost);
  const auto checkpoint =
      static_cast<size_t>(std::max<ptrdiff_t>(after - checkpoints_.begin() - 1, 0));
  return std::min(checkpoint * stride_ + Below(stride_), size);
}

double Reordering::Tolerance() {
  if (order_.size() > kLongestToleratedOrder) return 0;
  if (is_kicking_) return kKick;
  const double share = static_cast<double>(Below(1024)) / 1024;
  return kMostTolerance * share * share * share * share / static_cast<double>(order_.size() + 1);
}

void Reordering::AppendPurchases(std::span<const Purchase> purchases,
                                 std::vector<Purchase>& order) const {
  for (const Purchase& purchase : purchases) {
    if (!IsChosen(purchase.action)) continue;
    if (purchase.times > kLargestSplit) {
      order.push_back(purchase);
    } else {
      order.insert(order.end(), purchase.times, {purchase.action, 1, purchase.surplus});
    }
  }
}

Coroutine<bool> Reordering::Play(const std::vector<Purchase>& order, size_t checkpoint,
                                 double bound) {
  const bool keeps = &order == &order_;
  int failures = 0;
  if (keeps) {
    checkpoints_.erase(checkpoints_.begin() + static_cast<ptrdiff_t>(checkpoint) + 1,
                       checkpoints_.end());
  }
  position_.BranchFrom(checkpoints_[checkpoint]);
  for (size_t place = checkpoint * stride_; place < order.size();) {
    const Limits limits = means_.Within(bound, allowance_);
    const bool bought = co_await means_.Perform(order[place++], position_, limits, step_);
    if (bought) position_.Follow(step_);
    // What a change has made impossible is left out.
    if (!bought && (keeps || means_.has_met_bound() || moves_.work().used >= limits.deadline ||
                    (++failures > kMostFailures && bound < kInfinity)))
      co_return false;
    if (keeps && place % stride_ == 0) {
      checkpoints_.push_back(position_);
      moves_.work().used += static_cast<Ticks>(position_.simulation.bytes());
    }
  }
  co_return true;
}

}  // namespace goap::internal::inline planner
