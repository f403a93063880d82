#ifndef GOAP_PLANNER_SRC_HEURISTICS_LM_CUT_H_
#define GOAP_PLANNER_SRC_HEURISTICS_LM_CUT_H_

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "planner/src/heuristics/delete_relaxation.h"
#include "planner/src/task/task.h"

namespace goap::internal::inline planner {

// The landmark-cut heuristic (Helmert and Domshlak, 2009). It needs no PDBs and sees a
// request's disabled actions and extra costs, but takes microseconds a state. This is its scratch
// memory.
class LandmarkCut {
 public:
  // `costs` has each operator's least cost, infinite if it is disabled. All must outlive their use.
  void Reset(const Task& task, const DeleteRelaxation& relaxation, std::span<const double> costs,
             const uint64_t* old);

  // False if it is certain that the goal cannot be reached. Much cheaper than `Estimate`.
  bool MightReachGoal(const uint64_t* words);

  // A lower bound on the cost of reaching the goal, infinite if it cannot be reached.
  double Estimate(const uint64_t* words);

 private:
  struct Operator {
    double cost;
    uint32_t unsatisfied;  // How many of its preconditions are not reached yet.
    uint32_t supporter;    // The costliest precondition, once all are reached.
  };
  enum class Zone : uint8_t { kUnseen, kBeforeCut, kGoal };

  void Initialize(const uint64_t* words);
  void Relax(uint32_t op);
  void ComputeHMax(bool first_pass);
  void FindCut();

  const Task* task_ = nullptr;
  const DeleteRelaxation* graph_ = nullptr;
  std::span<const double> costs_;
  const uint64_t* old_ = nullptr;

  std::vector<Operator> operators_;
  std::vector<double> atom_costs_;
  std::vector<Zone> zones_;
  std::vector<uint32_t> true_atoms_;
  std::vector<uint32_t> stack_;
  std::vector<uint32_t> cut_;
  std::vector<std::pair<double, uint32_t>> heap_;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_HEURISTICS_LM_CUT_H_
