#ifndef GOAP_PLANNER_SRC_SEARCH_BEST_FIRST_SEARCH_H_
#define GOAP_PLANNER_SRC_SEARCH_BEST_FIRST_SEARCH_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "goap/plan.h"
#include "planner/src/heuristics/lm_cut.h"
#include "planner/src/search/instance.h"
#include "planner/src/search/open_list.h"
#include "planner/src/search/state_registry.h"

namespace goap::internal::inline planner {

// A*, or with a weight above 1 its greedier relative, whose plans cost at most about that many
// times the cheapest.
//
// A successor is queued by the PDBs and the numeric goals, which take nanoseconds. It is made,
// checked against the states seen before, and if need be estimated by landmarks, only when it comes
// up.
class BestFirstSearch {
 public:
  // When to try landmarks if there are PDBs too.
  enum class LmCutUse : uint8_t { kAsLastResort, kSoon };

  void Start(Instance& instance, double weight, LmCutUse lm_cut, size_t max_bytes);

  // Takes what it uses out of `expansions`. Returns kFound, kUnreachable, kSearching, or
  // kLimitReached when it cannot go on. kUnreachable means that no plan costs less than
  // `upper_bound`.
  PlanStatus Resume(int64_t& expansions, double upper_bound);

  // No plan costs less than this; it rises as A* goes on. And what it was at the start.
  double lower_bound() const { return lower_bound_; }
  double initial_bound() const { return initial_bound_; }
  int64_t expanded() const { return expanded_; }

  // After kFound.
  void GetPlan(Plan& plan) const;

 private:
  // Stands for the operator in an edge that leads to its own node.
  static constexpr uint32_t kNoStep = Task::kNoOperator;

  struct Successor {
    double key;
    uint32_t op;
  };
  using Successors = std::array<Successor, 64>;

  template <bool kOneWord>
  PlanStatus Run(int64_t& expansions, double upper_bound);
  template <bool kOneWord>
  uint32_t Generate(OpenList::Edge edge);
  template <bool kOneWord>
  void Expand(uint32_t node);
  // These write the successors by a word of operators, and return how many there are.
  template <bool kOneWord>
  size_t EvaluateSuccessors(uint32_t node, size_t index, uint64_t set, Successors& found);
  size_t EvaluatePlainSuccessors(uint32_t node, size_t index, uint64_t set,
                                 Successors& found) const;
  template <bool kOneWord>
  double QuickEstimate(const uint64_t* words) const;

  // Forgets every node but the start, which is due with `lower_bound_` as its estimate.
  void Restart();
  void SetUpLmCut();
  // Returns false if the landmarks show that there is no plan.
  bool ReviewLmCut();
  // Returns whether the node still comes first; if not, it is queued again or dropped.
  bool ReevaluateWithLmCut(uint32_t node, double key);

  Instance* instance_ = nullptr;
  double weight_ = 1;
  size_t max_bytes_ = 0;
  bool start_respects_mutexes_ = false;
  // Whether the task is plain, nothing is added to its costs, and one PDB is all there is to ask.
  bool is_plain_ = false;

  OpenList open_;
  StateRegistry nodes_;
  std::vector<uint64_t> successor_;
  double lower_bound_ = 0;
  double initial_bound_ = 0;
  int64_t expanded_ = 0;
  // False once a cost has overflowed in a greedy search, which may have missed a cheaper way there.
  bool is_exhaustive_ = true;
  // The node that has come up and is yet to be expanded, or that is the goal.
  struct Current {
    uint32_t node = StateRegistry::kNone;
    double key = 0;
    bool estimated = false;
  } current_;

  LandmarkCut lm_cut_;
  std::vector<double> least_costs_;
  bool trusts_pdbs_ = false;
  bool use_lm_cut_ = false;
  double lm_cut_bound_ = 0;  // Their estimate of the start, negative until it is known.
  int64_t next_review_ = 0;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_SEARCH_BEST_FIRST_SEARCH_H_
