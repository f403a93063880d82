#include "goap/batch.h"

#include <algorithm>
#include <atomic>
#include <utility>

namespace goap {
namespace {

// Jobs claim items a few at a time, since one plan can take less time than contending for a
// counter. Claims are small enough that one hard request delays few others, and shrink toward the
// end so that the jobs finish together.
constexpr size_t kLargestClaim = 32;
constexpr size_t kClaimsPerJob = 8;

void FindOne(Planner& planner, const BatchItem& item, Plan& plan) {
  const PreparedDomain& prepared = planner.prepared();
  const GoalId* id = std::get_if<GoalId>(&item.goal);
  planner.Find(item.start != nullptr ? *item.start : prepared.domain().start(),
               id != nullptr ? prepared.goal(*id) : *std::get<const PreparedGoal*>(item.goal), plan,
               item.request);
}

}  // namespace

BatchPlanner::BatchPlanner(PreparedDomain prepared, ParallelFor* threads)
    : prepared_(std::move(prepared)), threads_(threads) {}

void BatchPlanner::Find(std::span<const BatchItem> items, std::vector<Plan>& plans) {
  plans.resize(items.size());
  if (items.empty()) return;
  const size_t jobs =
      threads_ != nullptr ? std::clamp<size_t>(threads_->concurrency(), 1, items.size()) : 1;
  while (planners_.size() < jobs) planners_.emplace_back(prepared_);

  std::atomic<size_t> next = 0;
  const auto work = [&](size_t job) {
    for (size_t end = 0; end < items.size();) {
      const size_t claim =
          std::clamp<size_t>((items.size() - end) / (jobs * kClaimsPerJob), 1, kLargestClaim);
      const size_t begin = next.fetch_add(claim, std::memory_order_relaxed);
      end = std::min(begin + claim, items.size());
      for (size_t i = begin; i < end; ++i) FindOne(planners_[job], items[i], plans[i]);
    }
  };
  if (jobs == 1) {
    work(0);
  } else {
    threads_->Run(jobs, work);
  }
}

}  // namespace goap
