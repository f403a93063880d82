#ifndef GOAP_PLANNER_SRC_SIMULATED_SIMULATED_SEARCH_H_
#define GOAP_PLANNER_SRC_SIMULATED_SIMULATED_SEARCH_H_

#include <optional>

#include "planner/src/search/bounds_proof.h"
#include "planner/src/simulated/investor.h"
#include "planner/src/simulated/means.h"
#include "planner/src/simulated/move_search.h"
#include "planner/src/simulated/moves.h"
#include "planner/src/task/job.h"

namespace goap::internal::inline planner {

// One search for a goal whose plans are simulated. Every plan that it gives has been played on the
// agent's own timeline. It looks for a direct plan, or a proof that there is none. Then it plays
// the investor's habits, and from then on improves their order and searches all moves by turns.
// What the arguments refer to must outlive it.
class SimulatedSearch {
 public:
  SimulatedSearch(const Query& query, const SimulatedTask& task, const Instance& instance,
                  const Clockwork& clockwork, size_t most_bytes);

  // Returns `kFound` for each better plan and once it is settled, and can then go on.
  // It is over after `kUnreachable` and
  // `kLimitReached`.
  PlanStatus Resume();

  const Plan& best() const { return judge_.best(); }
  // Whether the habits have been played, so that the plan is as good as any mode promises.
  bool is_settled() const { return is_settled_; }
  // The work by which its last gain worth the name was found.
  Ticks gained_at() const { return gained_at_; }
  double lower_bound() const { return lower_bound_; }
  size_t bytes() const { return search_ ? search_->bytes() : 0; }

 private:
  Job<PlanStatus> Run();
  Job<PlanStatus> LookForProof();
  bool HasAny(Role role) const;
  Job<> Invest(Investor::Habit habit);
  Job<> Improve();
  Job<> ExpandNext(Ticks began, Ticks& credit);

  Moves moves_;
  const Instance& instance_;
  size_t most_bytes_;
  Position start_;
  Means means_;
  Judge judge_;
  BoundsProof bounds_;
  std::optional<MoveSearch> search_;

  bool is_settled_ = false;
  Ticks gained_at_ = 0;
  std::optional<BigNumber> score_at_gain_;
  double lower_bound_ = 0;
  Job<PlanStatus> job_;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_SIMULATED_SIMULATED_SEARCH_H_
