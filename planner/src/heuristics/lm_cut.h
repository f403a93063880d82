#ifndef GOAP_PLANNER_SRC_HEURISTICS_LM_CUT_H_
#define GOAP_PLANNER_SRC_HEURISTICS_LM_CUT_H_

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "planner/src/task/task.h"

namespace goap::internal::inline planner {

// A task with nothing ever undone. Each distinct condition is an atom, which holds for good once
// any operator that might make it true has applied.
struct Relaxation {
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

  explicit Relaxation(const Task& task);

  // The atoms are the tests, the checks, one that always holds and one that stands for the goal.
  uint32_t always() const { return static_cast<uint32_t>(tests.size() + checks.size()); }
  uint32_t goal() const { return always() + 1; }

  std::vector<Test> tests;
  std::vector<Code> checks;
  // By operator. After the task's own comes one that needs the goal's conditions.
  Lists needs;
  Lists gives;
  // By atom.
  Lists needed_by;
  Lists given_by;
};

// The landmark-cut heuristic (Helmert and Domshlak, 2009). It needs no tables and sees a request's
// disabled actions and extra costs, but takes microseconds a state. This is its scratch memory.
class LandmarkCut {
 public:
  // `costs` has each operator's least cost, infinite if it is disabled. All must outlive their use.
  void Reset(const Task& task, const Relaxation& relaxation, std::span<const double> costs,
             const uint64_t* old);

  // False if it is certain that the goal cannot be reached. Much cheaper than `Estimate`.
  bool MightReachGoal(const uint64_t* words);

  // A lower bound on the cost of reaching the goal, infinite if it cannot be reached.
  double Estimate(const uint64_t* words);

 private:
  struct Operator {
    double cost;
    uint32_t waiting;  // For this many of its needs.
    uint32_t dearest;  // Of its needs, once it waits for none.
  };
  enum class Zone : uint8_t { kUnseen, kBeforeCut, kGoal };

  void Begin(const uint64_t* words);
  void Offer(uint32_t op);
  void Spread(bool first_pass);
  void FindCut();

  const Task* task_ = nullptr;
  const Relaxation* graph_ = nullptr;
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
