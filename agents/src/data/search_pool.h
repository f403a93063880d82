#ifndef GOAP_AGENTS_SRC_DATA_SEARCH_POOL_H_
#define GOAP_AGENTS_SRC_DATA_SEARCH_POOL_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "goap/event.h"
#include "goap/planner.h"

// Searches that a crowd spreads over several frames.

namespace goap::internal::inline agents {

// What a search added to the costs of actions.
struct SearchCosts {
  // All that its request had.
  std::vector<ExtraCost> extra;
  // Without those of faculties, and with infinity for the actions that were left out.
  std::vector<ExtraCost> surcharges;
};

struct PausedSearch {
  Planner planner;
  // The request that it answers. The agent's clock waits at `time`.
  AgentId agent = AgentId::kNone;
  GoalId goal = GoalId::kNone;
  Time time = {};
  State start = {};
  Time retry = kNever;
  int64_t expanded = 0;
  SearchCosts costs = {};
};

// Keeps a crowd's paused searches between turns, by slot, and their memory after that. Any thread
// may use it. Which memory a search gets changes no result.
class SearchPool {
 public:
  std::unique_ptr<PausedSearch> TakeSpare(const PreparedDomain& prepared);
  void PutSpare(std::unique_ptr<PausedSearch> search);
  // The slot must have one.
  std::unique_ptr<PausedSearch> Take(uint32_t slot);
  void Put(uint32_t slot, std::unique_ptr<PausedSearch> search);

  // Not while turns are running.
  size_t size() const { return paused_.size(); }

 private:
  std::mutex mutex_;
  std::vector<std::pair<uint32_t, std::unique_ptr<PausedSearch>>> paused_;
  std::vector<std::unique_ptr<PausedSearch>> spares_;
};

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_DATA_SEARCH_POOL_H_
