#include "planner/src/economy/investor.h"

#include <algorithm>
#include <utility>

namespace goap::internal::inline planner {
namespace {

// It stops once this many purchases have brought nothing, and as many as all before them.
constexpr size_t kFruitlessPurchases = 256;
constexpr size_t kFewFirst = 16;
constexpr Ticks kQuickLook = 100'000;
// What a habit that judges with care may spend on that before it has earned it.
constexpr double kFirstCredit = 1e6;
// Handing a plan to the judge takes time in its length, and gets about this share of the work.
constexpr Ticks kWorkPerOffer = 64;

}  // namespace

Investor::Investor(Moves& moves, Judge& judge, Habit& habit, const Position& start)
    : moves_(moves),
      judge_(judge),
      habit_(habit),
      position_(start),
      branch_(start),
      mark_{start},
      long_look_(2 * kQuickLook) {}

Coroutine<std::optional<Score>> Investor::Play(Terms terms) {
  const Work& work = moves_.work();
  const Ticks began = work.used;
  quick_credit_ = terms.judging_share * terms.judging_share * kFirstCredit;
  std::optional<Score> best;
  size_t fruitful = terms.rival ? judge_.best_purchases().size() : 0;
  size_t place = 0;
  size_t marked = 0;
  double bound = terms.rival ? judge_.BoundFor(*terms.rival) : kInfinity;
  for (; place < 2 * fruitful + kFruitlessPurchases || !(best || judge_.best_score()); ++place) {
    if ((work.used - began) / static_cast<Ticks>(place + kFewFirst) > terms.most_per_purchase)
      break;
    if (work.used >= terms.deadline || !moves_.HasRoom(position_)) break;
    const Ticks before = work.used;
    if (best) bound = std::min(bound, judge_.BoundFor(*best));
    const Position* branch = co_await Take(place, position_, bound);
    if (branch == nullptr) break;
    position_.Follow(*branch);
    ++played_;
    const std::optional<Score> score = co_await JudgePosition(
        terms.judging_share * static_cast<double>(work.used - before), bound);
    if (!best && !terms.rival) fruitful = place;
    if (!score || (best && *score >= *best)) continue;
    fruitful = std::max(fruitful, place);
    marked = place;
    best = MarkPosition(*score);
    const Ticks copying = Position::kTicksPerStep * std::ssize(position_.steps);
    if (work.used - offered_at_ >= kWorkPerOffer * copying) co_await OfferMark();
  }
  if (place > 0 && (!best || marked + 1 < place)) {
    // The game is in vain unless this look gets to the goal.
    if (!best) long_look_ = kTrialTicks;
    const std::optional<Score> score =
        co_await JudgePosition(static_cast<double>(kTrialTicks), bound);
    if (score && (!best || *score < *best)) best = MarkPosition(*score);
  }
  co_await OfferMark();
  co_return best;
}

// The order is made longer in the investor's own run for as long as that goes on. With a bonus,
// purchases may come so quickly that the rounding of each step hides which is better.
Coroutine<const Position*> Investor::Buy(size_t place, const Position& from, double bound) {
  while (place == order_.size() && goes_on_) {
    const Position* branch = co_await Take(played_, position_, kInfinity);
    goes_on_ = branch != nullptr;
    if (goes_on_) position_.BranchFrom(*branch);
    ++played_;
  }
  co_return co_await Take(place, from, bound);
}

Coroutine<const Position*> Investor::Take(size_t place, const Position& from, double bound) {
  if (place == order_.size()) co_return co_await habit_.Choose(from, bound, order_);
  const bool bought =
      co_await means().Perform(order_[place], from, means().Within(bound, kTrialTicks), branch_);
  co_return bought ? &branch_ : nullptr;
}

Coroutine<std::optional<Score>> Investor::JudgePosition(double credit, double bound) {
  quick_credit_ += credit;
  long_credit_ += credit;
  const bool is_long = long_credit_ >= static_cast<double>(long_look_);
  if (!is_long && quick_credit_ < 0) co_return std::nullopt;
  const Ticks before = moves_.work().used;
  const Limits limits = means().Within(bound, is_long ? long_look_ : kQuickLook);
  branch_.BranchFrom(position_);
  const std::optional<Score> score = co_await judge_.Finish(means(), limits, branch_);
  const Ticks work = moves_.work().used - before;
  (is_long ? long_credit_ : quick_credit_) -= static_cast<double>(work);
  if (is_long) long_look_ = std::clamp(2 * work, 2 * kQuickLook, kTrialTicks);
  co_return score;
}

Score Investor::MarkPosition(Score score) {
  mark_ = {position_, position_.steps.size(), position_.purchases.size(), position_.steps.back(),
           score};
  return score;
}

Coroutine<> Investor::OfferMark() {
  const std::optional<Score> score = std::exchange(mark_.score, std::nullopt);
  if (!score || *score > judge_.best_score().value_or(*score)) co_return {};
  branch_.BranchFrom(mark_.head);
  branch_.steps.assign(position_.steps.begin(),
                       position_.steps.begin() + static_cast<ptrdiff_t>(mark_.steps));
  branch_.steps.back() = mark_.last;
  branch_.purchases.assign(position_.purchases.begin(),
                           position_.purchases.begin() + static_cast<ptrdiff_t>(mark_.purchases));
  moves_.work().used += Position::kTicksPerStep * std::ssize(branch_.steps);
  co_await judge_.Offer(means(), branch_, kTrialTicks);
  offered_at_ = moves_.work().used;
  co_return {};
}

}  // namespace goap::internal::inline planner
