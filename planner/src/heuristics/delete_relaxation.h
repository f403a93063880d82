#ifndef GOAP_PLANNER_SRC_HEURISTICS_DELETE_RELAXATION_H_
#define GOAP_PLANNER_SRC_HEURISTICS_DELETE_RELAXATION_H_

#include <cstdint>
#include <span>
#include <vector>

#include "planner/src/task/task.h"

namespace goap::internal::inline planner {

// A task with nothing ever undone. Each distinct condition is an atom, which holds for good once
// any operator that might make it true has applied.
struct DeleteRelaxation {
  // Lists of numbers, stored end to end.
  class Lists {
   public:
    Lists() = default;
    explicit Lists(const std::vector<std::vector<uint32_t>>& lists);
    std::span<const uint32_t> operator[](size_t i) const {
      return {items_.data() + starts_[i], items_.data() + starts_[i + 1]};
    }

   private:
    std::vector<uint32_t> starts_;
    std::vector<uint32_t> items_;
  };

  explicit DeleteRelaxation(const Task& task);

  // The atoms are the tests, the formulas, one that always holds and one that stands for the goal.
  uint32_t always() const { return static_cast<uint32_t>(tests.size() + formulas.size()); }
  uint32_t goal() const { return always() + 1; }

  std::vector<Test> tests;
  std::vector<Formula> formulas;
  // By operator. After the task's own comes one that needs the goal's conditions.
  Lists preconditions;
  Lists add_effects;
  // By atom.
  Lists precondition_of;
  Lists achievers;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_HEURISTICS_DELETE_RELAXATION_H_
