#include "agents/src/data/search_pool.h"

#include "agents/src/data/lists.h"

namespace goap::internal::inline agents {

std::unique_ptr<PausedSearch> SearchPool::TakeSpare(const PreparedDomain& prepared) {
  const std::lock_guard lock(mutex_);
  if (spares_.empty()) return std::make_unique<PausedSearch>(PausedSearch{Planner(prepared)});
  std::unique_ptr<PausedSearch> spare = std::move(spares_.back());
  spares_.pop_back();
  return spare;
}

void SearchPool::PutSpare(std::unique_ptr<PausedSearch> search) {
  const std::lock_guard lock(mutex_);
  spares_.push_back(std::move(search));
}

std::unique_ptr<PausedSearch> SearchPool::Take(uint32_t slot) {
  const std::lock_guard lock(mutex_);
  std::swap(*FindEntry(paused_, slot, &decltype(paused_)::value_type::first), paused_.back());
  std::unique_ptr<PausedSearch> search = std::move(paused_.back().second);
  paused_.pop_back();
  return search;
}

void SearchPool::Put(uint32_t slot, std::unique_ptr<PausedSearch> search) {
  const std::lock_guard lock(mutex_);
  paused_.emplace_back(slot, std::move(search));
}

}  // namespace goap::internal::inline agents
