#ifndef GOAP_PLANNER_SRC_SEARCH_BEST_FIRST_SEARCH_H_
#define GOAP_PLANNER_SRC_SEARCH_BEST_FIRST_SEARCH_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "goap/plan.h"
#include "planner/src/heuristics/lm_cut.h"
#include "planner/src/heuristics/stubborn_sets.h"
#include "planner/src/search/instance.h"
#include "planner/src/search/open_list.h"
#include "planner/src/search/state_registry.h"

namespace goap::internal::inline planner {

// A*, or with a weight above 1 its greedier relative.
//
// A successor is queued by the PDBs and the numeric goals, which take nanoseconds. It is made and
// checked against the states seen before only when it comes up.
class BestFirstSearch {
 public:
  enum class Guidance : uint8_t {
    kTables,
    // It also estimates each state that comes up by landmark cuts, and tries stubborn sets. That
    // takes dozens of times as long, and may need far fewer states.
    kLandmarks,
  };

  void Start(Instance& instance, double weight, Guidance guidance, Work& work);

  // Returns kFound, kUnreachable, kSearching, or kLimitReached when it cannot go on. kUnreachable
  // means that no plan costs less than `upper_bound`, which must never rise.
  PlanStatus Resume(Work& work, double upper_bound, size_t max_bytes);

  // No plan costs less than this, or else than the upper bound. It rises as A* goes on.
  double lower_bound() const { return lower_bound_; }
  size_t bytes() const {
    return nodes_.bytes() + open_.bytes() +
           (uses_landmarks_ ? lm_cut_.bytes() + landmarks_.bytes() : 0);
  }

  // After kFound.
  void GetPlan(Plan& plan) const;

 private:
  struct Successor {
    double key;
    uint32_t op;
  };
  using Successors = std::array<Successor, 64>;

  template <bool kOneWord>
  PlanStatus Run(Work& work, size_t max_bytes);
  template <bool kOneWord>
  uint32_t Generate(OpenList::Edge edge);
  bool IsGoal(const uint64_t* words) const;
  // Returns false if the node leads to no plan below the cutoff.
  bool EstimateByLandmarks(uint32_t node, Work& work);
  // Null if they are not in use.
  const uint64_t* FindStubbornSet(uint32_t node, Work& work);
  // Returns how many successors it has looked at.
  template <bool kOneWord>
  int64_t Expand(uint32_t node, const uint64_t* stubborn_set);
  // These write the successors by a word of operators, and return how many there are.
  template <bool kOneWord>
  size_t EvaluateSuccessors(uint32_t node, size_t index, uint64_t set, Successors& found);
  size_t EvaluatePlainSuccessors(uint32_t node, size_t index, uint64_t set,
                                 Successors& found) const;

  Instance* instance_ = nullptr;
  double weight_ = 1;
  double cutoff_ = 0;  // Nothing with a higher key is of use.
  // Whether the task is plain, nothing is added to its costs, and one PDB is all there is to ask.
  bool is_plain_ = false;

  OpenList open_;
  StateRegistry nodes_;
  std::vector<uint64_t> successor_;
  double lower_bound_ = 0;
  // False once a cost has overflowed in a greedy search, which may have missed a cheaper way there.
  bool is_exhaustive_ = true;
  // The node that has come up and is yet to be expanded, or that is the goal.
  uint32_t current_ = StateRegistry::kNone;

  bool uses_landmarks_ = false;
  LandmarkCut lm_cut_;
  SegmentedVector<LandmarkCut::Landmarks> landmarks_;  // By node.

  StubbornSets stubborn_sets_;
  // They are given up if this runs out. Each set costs one, and one that prunes well earns more.
  int stubborn_credit_ = 0;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_SEARCH_BEST_FIRST_SEARCH_H_
