#include "planner/src/simulated/simulated_search.h"

#include <algorithm>
#include <coroutine>
#include <utility>

#include "planner/src/simulated/prestige.h"
#include "planner/src/simulated/reordering.h"
#include "planner/src/task/costs.h"

namespace goap::internal::inline planner {
namespace {

// What the direct plan gets before the proof that there is none, and after it.
constexpr Ticks kFirstTryTicks = 100'000;
constexpr Ticks kSecondTryTicks = 400'000'000;
// Of the score.
constexpr double kNotableShare = 1e-4;
// The search of all moves gets as much work as reordering this many purchases, and less with more.
constexpr Ticks kFewPurchases = 4;
// A plan that is only as good as the best does not replace it.
constexpr size_t kUnknownLength = size_t{1} << 30;

}  // namespace

SimulatedSearch::SimulatedSearch(const Query& query, const SimulatedTask& task,
                                 const Instance& instance, const Clockwork& clockwork,
                                 size_t most_bytes)
    : moves_(query, task),
      instance_(instance),
      most_bytes_(most_bytes),
      start_{Simulation(*query.domain, *query.start, clockwork, query.foresight)},
      means_(moves_),
      judge_(moves_, means_, start_),
      lower_bound_(moves_.counts_time() ? 0 : instance.QuickEstimate<false>(instance.start())),
      job_(Run()) {}

PlanStatus SimulatedSearch::Resume() {
  if (moves_.work().exhausted()) return PlanStatus::kSearching;
  const bool was_settled = is_settled_;
  if (job_.Resume()) return job_.TakeResult();
  if (!judge_.TakeNews() && was_settled == is_settled_) return PlanStatus::kSearching;
  const std::optional<BigNumber> score = judge_.best_score();
  if (!score) return PlanStatus::kSearching;
  if (!was_settled || !score_at_gain_ || *score_at_gain_ - *score > score->Abs() * kNotableShare) {
    gained_at_ = moves_.work().used;
    score_at_gain_ = score;
  }
  return PlanStatus::kFound;
}

Job<PlanStatus> SimulatedSearch::Run() {
  if (instance_.task().goal().impossible || lower_bound_ == kInfinity) {
    co_return PlanStatus::kUnreachable;
  }
  const Ticks began = moves_.work().used;
  const bool is_endless = moves_.task().maximize.has_value();
  if (is_endless || !co_await judge_.Offer(start_, kFirstTryTicks)) {
    const bool was_cut_short = moves_.work().used - began >= kFirstTryTicks;
    if (co_await LookForProof() == PlanStatus::kUnreachable) co_return PlanStatus::kUnreachable;
    // The habits must be able to play as far within their trials.
    if (is_endless) co_await judge_.Offer(start_, kTrialTicks / 8);
    if (was_cut_short) co_await judge_.Offer(start_, kSecondTryTicks);
  }
  co_await judge_.CutToHalf();
  if (HasAny(Role::kAdjustment)) {
    means_.set_rebalances(true);
    co_await judge_.Offer(start_, kTrialTicks);
    co_await Invest(Investor::Habit::kExchange);
    means_.set_rebalances(false);
  }
  co_await Invest(Investor::Habit::kExchange);
  co_await Invest(Investor::Habit::kSoonest);
  is_settled_ = true;
  co_await std::suspend_always();
  co_await Improve();
  // Where time has no part, the moves are all that a plan can have.
  const bool time_acts =
      instance_.task().relevance().has_flows || !start_.simulation.fired().empty();
  if (search_ && !time_acts && judge_.best_score()) {
    lower_bound_ = std::min(search_->frontier(), best().cost);
  }
  co_return PlanStatus::kLimitReached;
}

bool SimulatedSearch::HasAny(Role role) const {
  return std::ranges::any_of(moves_.query().actions,
                             [&](ActionId action) { return moves_.task().roles[action] == role; });
}

Job<PlanStatus> SimulatedSearch::LookForProof() {
  bounds_.Start(moves_.query(), moves_.work());
  PlanStatus proof = PlanStatus::kSearching;
  while ((proof = bounds_.Resume(moves_.work())) == PlanStatus::kSearching) {
    co_await std::suspend_always();
  }
  co_return proof;
}

Job<> SimulatedSearch::Invest(Investor::Habit habit) {
  Investor investor(moves_, means_, judge_, habit, start_);
  Position position = start_;
  if (investor.has_choices()) co_await investor.Play(position);
  co_await judge_.CutToHalf();
  if (habit != Investor::Habit::kExchange) co_return {};
  PrestigeSearch prestige(moves_, means_, judge_, investor, start_, most_bytes_);
  co_await prestige.Run();
  co_await judge_.CutToHalf();
  co_return {};
}

Job<> SimulatedSearch::Improve() {
  const Work& work = moves_.work();
  const Ticks began = work.used;
  Reordering plain(moves_, means_, judge_, start_, /*rebalances=*/false);
  Reordering rebalanced(moves_, means_, judge_, start_, /*rebalances=*/true);
  const bool has_both = rebalanced.has_choices() && HasAny(Role::kAdjustment);
  if (!moves_.task().maximize) search_.emplace(moves_, instance_, start_);
  // What the search of all moves has had beyond its share, and what it may spend on completions.
  Ticks lead = 0;
  Ticks credit = 0;
  for (;;) {
    const bool searches = search_ && search_->frontier() < best().cost && bytes() < most_bytes_;
    const bool reorders = plain.has_choices() && judge_.best_score();
    // A search that has run its course leaves no order to find.
    if (!searches && (!reorders || (search_ && bytes() < most_bytes_))) co_return {};
    Reordering& reordering = has_both && rebalanced.spent() <= plain.spent() ? rebalanced : plain;
    const Ticks before = work.used;
    if (searches && (lead <= 0 || !reorders)) {
      means_.set_rebalances(false);
      co_await ExpandNext(began, credit);
      lead += (work.used - before) * (1 + static_cast<Ticks>(reordering.length()) / kFewPurchases);
      if (!reorders) lead = 0;
    } else {
      co_await reordering.TakeTurn();
      co_await judge_.CutToHalf();
      lead -= work.used - before;
    }
  }
}

// Completing plans gets as much work as expanding positions does.
Job<> SimulatedSearch::ExpandNext(Ticks began, Ticks& credit) {
  const Work& work = moves_.work();
  co_await Pause(work);
  const Ticks before = work.used;
  const uint32_t node = search_->Expand(best().cost);
  const Position& position = search_->position(node);
  const Ticks after = work.used;
  credit += after - before;
  if (credit < 0 && !moves_.GoalHolds(position)) co_return {};
  if (co_await judge_.Beats(position, kUnknownLength, kFirstTryTicks + after - began)) {
    const std::vector<Step> steps = search_->StepsTo(node);
    co_await judge_.Take(steps);
  }
  credit -= work.used - after;
  co_return {};
}

}  // namespace goap::internal::inline planner
