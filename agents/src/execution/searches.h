#ifndef GOAP_AGENTS_SRC_EXECUTION_SEARCHES_H_
#define GOAP_AGENTS_SRC_EXECUTION_SEARCHES_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "goap/event.h"
#include "goap/planner.h"

// An agent's search for a plan, which in a crowd may be spread over frames.

namespace goap::internal::inline agents {

struct AgentData;
struct GoalInfo;

// What a search added to the costs of actions.
struct SearchCosts {
  // All that its request had.
  std::vector<ExtraCost> extra;
  // Without those of faculties, and with infinity for the actions that were left out.
  std::vector<ExtraCost> surcharges;
};

struct SearchResult {
  // `kSucceeded` if the runtime now has the plan, and `kNone` if the agent has to wait for it.
  Reason reason = Reason::kNone;
  // When to try again, if there is none.
  Time retry = kNever;
  // Whether the facts have changed since the search began.
  bool outdated = false;
};

// Runs the checks and searches, or goes on with the paused search for that goal. Once there is a
// result, the runtime has the search's `costs`.
SearchResult FindPlan(AgentData& agent, const GoalInfo& goal, const State* old);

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
class SearchShelf {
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

#endif  // GOAP_AGENTS_SRC_EXECUTION_SEARCHES_H_
