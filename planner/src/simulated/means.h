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
// or by the action that does so at the least cost, whose needs are met in the same way first. Where
// a flow has stalled, it starts that or raises its cap. It never looks back, so it is quick, and
// may fail where there is a plan.
class Means {
 public:
  using Subgoals = std::span<const SimulatedTask::Subgoal>;

  // It gives up at a cost of `bound`, or when the work has got to `deadline`.
  struct Limits {
    double bound = kInfinity;
    Ticks deadline = kEndlessWork;
  };

  explicit Means(const Moves& moves) : moves_(moves) {}

  // Whether it makes each adjustment that shortens a wait, as by sending all workers to one store
  // and then all to the next. That is best where they move for free, and may be poor elsewhere.
  void set_rebalances(bool rebalances) { rebalances_ = rebalances; }

  // Takes the position to where the subgoals hold, or else as near as it has got.
  Job<bool> Reach(Subgoals subgoals, Limits limits, Position& position);
  // Makes `to` a branch of `from` in which the action's needs have been met, and it is done.
  Job<bool> Perform(ActionId action, const Position& from, Limits limits, Position& to);

 private:
  // Of a comparison. They are kept apart, since a small change is lost in a large difference.
  struct Sides {
    BigNumber gap() const { return (less - more).Abs(); }
    BigNumber GainOver(const Sides& before) const {
      const BigNumber gain = (more - before.more) - (less - before.less);
      if (before.more <= before.less) return more <= less ? gain : before.gap() - gap();
      return more >= less ? -gain : before.gap() - gap();
    }

    BigNumber more = 0;
    BigNumber less = 1;
  };

  // Among the ways to close one gap.
  struct Choice {
    ActionId action = ActionId::kNone;
    // Whether it widens a gap for whose sake this one is closed.
    bool harms = true;
    // What all of the gap would cost at its pace.
    double estimate = kInfinity;
  };

  // Makes the action, which has led to `trial`, the choice if it is better.
  bool Improves(ActionId action, const Position& position, const Position& trial,
                Choice& choice) const;
  bool Harms(const Position& position, const Position& trial) const;
  Job<bool> ReachAll(Subgoals subgoals, Position& position);
  // Null if all hold.
  const SimulatedTask::Subgoal* NextToClose(Subgoals subgoals, const Position& position);
  double CostAfterWaiting(const Expr& condition, const Position& position);
  double ProbeBound(const Position& position) const;
  Job<> Rebalance(const Expr& condition, Position& position);
  Job<bool> Close(const SimulatedTask::Subgoal& subgoal, Position& position);
  Job<bool> Use(ActionId action, Position& position);
  // Does the action after which waiting gets furthest for the least, if it now gets nowhere.
  Job<bool> Unstall(const SimulatedTask::Subgoal& subgoal, Position& position);
  // Waits in the position for half the time that is left, if the subgoal is one for waiting.
  Sides SidesLater(const SimulatedTask::Subgoal& subgoal, Position& position) const;
  Sides SidesOf(const Expr& condition, const Position& position) const;
  Position& Scratch(size_t which, const Position& model);

  const Moves& moves_;
  Limits limits_;
  bool rebalances_ = false;
  // The conditions that are being made true, and the actions whose needs are. Outermost first.
  std::vector<const Expr*> open_;
  std::vector<ActionId> pending_;
  // The first fact of each condition that has stalled.
  std::vector<FactId> stalled_;
  // Three for each pending action.
  std::deque<Position> scratch_;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_SIMULATED_MEANS_H_
