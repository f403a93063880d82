#include "agents/src/data/search_pool.h"

#include <algorithm>
#include <utility>

#include "goap/agent.h"
#include "planner/internal/search_state.h"

namespace goap::internal::inline agents {
namespace {

bool IsLarge(const PausedSearch* search) { return search->bytes >= SearchPool::kShare; }

}  // namespace

void SearchWithinShare(Planner& planner, int64_t work, Plan& plan, size_t& bytes) {
  // The work between two looks at the memory.
  constexpr int64_t kStretch = 512;
  const int64_t before = plan.expanded;
  for (int64_t left = work; left > 0 && bytes < SearchPool::kShare;) {
    if (planner.Resume(std::min(left, kStretch), plan) != PlanStatus::kSearching) return;
    bytes = std::max(bytes, BytesInUse(planner));
    left = work - (plan.expanded - before);
  }
}

void ReleaseIfLarge(std::optional<Planner>& planner) {
  if (planner && BytesHeld(*planner) > 2 * SearchPool::kShare) planner.reset();
}

void SearchPool::Recycle::operator()(PausedSearch* search) const {
  std::unique_ptr<PausedSearch> owned(search);
  SearchPool& pool = *search->pool;
  if (search->running()) pool.Vacate(*search);
  const std::lock_guard lock(pool.mutex_);
  if (pool.spare_searches_.size() < 2 * kPlaces) pool.spare_searches_.push_back(std::move(owned));
}

SearchPool::Handle SearchPool::Make(const SearchKey& key) {
  const std::lock_guard lock(mutex_);
  if (spare_searches_.empty()) spare_searches_.push_back(std::make_unique<PausedSearch>());
  Handle search(spare_searches_.back().release());
  spare_searches_.pop_back();
  search->pool = this;
  search->key = key;
  search->plan.status = PlanStatus::kSearching;
  search->tried = 0;
  return search;
}

void SearchPool::Admit(PausedSearch& search, std::optional<Planner>& planner) {
  search.planner = std::exchange(planner, std::nullopt);
  const std::lock_guard lock(mutex_);
  running_.push_back(&search);
  if (spare_planners_.empty()) return;
  planner = std::move(spare_planners_.back());
  spare_planners_.pop_back();
}

int64_t SearchPool::Run(PausedSearch& search, int64_t work) {
  const int64_t before = search.plan.expanded;
  if (work == kNoBudget) {
    search.planner->Resume(work, search.plan);
  } else {
    SearchWithinShare(*search.planner, work, search.plan, search.bytes);
  }
  ConcludeIfEnded(search);
  return search.plan.expanded - before;
}

int64_t SearchPool::RunLeader(int64_t work) {
  if (leader_ == nullptr) {
    leader_ = *std::ranges::min_element(running_, {}, [](const PausedSearch* search) {
      return std::pair(!IsLarge(search), search->rank);
    });
  }
  PausedSearch& search = *leader_;
  const int64_t before = search.plan.expanded;
  search.planner->Resume(work, search.plan);
  search.bytes = std::max(search.bytes, BytesInUse(*search.planner));
  // One that is still small need not keep another from growing.
  if (!IsLarge(&search)) leader_ = nullptr;
  ConcludeIfEnded(search);
  return std::max<int64_t>(search.plan.expanded - before, 1);
}

bool SearchPool::has_large() const { return std::ranges::any_of(running_, IsLarge); }

void SearchPool::ConcludeIfEnded(PausedSearch& search) {
  if (!search.ended()) return;
  if (search.plan.status == PlanStatus::kUnreachable) search.proof = FactsInProof(*search.planner);
  Vacate(search);
}

void SearchPool::Vacate(PausedSearch& search) {
  std::optional<Planner> planner = std::exchange(search.planner, std::nullopt);
  if (IsLarge(&search)) planner.reset();
  ReleaseIfLarge(planner);
  const std::lock_guard lock(mutex_);
  std::erase(running_, &search);
  if (leader_ == &search) leader_ = nullptr;
  if (planner) spare_planners_.push_back(*std::move(planner));
}

}  // namespace goap::internal::inline agents
