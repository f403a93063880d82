#ifndef GOAP_PLANNER_SRC_SEARCH_NEIGHBORHOOD_SEARCH_H_
#define GOAP_PLANNER_SRC_SEARCH_NEIGHBORHOOD_SEARCH_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "goap/plan.h"
#include "planner/src/search/instance.h"
#include "planner/src/search/open_list.h"
#include "planner/src/search/state_registry.h"

namespace goap::internal::inline planner {

// Looks for a short cut in a plan, by searching outward from all of its states at once (Nakhost and
// Müller, 2010). A way rejoins the plan at a state that differs only in numbers of which more, or
// less, is always better. Whether the rest of the plan works from there is seen by trying it.
class NeighborhoodSearch {
 public:
  // Starting takes time in proportion to the plan's single steps, so it is for no more than these.
  static constexpr int64_t kLongestPlan = 1000;

  void Start(Instance& instance, const Plan& plan, Work& work);

  // Returns kFound for a cheaper plan, kSearching, or kLimitReached when it cannot go on.
  PlanStatus Resume(Work& work, size_t max_bytes);

  size_t bytes() const {
    return nodes_.bytes() + open_.bytes() + detours_.bytes() + junctions_.bytes();
  }

  // After kFound.
  void GetPlan(Plan& plan) const;

 private:
  void FindExactBits();
  StateRegistry::Slot& FindJunction(const uint64_t* words);
  // Each returns whether it has found a cheaper plan.
  bool Follow(uint32_t parent, uint32_t op, Work& work);
  bool Rejoin(uint32_t node, Work& work);
  bool Finish(uint32_t node, size_t from, Work& work);
  void Queue(uint32_t node, Work& work);

  Instance* instance_ = nullptr;
  std::vector<uint32_t> plan_;  // Its operators.
  double cost_ = 0;

  StateRegistry nodes_;
  SegmentedVector<double> detours_;  // By node: the cost since leaving the plan.
  OpenList open_;
  // The plan's states, with only their `exact_bits_`. The `op` of each is its last place in the
  // plan.
  StateRegistry junctions_;
  std::vector<uint64_t> exact_bits_;
  std::vector<uint64_t> words_;  // Room for three states.

  // The cheaper plan: the way to a node, and then these operators.
  uint32_t found_ = 0;
  std::vector<uint32_t> rest_;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_SEARCH_NEIGHBORHOOD_SEARCH_H_
