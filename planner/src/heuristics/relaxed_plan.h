#ifndef GOAP_PLANNER_SRC_HEURISTICS_RELAXED_PLAN_H_
#define GOAP_PLANNER_SRC_HEURISTICS_RELAXED_PLAN_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "planner/src/heuristics/atom_values.h"
#include "planner/src/heuristics/delete_relaxation.h"
#include "planner/src/task/work.h"

namespace goap::internal::inline planner {

// Two estimates for a greedy search, from one exploration of the relaxation. Either may be too
// high.
//
// One is the additive subgoaling heuristic (Scala, Haslum and Thiébaux, 2016). The other is the
// cost of a relaxed plan with repetitions (Scala, Saetti, Serina and Gerevini, 2020), to which it
// adds the steps that supply what the others use up. That plan's operators are the *helpful* ones
// (Hoffmann, 2003). This is scratch memory.
class RelaxedPlan {
 public:
  // Infinite if it is certain that the goal cannot be reached.
  struct Estimates {
    double additive;
    double plan;
  };

  // How often the relaxed plan applies an operator: for the atom that is nearest, and in all.
  struct Repetitions {
    double first = 0;
    double total = 0;
  };

  // As `LandmarkCut::Reset`.
  void Reset(const Task& task, const DeleteRelaxation& relaxation, std::span<const double> costs,
             const uint64_t* old);

  Estimates Estimate(const uint64_t* words, Work& work);

  // These are about the state that was estimated last.
  const AtomValues& values() const { return values_; }
  // They include some past the task's own.
  std::span<const uint32_t> operators() const { return plan_; }
  Repetitions repetitions(uint32_t op) const { return operators_[op].repetitions; }

 private:
  struct Operator {
    double cost;
    double precondition_cost;
    uint32_t unsatisfied;
    Repetitions repetitions;
  };
  struct AtomState {
    double cost;
    uint32_t achiever;
    double times;
    bool supported;
  };
  // What the relaxed plan does to a quantity, and the least that it has to be afterward.
  struct Balance {
    double change;
    double least;
    double wanted;
  };

  void Explore();
  void Apply(uint32_t op);
  void MeasureGains(uint32_t op);
  double Times(const DeleteRelaxation::Achievement& effect) const;
  void AddToPlan(uint32_t op, double times);
  // These return whether the plan has grown.
  bool SupplyShortfalls();
  bool Supply(uint32_t quantity, double shortfall);
  double GainOf(uint32_t op, uint32_t quantity) const;

  const Task* task_ = nullptr;
  const DeleteRelaxation* graph_ = nullptr;
  std::span<const double> costs_;
  double least_step_cost_ = 0;

  const uint64_t* words_ = nullptr;
  AtomValues values_;
  std::vector<Operator> operators_;
  std::vector<AtomState> atoms_;
  std::vector<double> gains_;  // By link, for the operators that are reached.
  std::vector<Balance> balances_;
  std::vector<uint64_t> successor_;
  std::vector<std::pair<double, uint32_t>> heap_;
  std::vector<uint32_t> plan_;
  size_t supported_ = 0;  // So many of the plan's operators have had their preconditions achieved.
  Ticks ticks_ = 0;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_HEURISTICS_RELAXED_PLAN_H_
