#ifndef GOAP_PLANNER_SRC_SEARCH_BOUNDS_PROOF_H_
#define GOAP_PLANNER_SRC_SEARCH_BOUNDS_PROOF_H_

#include "goap/plan.h"
#include "planner/src/task/query.h"
#include "planner/src/task/relevance.h"
#include "planner/src/task/work.h"
#include "worldstate/internal/reachability.h"

namespace goap::internal::inline planner {

// Shows that there is no plan, if the bounds or the parity of the numbers rule the goal out. A
// search cannot, where the states are endless.
class BoundsProof {
 public:
  // Refers to the query.
  void Start(const Query& query, Work& work);
  // Returns kUnreachable, kSearching, or kLimitReached if it has shown nothing.
  PlanStatus Resume(Work& work);

  // After kUnreachable: whether another start value of that fact might undo the proof.
  bool RestsOn(FactId fact, const Relevance& relevance) const;

 private:
  const Query* query_ = nullptr;
  StateBox start_;
  StateBox old_;
  Reachability reach_;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_SEARCH_BOUNDS_PROOF_H_
