#ifndef GOAP_PLANNER_SRC_SIMULATED_MEANS_H_
#define GOAP_PLANNER_SRC_SIMULATED_MEANS_H_

#include <deque>
#include <span>
#include <vector>

#include "planner/src/simulated/moves.h"
#include "planner/src/task/costs.h"
#include "planner/src/task/job.h"

namespace goap::internal::inline planner {

// Means-ends analysis (Newell and Simon, 1961): closes each gap in the most direct way, by waiting
// or by the action that does so at the least cost, whose needs are met in the same way first. It
// never looks back, so it is quick, and may fail where there is a plan.
class Means {
 public:
  using Subgoals = std::span<const SimulatedTask::Subgoal>;

  explicit Means(const Moves& moves) : moves_(moves) {}

  // Takes the position to where the subgoals hold. It gives up at a cost of `bound`, or when the
  // work has got to `deadline`.
  Job<bool> Reach(Subgoals subgoals, double bound, Ticks deadline, Position& position);

 private:
  // Among the ways to close one gap.
  struct Choice {
    double start_cost;
    BigNumber gap;
    ActionId action = ActionId::kNone;
    // What all of the gap would cost at its pace.
    double estimate = kInfinity;
  };

  // Makes the action, which has led to `trial`, the choice if it is better.
  bool Improves(ActionId action, const Expr& condition, const Position& trial,
                Choice& choice) const;
  Job<bool> ReachAll(Subgoals subgoals, Position& position);
  Job<bool> Close(const SimulatedTask::Subgoal& subgoal, Position& position);
  Job<bool> Use(ActionId action, Position& position);
  // How far the condition is from holding. Only two of one condition can be compared.
  BigNumber GapOf(const Expr& condition, const Position& position) const;

  const Moves& moves_;
  double bound_ = 0;
  Ticks deadline_ = 0;
  // The actions whose needs are being met, outermost first.
  std::vector<ActionId> pending_;
  // Two for each of those.
  std::deque<Position> branches_;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_SIMULATED_MEANS_H_
