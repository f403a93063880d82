#ifndef GOAP_PLANNER_SRC_HEURISTICS_LM_CUT_H_
#define GOAP_PLANNER_SRC_HEURISTICS_LM_CUT_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "planner/src/heuristics/atom_values.h"
#include "planner/src/heuristics/delete_relaxation.h"
#include "planner/src/task/segmented_vector.h"
#include "planner/src/task/work.h"

namespace goap::internal::inline planner {

// The landmark-cut heuristic (Helmert and Domshlak, 2009), with cuts through numeric conditions
// (Kuroiwa, Shleyfman, Piacentini, Castro and Beck, 2021). It needs no PDBs and sees a request's
// disabled actions and extra costs, but takes microseconds a state. This is its scratch memory.
//
// It is incremental (Pommerening and Helmert, 2013): a state inherits the landmarks of its parent
// that the step between them is not in, and so needs few new ones.
class LandmarkCut {
 public:
  // Stands for the landmarks of a state that has been estimated.
  enum class Landmarks : uint32_t { kNone };

  // `costs` has each operator's least cost, infinite if it is disabled. It is for the states that
  // follow from `start`. All but that must outlive their use.
  void Reset(const Task& task, const DeleteRelaxation& relaxation, std::span<const double> costs,
             const uint64_t* start, const uint64_t* old);

  // False if it is certain that the goal cannot be reached. Much cheaper than `Estimate`.
  bool MightReachGoal(const uint64_t* words, Work& work);
  // A lower bound on the cost of reaching the goal, infinite if it cannot be reached.
  // The state is what `step` makes of one that has `inherited`.
  double Estimate(const uint64_t* words, Work& work, Landmarks inherited = Landmarks::kNone,
                  uint32_t step = Task::kNoOperator);

  // These are about the state that was estimated last, if it is no dead end.
  Landmarks Keep();
  // A lower bound for its successor by an operator, which can only have paid off its own shares.
  double EstimateAfter(uint32_t op) const {
    return Rounded(total_ - (costs_[op] - operators_[op].cost));
  }

  size_t bytes() const { return stored_.bytes() + members_.bytes() + lists_.bytes(); }

 private:
  struct Operator {
    double cost;
    uint32_t unsatisfied;  // How many of its preconditions are not reached yet.
    uint32_t supporter;    // The costliest precondition, once all are reached.
  };
  struct CutEntry {
    uint32_t op;
    double times;  // So many applications would be needed, if it had to do all by itself.
  };
  // A cut that takes one application of any of its `members_`.
  struct StoredLandmark {
    double cost;
    uint32_t first;
    uint32_t end;
  };
  enum class Zone : uint8_t { kUnseen, kBeforeCut, kGoal };

  void Initialize(const uint64_t* words);
  void Inherit(Landmarks inherited, uint32_t step);
  void PayForCut();
  double Rounded(double total) const;
  double Times(const DeleteRelaxation::Achievement& effect) const {
    return effect.link == DeleteRelaxation::kNone ? 1 : NumericTimes(effect);
  }
  double NumericTimes(const DeleteRelaxation::Achievement& effect) const;
  void Relax(uint32_t op);
  void ComputeHMax(bool first_pass);
  void MarkGoalZone();
  void FindCut();

  const DeleteRelaxation* graph_ = nullptr;
  std::span<const double> costs_;
  bool costs_are_whole_ = false;
  std::vector<double> most_gains_;  // By link.

  SegmentedVector<StoredLandmark> stored_;
  SegmentedVector<uint32_t> members_;
  SegmentedVector<uint32_t> lists_;  // Each is a count, and so many indices into `stored_`.

  double total_ = 0;
  bool has_fractions_ = false;
  std::vector<uint32_t> landmarks_;
  AtomValues values_;
  std::vector<Operator> operators_;
  std::vector<double> atom_costs_;
  std::vector<Zone> zones_;
  std::vector<uint32_t> stack_;
  std::vector<CutEntry> cut_;
  std::vector<std::pair<double, uint32_t>> heap_;
  int64_t visits_ = 0;  // Of list entries, since work was last counted.
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_HEURISTICS_LM_CUT_H_
