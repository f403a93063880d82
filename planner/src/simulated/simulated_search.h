#ifndef GOAP_PLANNER_SRC_SIMULATED_SIMULATED_SEARCH_H_
#define GOAP_PLANNER_SRC_SIMULATED_SIMULATED_SEARCH_H_

#include <optional>

#include "planner/src/search/bounds_proof.h"
#include "planner/src/simulated/means.h"
#include "planner/src/simulated/move_search.h"
#include "planner/src/simulated/moves.h"
#include "planner/src/task/job.h"

namespace goap::internal::inline planner {

// One search for a goal whose plans are simulated. Every plan that it gives has been played on the
// agent's own timeline. It looks for a direct plan, tries to prove that there is none, and then
// searches for cheaper ones. What the arguments refer to must outlive it.
class SimulatedSearch {
 public:
  SimulatedSearch(const Query& query, const SimulatedTask& task, const Instance& instance,
                  const Clockwork& clockwork, size_t most_bytes);

  // Returns `kFound` for each cheaper plan, and can then go on. It is over after `kUnreachable` and
  // `kLimitReached`.
  PlanStatus Resume();

  const Plan& best() const { return best_; }
  double lower_bound() const { return lower_bound_; }
  size_t bytes() const { return search_ ? search_->bytes() : 0; }

 private:
  Job<PlanStatus> Run();
  // Completes a plan that leads to `from` by the most direct means, within about that much work.
  Job<> Complete(const Position& from, std::optional<uint32_t> node, Ticks allowance);

  Moves moves_;
  const Instance& instance_;
  size_t most_bytes_;
  Position start_;
  Position branch_;
  Means means_;
  BoundsProof bounds_;
  std::optional<MoveSearch> search_;

  Plan best_;
  bool has_news_ = false;
  double lower_bound_ = 0;
  Job<PlanStatus> job_;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_SIMULATED_SIMULATED_SEARCH_H_
