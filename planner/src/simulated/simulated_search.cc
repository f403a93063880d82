#include "planner/src/simulated/simulated_search.h"

#include <coroutine>
#include <utility>

#include "planner/src/task/costs.h"

namespace goap::internal::inline planner {
namespace {

// What the direct plan gets before the proof that there is none, and after it.
constexpr Ticks kFirstTryTicks = 100'000;
constexpr Ticks kSecondTryTicks = 400'000'000;

}  // namespace

SimulatedSearch::SimulatedSearch(const Query& query, const SimulatedTask& task,
                                 const Instance& instance, const Clockwork& clockwork,
                                 size_t most_bytes)
    : moves_(query, task),
      instance_(instance),
      most_bytes_(most_bytes),
      start_{Simulation(*query.domain, *query.start, clockwork, Foresight::kRates)},
      branch_(start_),
      means_(moves_),
      best_{.cost = kInfinity},
      lower_bound_(instance.QuickEstimate<false>(instance.start())),
      job_(Run()) {}

PlanStatus SimulatedSearch::Resume() {
  if (moves_.work().exhausted()) return PlanStatus::kSearching;
  if (job_.Resume()) return job_.TakeResult();
  return std::exchange(has_news_, false) ? PlanStatus::kFound : PlanStatus::kSearching;
}

Job<PlanStatus> SimulatedSearch::Run() {
  Work& work = moves_.work();
  if (instance_.task().goal().impossible || lower_bound_ == kInfinity) {
    co_return PlanStatus::kUnreachable;
  }
  const Ticks began = work.used;
  co_await Complete(start_, std::nullopt, kFirstTryTicks);
  if (best_.cost == kInfinity) {
    const bool was_cut_short = work.used - began >= kFirstTryTicks;
    bounds_.Start(moves_.query(), work);
    PlanStatus proof = PlanStatus::kSearching;
    while ((proof = bounds_.Resume(work)) == PlanStatus::kSearching) co_await std::suspend_always();
    if (proof == PlanStatus::kUnreachable) co_return proof;
    if (was_cut_short) co_await Complete(start_, std::nullopt, kSecondTryTicks);
  }
  search_.emplace(moves_, instance_, start_);
  // Completing plans gets as much work as expanding positions does.
  for (Ticks credit = 0; search_->frontier() < best_.cost && bytes() < most_bytes_;) {
    co_await Pause(work);
    const Ticks before = work.used;
    const uint32_t node = search_->Expand(best_.cost);
    const Position& position = search_->position(node);
    const Ticks after = work.used;
    credit += after - before;
    if (credit < 0 && !moves_.GoalHolds(position)) continue;
    co_await Complete(position, node, kFirstTryTicks + after - began);
    credit -= work.used - after;
  }
  // Without flows, the moves are all that a plan can have.
  if (!instance_.task().relevance().has_flows && best_.cost < kInfinity) {
    lower_bound_ = std::min(search_->frontier(), best_.cost);
  }
  co_return PlanStatus::kLimitReached;
}

Job<> SimulatedSearch::Complete(const Position& from, std::optional<uint32_t> node,
                                Ticks allowance) {
  branch_.BranchFrom(from);
  if (!co_await means_.Reach(moves_.task().wants, best_.cost, moves_.work().used + allowance,
                             branch_) ||
      !(branch_.cost < best_.cost)) {
    co_return {};
  }
  best_.cost = branch_.cost;
  best_.steps = node ? search_->StepsTo(*node) : std::vector<Step>();
  for (const Step& step : branch_.steps) AppendStep(step, best_.steps);
  has_news_ = true;
  co_await std::suspend_always();
  co_return {};
}

}  // namespace goap::internal::inline planner
