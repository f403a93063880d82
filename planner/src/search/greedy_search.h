#ifndef GOAP_PLANNER_SRC_SEARCH_GREEDY_SEARCH_H_
#define GOAP_PLANNER_SRC_SEARCH_GREEDY_SEARCH_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "goap/plan.h"
#include "planner/src/heuristics/novelty.h"
#include "planner/src/heuristics/relaxed_plan.h"
#include "planner/src/search/instance.h"
#include "planner/src/search/open_list.h"
#include "planner/src/search/state_registry.h"

namespace goap::internal::inline planner {

// Finds some plan soon, and then cheaper ones. It is guided by relaxed plans, which see conditions
// between facts, real numbers and variable amounts.
//
// Several queues take turns (Röger and Helmert, 2010): by either estimate, of the states that
// helpful operators led to, of novel states and of all. A helpful operator is tried at once, also
// as a *jump* of as many repetitions as the relaxed plan has. The others wait in the queues. After
// each plan it starts over less greedily, with what it knows (Richter, Thayer and Ruml, 2010).
class GreedySearch {
 public:
  void Start(Instance& instance, Work& work);

  // Returns kFound for each plan that costs less than `upper_bound`, and can then go on. Otherwise
  // kSearching, kUnreachable if there is no plan at all, or kLimitReached when it cannot go on.
  PlanStatus Resume(Work& work, double upper_bound, size_t max_bytes);

  size_t bytes() const;

  // After kFound.
  void GetPlan(Plan& plan);

 private:
  enum Queue : uint8_t {
    kHelpfulByPlan,
    kHelpfulBySum,
    kNovelValues,
    kNovelPairs,
    kAllByPlan,
    kAllBySum,
    kQueueCount
  };

  struct Jump {
    uint32_t op;
    uint32_t times;
  };
  // What there is to a node beyond the registry's, whose estimate is that of the relaxed plan.
  struct alignas(8) Details {
    double sum_estimate;
    uint32_t times;  // Of the operator that led here.
    uint32_t first_jump;
    uint32_t end_jump;
    uint32_t phase;  // In which it was last queued.
    Novelty::Kind novelty;
    bool is_open;
  };

  void StartPhase();
  bool TakeFromQueue(Work& work);
  void Expand(uint32_t node, Work& work);
  void Follow(uint32_t parent, Jump jump, bool is_helpful, Work& work);
  uint32_t AddNode(StateRegistry::Slot& slot, const uint64_t* words, Work& work);
  void Open(uint32_t node, bool is_helpful);
  void Push(OpenList::Edge edge, double cost, bool is_helpful);

  Instance* instance_ = nullptr;
  RelaxedPlan relaxed_plan_;
  Novelty novelty_;

  StateRegistry nodes_;
  SegmentedVector<Details> details_;
  SegmentedVector<Jump> jumps_;
  std::vector<uint64_t> words_;  // Room for two states.

  std::array<OpenList, kQueueCount> queues_;
  std::array<int64_t, kQueueCount> turns_ = {};
  uint32_t phase_ = 0;
  Ticks phase_ticks_left_ = 0;
  double cost_weight_ = 0;  // Of the cost so far, against an estimate.
  double upper_bound_ = 0;
  double least_estimate_ = 0;
  bool has_overflowed_ = false;

  // The node being expanded, and the next of its jumps.
  uint32_t current_ = 0;
  uint32_t next_jump_ = 0;
  uint32_t goal_ = StateRegistry::kNone;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_SEARCH_GREEDY_SEARCH_H_
