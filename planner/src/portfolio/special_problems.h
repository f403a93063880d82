#ifndef GOAP_PLANNER_SRC_PORTFOLIO_SPECIAL_PROBLEMS_H_
#define GOAP_PLANNER_SRC_PORTFOLIO_SPECIAL_PROBLEMS_H_

#include <memory>
#include <vector>

#include "goap/request.h"
#include "planner/src/preparation/prepared_goal_data.h"

namespace goap::internal::inline planner {

// Problems for the requests that a goal's own does not fit: their cost callbacks read facts that it
// ignores, or their start has a counter about to overflow. It keeps the latest few.
class SpecialProblems {
 public:
  // The goal's own problem if that fits. The result lasts until the next call.
  const Problem& For(const PreparedGoal& prepared, const State& start, const Request& request);

 private:
  struct Entry {
    std::shared_ptr<const PreparedGoalData> goal;
    std::vector<FactId> cost_reads;
    std::unique_ptr<const Problem> problem;
  };

  std::vector<FactId> cost_reads_;
  std::vector<Entry> entries_;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_PORTFOLIO_SPECIAL_PROBLEMS_H_
