#include "planner/src/simulated/prestige.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace goap::internal::inline planner {
namespace {

// Ranks are this many to each unit of log(1 + log(1 + bonus)), so they stay few for big numbers.
constexpr double kRanksPerUnit = 64;
// A run is judged, and a reset tried, each time that it has grown longer by this factor.
constexpr double kGrowthBetweenResets = 1.01;
constexpr double kGrowthWhileIdle = 1.05;
constexpr double kShortestIdle = 1;
constexpr size_t kLongestRun = 100'000;

}  // namespace

PrestigeSearch::PrestigeSearch(const Moves& moves, Means& means, Judge& judge, Investor& investor,
                               const Position& start, size_t most_bytes)
    : moves_(moves),
      means_(means),
      judge_(judge),
      investor_(investor),
      most_bytes_(most_bytes),
      run_(start),
      next_(start),
      idle_(start),
      branch_(start) {
  for (const ActionId action : moves.query().actions) {
    if (moves.task().roles[action] == Role::kPrestige) resets_.push_back(action);
  }
}

Job<> PrestigeSearch::Run() {
  if (resets_.empty()) co_return {};
  played_rank_ = RankOf(run_);
  do {
    co_await PlayRun();
  } while (TakeEarliest());
  co_return {};
}

// A run that begins later with no more bonus is no better.
bool PrestigeSearch::TakeEarliest() {
  if (starts_.empty()) return false;
  auto earliest = starts_.begin();
  for (auto each = earliest; each != starts_.end(); ++each) {
    if (each->second.cost <= earliest->second.cost) earliest = each;
  }
  played_rank_ = earliest->first;
  run_ = std::move(earliest->second);
  starts_.erase(starts_.begin(), std::next(earliest));
  return run_.cost < judge_.bound();
}

Job<> PrestigeSearch::PlayRun() {
  const double began = run_.cost;
  double tried_at = -1;
  for (size_t place = 0; place < kLongestRun; ++place) {
    idle_.BranchFrom(run_);
    const bool buys = co_await investor_.Buy(place, run_, next_);
    if (!buys || run_.cost - began > tried_at * kGrowthBetweenResets) {
      tried_at = run_.cost - began;
      co_await judge_.Offer(run_, kTrialTicks);
      co_await TryResets();
    }
    // A reset may also be due in the middle of a long wait.
    const double end = buys ? next_.cost : judge_.bound();
    for (;;) {
      const double wait = std::max((idle_.cost - began) * (kGrowthWhileIdle - 1), kShortestIdle);
      if (idle_.cost + wait >= end || !moves_.Wait(Seconds(wait), idle_)) break;
      co_await TryResets();
    }
    if (!buys) break;
    run_.Follow(next_);
  }
  co_return {};
}

Job<> PrestigeSearch::TryResets() {
  for (const ActionId reset : resets_) {
    const Means::Limits limits = {judge_.bound(), moves_.work().used + kTrialTicks};
    if (!co_await means_.Perform(reset, idle_, limits, branch_)) continue;
    const int64_t rank = RankOf(branch_);
    const auto known = starts_.find(rank);
    const size_t bytes = run_.simulation.bytes() + 32 * run_.steps.size();
    if (rank <= played_rank_ || (known != starts_.end() ? known->second.cost <= branch_.cost
                                                        : starts_.size() * bytes > most_bytes_)) {
      continue;
    }
    Position& start = starts_.try_emplace(rank, branch_).first->second;
    start.CopyFrom(run_, moves_.work());
    for (const Step& wait : idle_.steps) AppendStep(wait, start.steps);
    start.Follow(branch_);
  }
  co_return {};
}

// The bonus is all that the resets' own effects change.
int64_t PrestigeSearch::RankOf(const Position& position) const {
  double rank = 0;
  for (const ActionId reset : resets_) {
    for (const Effect& effect : moves_.query().domain->action(reset).effects) {
      const BigNumber bonus = ValueOf(position.simulation.facts(), effect.fact).big().Abs();
      rank += kRanksPerUnit * BigNumber(1 + (1 + bonus).Log()).Log();
      moves_.work().used += 200;
    }
  }
  return static_cast<int64_t>(rank);
}

}  // namespace goap::internal::inline planner
