#include "planner/src/economy/prestige.h"

#include <algorithm>
#include <functional>
#include <iterator>
#include <span>
#include <utility>

namespace goap::internal::inline planner {
namespace {

// Ranks are this many to each unit of log(1 + log(1 + bonus)), so they stay few for big numbers.
constexpr double kRanksPerUnit = 64;
// A run is judged, and a reset tried, each time that it has grown longer by this share.
constexpr double kGrowthBetweenResets = 0.02;
constexpr double kGrowthWhileIdle = 0.05;
constexpr double kShortestIdle = 1;
constexpr double kLongestOverStart = 16;
constexpr Ticks kGlanceTicks = 50'000;
constexpr Ticks kLookTicks = 1'000'000;
constexpr size_t kLongestRun = 100'000;

bool IsAtLeast(std::span<const int64_t> a, std::span<const int64_t> b) {
  return std::ranges::equal(a, b, std::greater_equal());
}

}  // namespace

PrestigeSearch::PrestigeSearch(Moves& moves, Judge& judge, Investor& investor,
                               const Position& start, double fineness)
    : moves_(moves),
      means_(investor.means()),
      judge_(judge),
      investor_(investor),
      fineness_(fineness),
      run_(start),
      next_(start),
      idle_(start),
      branch_(start) {
  for (const ActionId action : moves.query().actions) {
    if (moves.task().roles[action] == Role::kPrestige) resets_.push_back(action);
  }
}

Coroutine<> PrestigeSearch::Run(Ticks deadline) {
  if (resets_.empty()) co_return {};
  played_.push_back(RanksOf(run_));
  do {
    co_await PlayRun(deadline);
  } while (moves_.work().used < deadline && TakeEarliest());
  co_return {};
}

bool PrestigeSearch::TakeEarliest() {
  if (starts_.empty()) return false;
  const auto earliest =
      std::ranges::min_element(starts_, {}, [](const auto& start) { return start.second.cost; });
  played_.push_back(earliest->first);
  run_ = std::move(earliest->second);
  starts_.erase(earliest);
  return run_.cost < judge_.bound();
}

bool PrestigeSearch::HasGained() const {
  const auto order = [&](FactId fact) {
    return Compare(ValueOf(branch_.simulation.facts(), fact),
                   ValueOf(run_.simulation.facts(), fact));
  };
  const std::vector<FactId>& bonuses = moves_.task().roles.bonuses;
  return !bonuses.empty() &&
         std::ranges::all_of(bonuses, [&](FactId fact) { return order(fact) > 0; });
}

bool PrestigeSearch::IsOutdone(const Ranks& ranks, double cost) const {
  moves_.work().used += 10 * std::ssize(played_) + 20 * std::ssize(starts_);
  return std::ranges::any_of(played_,
                             [&](const Ranks& other) { return IsAtLeast(other, ranks); }) ||
         std::ranges::any_of(starts_, [&](const auto& start) {
           return start.second.cost <= cost && IsAtLeast(start.first, ranks);
         });
}

Coroutine<> PrestigeSearch::PlayRun(Ticks deadline) {
  const double began = run_.cost;
  double tried_at = -1;
  Ticks looked_at = moves_.work().used;
  for (size_t place = 0; place < kLongestRun && moves_.work().used < deadline; ++place) {
    idle_.BranchFrom(run_);
    const Position* next = co_await investor_.Buy(place, run_, Bound());
    const bool buys = next != nullptr;
    if (buys) next_ = *next;
    const double end = buys ? next_.cost : Bound();
    if (!buys || run_.cost - began > tried_at * (1 + kGrowthBetweenResets / fineness_)) {
      tried_at = run_.cost - began;
      co_await judge_.Offer(means_, run_,
                            buys ? kGlanceTicks + moves_.work().used - looked_at : kLookTicks);
      looked_at = moves_.work().used;
      co_await TryResets(end + (end - began) * kGrowthBetweenResets / fineness_);
    }
    // A reset may also be due in the middle of a long wait.
    for (;;) {
      const double wait =
          std::max((idle_.cost - began) * kGrowthWhileIdle / fineness_, kShortestIdle);
      if (idle_.cost + wait >= end || !co_await Idle(wait)) break;
      co_await TryResets(end);
    }
    if (!buys) break;
    run_.Follow(next_);
  }
  co_return {};
}

// To start again with a better bonus loses at most the time up to that start.
double PrestigeSearch::Bound() const {
  double bound = judge_.bound();
  for (const auto& [ranks, start] : starts_) {
    if (IsAtLeast(ranks, played_.back()))
      bound = std::min(bound, kLongestOverStart * (start.cost + kShortestIdle));
  }
  moves_.work().used += 10 * std::ssize(starts_);
  return bound;
}

Coroutine<bool> PrestigeSearch::Idle(double cost) {
  const Subgoal* currency = moves_.task().currency;
  const double before = idle_.cost;
  if (currency == nullptr || !currency->has_work) co_return moves_.Wait(Seconds(cost), idle_);
  co_await means_.Earn(*currency, means_.Within(before + 2 * cost, kLookTicks), idle_);
  co_return idle_.cost > before;
}

Coroutine<> PrestigeSearch::TryResets(double bound) {
  for (const ActionId reset : resets_) {
    const Limits limits = means_.Within(std::min(Above(bound), judge_.bound()), kLookTicks);
    if (!co_await means_.Perform({reset}, idle_, limits, branch_)) continue;
    const Ranks ranks = RanksOf(branch_);
    // Ranks grow so slowly that a bonus may have no way to the next but by several resets.
    if (IsOutdone(ranks, branch_.cost) && !(starts_.empty() && HasGained())) continue;
    std::erase_if(starts_, [&](const auto& start) {
      return start.second.cost >= branch_.cost && IsAtLeast(ranks, start.first);
    });
    const size_t bytes = run_.simulation.bytes() + Position::kBytesPerStep * run_.steps.size();
    if (starts_.size() * bytes > 3 * moves_.most_bytes()) continue;
    Position& start = starts_.try_emplace(ranks, branch_).first->second;
    start.CopyFrom(run_, moves_.work());
    start.Follow(idle_);
    start.Follow(branch_);
  }
  co_return {};
}

PrestigeSearch::Ranks PrestigeSearch::RanksOf(const Position& position) const {
  Ranks ranks;
  for (const FactId fact : moves_.task().roles.bonuses) {
    const BigNumber bonus = ValueOf(position.simulation.facts(), fact).big().Abs();
    ranks.push_back(
        static_cast<int64_t>(kRanksPerUnit * fineness_ * BigNumber(1 + (1 + bonus).Log()).Log()));
    moves_.work().used += 1000;
  }
  return ranks;
}

}  // namespace goap::internal::inline planner
