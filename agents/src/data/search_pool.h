#ifndef GOAP_AGENTS_SRC_DATA_SEARCH_POOL_H_
#define GOAP_AGENTS_SRC_DATA_SEARCH_POOL_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "agents/src/data/lists.h"
#include "agents/src/data/type_data.h"
#include "goap/planner.h"

// Searches that are spread over several calls, and the memory that they share.

namespace goap::internal::inline agents {

struct AgentData;
struct Pursuit;
class SearchPool;

// What a search added to the costs of actions.
struct SearchCosts {
  // What they add to the action. One that was left out has an infinite surcharge and no extra cost.
  double ExtraOf(ActionId action) const {
    const ExtraCost* entry = FindEntry(extra, action, &ExtraCost::action);
    if (entry == nullptr) entry = FindEntry(surcharges, action, &ExtraCost::action);
    return entry != nullptr ? entry->cost : 0;
  }

  // All that its request had.
  std::vector<ExtraCost> extra;
  // Without those of faculties, and with infinity for the actions that were left out.
  std::vector<ExtraCost> surcharges;
};

// Tells the search that a decision needs from any other. The pointers are only compared.
struct SearchKey {
  const AgentData* agent = nullptr;
  const Pursuit* pursuit = nullptr;
  GoalId goal = GoalId::kNone;
  Time time = {};
  bool offline = false;
  bool has_old = false;

  friend bool operator==(const SearchKey&, const SearchKey&) = default;
};

// A search for which a team's clock waits. It is *running* while it has a planner. Before that it
// waits for a place in the pool, and after that its result waits for the agent.
struct PausedSearch {
  bool running() const { return planner.has_value(); }
  bool ended() const { return plan.status != PlanStatus::kSearching; }

  SearchPool* pool = nullptr;
  SearchKey key = {};
  std::optional<Planner> planner = {};
  Plan plan = {};
  // As `FactsInProof`, once it has ended.
  FactMask proof = kAllFacts;
  // The most memory that it has had in use.
  size_t bytes = 0;
  // Lower ranks get to lead first, and equal ones in the order of pausing.
  uint64_t rank = 0;

  // The rest is the agent's. The facts at the start, and when its checks are due again.
  State start = {};
  Time retry = kNever;
  SearchCosts costs = {};
  // Whether the agent has been woken since the start, so that its checks may have changed.
  bool woken = false;
  // While it waits for a place: a slice that has proved too short.
  int64_t tried = 0;
};

// Goes on with a search for about `work` units, but not once it has outgrown its share of a pool.
// `plan` is as the last slice left it, and `bytes` is raised to the memory in use.
void SearchWithinShare(Planner& planner, int64_t work, Plan& plan, size_t& bytes);

// Frees a planner whose search is over, unless it holds little enough memory to be worth keeping.
void ReleaseIfLarge(std::optional<Planner>& planner);

// Bounds the memory of paused searches. There are only so many places, and each search may grow to
// `kShare`. Only one, the *leader*, may grow past that, up to its own budget. Teams that are held
// up by those limits spend their work on the leader, so it ends even if its agent is never advanced
// again. A search is neither cut short nor affected by which memory it gets, so no result changes.
//
// Any thread may call `Make`, `Admit` and `Run`, and free a handle, for its own team's search.
class SearchPool {
 public:
  struct Recycle {
    void operator()(PausedSearch* search) const;
  };
  // It must not outlive the pool.
  using Handle = std::unique_ptr<PausedSearch, Recycle>;

  static constexpr size_t kShare = size_t{512} << 10;
  // How many places the pool of a `Runtime` has.
  static constexpr size_t kPlaces = 64;

  // A search that waits for a place.
  Handle Make(const SearchKey& key);
  // Gives it a place. It takes over the planner's search, and leaves a spare planner or none.
  void Admit(PausedSearch& search, std::optional<Planner>& planner);

  // Each goes on with a running search, and returns the work done. The first keeps to the search's
  // share unless `work` is `kNoBudget`.
  int64_t Run(PausedSearch& search, int64_t work);
  int64_t RunLeader(int64_t work);

  size_t running() const { return running_.size(); }
  // Whether any search can go on only as the leader.
  bool has_large() const;

 private:
  void ConcludeIfEnded(PausedSearch& search);
  void Vacate(PausedSearch& search);

  std::mutex mutex_;
  std::vector<PausedSearch*> running_;
  PausedSearch* leader_ = nullptr;
  std::vector<Planner> spare_planners_;
  std::vector<std::unique_ptr<PausedSearch>> spare_searches_;
};

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_DATA_SEARCH_POOL_H_
