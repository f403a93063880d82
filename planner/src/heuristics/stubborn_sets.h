#ifndef GOAP_PLANNER_SRC_HEURISTICS_STUBBORN_SETS_H_
#define GOAP_PLANNER_SRC_HEURISTICS_STUBBORN_SETS_H_

#include <cstdint>
#include <span>
#include <vector>

#include "planner/src/heuristics/atom_values.h"
#include "planner/src/heuristics/delete_relaxation.h"
#include "planner/src/task/work.h"

namespace goap::internal::inline planner {

// Prunes orders of steps that make no difference, by stubborn sets (Alkhazraji and others, 2012;
// Wehrle and Helmert, 2014). If a state has a plan, one of its cheapest begins with an operator of
// the set. That does not hold under cost callbacks. This is scratch memory.
//
// The set starts with the achievers of one atom of the goal that is false. For each member that is
// not applicable it takes the achievers of one false precondition, and for each that is, all that
// it might disable or does not commute with. So the first member that a plan uses is applicable
// now, and can be moved to the front.
class StubbornSets {
 public:
  // As `LandmarkCut::Reset`.
  void Reset(const Task& task, const DeleteRelaxation& relaxation, std::span<const double> costs,
             const uint64_t* old);

  // The result is a set of the task's operators. It lasts until the next call.
  std::span<const uint64_t> Find(const uint64_t* words, Work& work);

 private:
  void Add(uint32_t op);
  void AddInterfering(uint32_t op);
  uint32_t ChooseFalsePrecondition(uint32_t op) const;

  const Task* task_ = nullptr;
  const DeleteRelaxation* graph_ = nullptr;
  std::span<const double> costs_;

  // For each operator that has been met so far, the set of those that it interferes with.
  std::vector<uint32_t> rows_;
  std::vector<uint64_t> interference_;

  AtomValues values_;
  std::vector<uint64_t> set_;
  std::vector<uint32_t> queue_;
  std::vector<uint8_t> enabled_atoms_;  // Those whose achievers are in the set.
  Ticks ticks_ = 0;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_HEURISTICS_STUBBORN_SETS_H_
