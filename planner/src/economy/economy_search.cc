#include "planner/src/economy/economy_search.h"

#include <algorithm>
#include <coroutine>
#include <utility>

#include "planner/src/economy/prestige.h"
#include "planner/src/economy/reordering.h"
#include "planner/src/task/costs.h"

namespace goap::internal::inline planner {
namespace {

// What the direct plan gets before the habits, and after them.
constexpr Ticks kFirstTryTicks = 4'000'000;
constexpr Ticks kSecondTryTicks = 400'000'000;
// A habit that is meant to be quick is given up if it takes this much for each purchase.
constexpr Ticks kQuickPurchase = 500'000;
// Of the score.
constexpr double kNotableShare = 1e-4;
// An improver that gains so much of the score has this part of the work that it has used forgiven.
constexpr double kLargeShare = 2e-3;
constexpr Ticks kDebtForgiven = 4;
// Improving ends once so many times the work up to the last notable gain has brought none.
constexpr Ticks kPatiencePerWork = 12;
constexpr Ticks kLeastPatience = 30'000'000;
constexpr Ticks kLeastPolish = 300'000;
constexpr Ticks kMostPolish = 4'000'000;
constexpr double kCoarse = 0.25;
// Tuning is of no use if the budget has room for fewer.
constexpr Ticks kFewestGames = 48;
// With no more purchases than this, every habit is played even in a plain shop. With more than
// that, none is that tries every offer each time.
constexpr size_t kShortOrder = 16;
constexpr size_t kLongOrder = 4096;
// So many ever larger hauls are tried after the last one that paid.
constexpr int kFruitlessHauls = 2;
// Reordering ends after so many fruitless changes for each purchase.
constexpr int64_t kChangesInShop = 40;
constexpr int64_t kChangesElsewhere = 1500;

Query CountedIn(Work& work, Query query) {
  query.work = &work;
  return query;
}

}  // namespace

EconomySearch::EconomySearch(const Query& query, const EconomyTask& task, const Instance& instance,
                             const std::optional<Clockwork>& clockwork, const Options& options)
    : all_work_(*query.work),
      query_(CountedIn(work_, query)),
      moves_(query_, task, options.most_bytes / 4),
      instance_(instance),
      options_(options),
      start_{{{moves_.Start(clockwork)}}},
      plain_(moves_, /*rebalances=*/false),
      rebalancing_(moves_, /*rebalances=*/true),
      judge_(moves_, start_),
      tuner_(moves_, task.adjustments.empty() ? plain_ : rebalancing_, judge_, start_,
             options.budget / kFewestGames),
      has_investments_(std::ranges::any_of(
          query.actions, [&](ActionId action) { return task.roles[action] != Role::kWork; })),
      lower_bound_(moves_.counts_time() ? 0 : instance.QuickEstimate<false>(instance.start())),
      job_(Run()) {}

size_t EconomySearch::bytes() const {
  return (search_ ? search_->bytes() : 0) + 4 * Position::kBytesPerStep * best().steps.size();
}

PlanStatus EconomySearch::Resume() {
  const Ticks before = work_.used;
  work_.limit = before + (all_work_.limit - all_work_.used);
  const PlanStatus outcome = Continue();
  all_work_.used += work_.used - before;
  return outcome;
}

PlanStatus EconomySearch::Continue() {
  const bool was_settled = is_settled_;
  do {
    if (moves_.work().exhausted()) return PlanStatus::kSearching;
    if (job_.Resume()) return job_.TakeResult();
  } while (!(judge_.TakeNews() || was_settled != is_settled_) || !judge_.best_score());
  const std::optional<Score> score = judge_.best_score();
  if (!was_settled || !score_at_gain_ || *score_at_gain_ - *score > score->Abs() * kNotableShare) {
    gained_at_ = moves_.work().used;
    score_at_gain_ = score;
  }
  return PlanStatus::kFound;
}

Coroutine<PlanStatus> EconomySearch::Run() {
  if (instance_.task().goal().impossible || lower_bound_ == kInfinity) {
    co_return PlanStatus::kUnreachable;
  }
  const Ticks began = moves_.work().used;
  const bool is_endless = moves_.task().maximize.has_value();
  if (!is_endless) co_await judge_.Offer(plain_, start_, kFirstTryTicks);
  const bool was_cut_short = !judge_.best_score() && moves_.work().used - began >= kFirstTryTicks;
  if (options_.is_alone && !judge_.best_score()) {
    if (co_await LookForProof() == PlanStatus::kUnreachable) co_return PlanStatus::kUnreachable;
  }
  // The habits must be able to play as far within their trials.
  if (is_endless) co_await judge_.Offer(plain_, start_, kTrialTicks / 32);
  co_await judge_.CutToHalf();
  co_await PlayQuickHabits();
  const bool is_careful = purchase_count_ <= (is_plain_shop_ ? kShortOrder : kLongOrder) &&
                          (has_investments_ || purchase_count_ > 0 || !judge_.best_score() ||
                           moves_.task().currency == nullptr);
  if (is_careful) co_await PlayCarefulHabits();
  if (was_cut_short) {
    const Ticks allowance = judge_.best_score() ? moves_.work().used - began : kSecondTryTicks;
    co_await judge_.Offer(plain_, start_, allowance);
  }
  if (!is_near_best()) co_await Polish();
  is_settled_ = true;
  gained_at_ = settled_at_ = work_.used;
  co_await std::suspend_always();
  co_await TryHauls();
  if (!is_careful && purchase_count_ <= kLongOrder) co_await PlayCarefulHabits();
  co_await Improve();
  // Where time has no part, the moves are all that a plan can have.
  const bool time_acts =
      instance_.task().relevance().has_flows || !start_.simulation.fired().empty();
  if (search_ && !time_acts && judge_.best_score()) {
    lower_bound_ = std::max(lower_bound_, std::min(search_->frontier(), best().cost));
  }
  co_return PlanStatus::kLimitReached;
}

Coroutine<PlanStatus> EconomySearch::LookForProof() {
  bounds_.Start(moves_.query(), moves_.work());
  PlanStatus proof = PlanStatus::kSearching;
  while ((proof = bounds_.Resume(moves_.work())) == PlanStatus::kSearching) {
    co_await std::suspend_always();
  }
  co_return proof;
}

Coroutine<> EconomySearch::PlayQuickHabits() {
  if (moves_.task().currency == nullptr) co_return {};
  Shopper payback(moves_, plain_, Shopper::Rule::kPayback, 0, start_);
  const std::optional<Score> score = co_await Shop(payback, judge_.best_score());
  purchase_count_ = std::min(payback.purchase_count(), score ? SIZE_MAX : 1);
  is_plain_shop_ = moves_.task().may_be_shop && payback.sees_all_gains();
  if (!is_plain_shop_ && purchase_count_ <= kLongOrder) co_return {};
  Shopper cheapest(moves_, plain_, Shopper::Rule::kCheapest, 0, start_);
  cheapest.Race(payback);
  if (payback.has_choices()) co_await Shop(cheapest, judge_.best_score());
  co_return {};
}

Coroutine<> EconomySearch::PlayCarefulHabits() {
  if (!moves_.task().adjustments.empty()) {
    co_await judge_.Offer(rebalancing_, start_, kTrialTicks / 32);
    co_await Trade(rebalancing_, Exchange::Rule::kBothSooner);
    co_await Trade(rebalancing_, Exchange::Rule::kSoonest);
  }
  co_await Trade(plain_, Exchange::Rule::kBothSooner);
  co_await Trade(plain_, Exchange::Rule::kSoonest);
  co_return {};
}

// Where work takes trips, it may pay to gather for several purchases at once.
Coroutine<> EconomySearch::TryHauls() {
  double haul = plain_.longest_trip();
  if (moves_.task().currency == nullptr || purchase_count_ < 2 || haul == 0) co_return {};
  std::optional<Score> best;
  for (int fruitless = 0; fruitless < kFruitlessHauls; ++fruitless) {
    haul *= best ? 2 : 4;
    Shopper shopper(moves_, plain_, Shopper::Rule::kPayback, haul, start_);
    const std::optional<Score> score = co_await Shop(shopper, best);
    if (!score || (best && *score >= *best)) continue;
    best = score;
    fruitless = -1;
  }
  co_return {};
}

Coroutine<std::optional<Score>> EconomySearch::Shop(Shopper& shopper, std::optional<Score> rival) {
  Investor investor(moves_, judge_, shopper, start_);
  // In any other economy its choices are blind, and may go on for long.
  const Ticks allowance = options_.budget / (moves_.task().may_be_shop ? 2 : 32);
  const std::optional<Score> score = co_await investor.Play({.judging_share = 0.25,
                                                             .deadline = work_.used + allowance,
                                                             .most_per_purchase = kQuickPurchase,
                                                             .rival = rival});
  co_await judge_.CutToHalf();
  co_return score;
}

Coroutine<> EconomySearch::Trade(Means& means, Exchange::Rule rule) {
  Exchange exchange(moves_, means, rule, start_);
  Investor investor(moves_, judge_, exchange, start_);
  // A game that is cut short gives no plan, so without one it is worth more.
  const Ticks share = !judge_.best_score() ? 2 : rule == Exchange::Rule::kSoonest ? 32 : 8;
  co_await investor.Play(
      {.deadline = work_.used + options_.budget / share, .rival = judge_.best_score()});
  co_await judge_.CutToHalf();
  if (rule == Exchange::Rule::kSoonest) co_return {};
  const std::optional<Score> before = judge_.best_score();
  co_await LookForPrestige(investor, kCoarse);
  const std::optional<Score> coarse = judge_.best_score();
  if (coarse == before) co_return {};
  // Where a bonus changes which order is best, a rule of thumb does better.
  if (tuner_.has_hope()) co_await tuner_.TakeTurn();
  if (judge_.best_score() == coarse) co_await LookForPrestige(investor, 1);
  co_await judge_.CutToHalf();
  co_return {};
}

Coroutine<> EconomySearch::LookForPrestige(Investor& investor, double fineness) {
  PrestigeSearch prestige(moves_, judge_, investor, start_, fineness);
  co_await prestige.Run(work_.used +
                        options_.budget / (moves_.task().adjustments.empty() ? 3 : 10));
  co_await judge_.CutToHalf();
  co_return {};
}

// A habit often makes a few purchases too many, which the first changes find.
Coroutine<> EconomySearch::Polish() {
  const Ticks deadline = work_.used + std::min(work_.used / 2 + kLeastPolish, kMostPolish);
  Reordering reordering(moves_, plain_, judge_, start_, kChangesInShop);
  while (work_.used < deadline && reordering.has_hope()) co_await reordering.TakeTurn();
  co_await judge_.CutToHalf();
  co_return {};
}

// The next turn goes to the improver that has used least, and that has most lately found something.
Coroutine<> EconomySearch::Improve() {
  const int64_t patience = is_plain_shop_ ? kChangesInShop : kChangesElsewhere;
  const bool adjusts = !moves_.task().adjustments.empty();
  Reordering plain(moves_, plain_, judge_, start_, patience);
  Reordering rebalanced(moves_, rebalancing_, judge_, start_, patience);
  std::vector<Record> records = {{&plain}};
  if (adjusts) records.push_back({&rebalanced});
  if (!is_plain_shop_) records.push_back({&tuner_});
  if (options_.is_alone && !moves_.task().maximize) {
    records.push_back({&search_.emplace(moves_, plain_, judge_, instance_, start_)});
  }
  // A search of all moves that has run its course leaves nothing to find.
  while (!search_ || search_->frontier() < judge_.bound()) {
    Record* next = nullptr;
    for (Record& record : records) {
      if (record.improver->has_hope() && (next == nullptr || record.debt < next->debt))
        next = &record;
    }
    const bool may_prove = search_ && judge_.best_purchases().size() <= kShortOrder;
    const Ticks fruitless = work_.used - gained_at_;
    if (next == nullptr || (!may_prove && judge_.best_score() &&
                            fruitless > std::max(kPatiencePerWork * gained_at_, kLeastPatience)))
      break;
    const Ticks before = work_.used;
    const Score known = judge_.best_score().value_or(BigNumber::Largest());
    co_await next->improver->TakeTurn();
    co_await judge_.CutToHalf();
    next->debt += (work_.used - before) * next->improver->handicap();
    const Score score = judge_.best_score().value_or(known);
    if (known - score > score.Abs() * kLargeShare) next->debt -= next->debt / kDebtForgiven;
  }
  co_return {};
}

}  // namespace goap::internal::inline planner
