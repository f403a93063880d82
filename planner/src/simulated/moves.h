#ifndef GOAP_PLANNER_SRC_SIMULATED_MOVES_H_
#define GOAP_PLANNER_SRC_SIMULATED_MOVES_H_

#include <span>
#include <vector>

#include "actions/internal/simulation.h"
#include "goap/plan.h"
#include "planner/src/economy/query.h"
#include "planner/src/simulated/simulated_task.h"

namespace goap::internal::inline planner {

// Where some steps lead, and what they cost.
struct Position {
  // Starts from where the other is, with no steps of its own.
  void BranchFrom(const Position& other) {
    simulation = other.simulation;
    cost = other.cost;
    steps.clear();
  }
  // Takes the other's steps too.
  void CopyFrom(const Position& other, Work& work) {
    *this = other;
    work.used += 4 * std::ssize(steps);
  }
  // Goes on to where a branch has got, and leaves that of no further use.
  void Follow(Position& branch);

  Simulation simulation;
  double cost = 0;
  std::vector<Step> steps = {};
};

// Joins runs of one action, and waits.
void AppendStep(Step step, std::vector<Step>& steps);

// The time that a position has left before its cost gets to `bound`.
Time TimeLeft(const Position& position, double bound);

// The moves that one request allows. Each counts its work, and returns false if it cannot be made.
// The position is then of no further use.
class Moves {
 public:
  Moves(const Query& query, const SimulatedTask& task) : query_(query), task_(task) {}

  const Query& query() const { return query_; }
  const SimulatedTask& task() const { return task_; }
  Work& work() const { return *query_.work; }

  bool counts_time() const { return query_.foresight == Foresight::kTimers; }

  bool IsAllowed(ActionId action) const;
  bool Holds(const Expr& condition, const Position& position) const;
  bool CanStart(ActionId action, const Position& position) const;
  bool GoalHolds(const Position& position) const;

  // Waits until the action is ready, and performs it. No wait takes the cost past `bound`.
  bool Act(ActionId action, double bound, Position& position) const;
  bool WaitUntil(std::span<const Expr> conditions, bool deliberate, double bound,
                 Position& position) const;
  bool Wait(Time span, Position& position) const;

 private:
  // Accounts for the time since `start`.
  bool EndWait(bool waited, Time start, bool deliberate, Position& position) const;
  void Spend(Time span, Position& position) const;
  double CostOf(ActionId action, const State& facts) const;

  const Query& query_;
  const SimulatedTask& task_;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_SIMULATED_MOVES_H_
