#ifndef GOAP_PLANNER_SRC_TASK_RELEVANCE_H_
#define GOAP_PLANNER_SRC_TASK_RELEVANCE_H_

#include <cstdint>
#include <span>
#include <vector>

#include "planner/src/task/rule.h"

namespace goap::internal::inline planner {

// How a fact matters to a goal: the `Directions` in which a change might help, and this bit if its
// value is needed at all.
inline constexpr uint8_t kRead = 4;
inline constexpr uint8_t kExact = kRead | kEitherWay;

// Whether counters are taken to be too far from their upper bounds ever to reach them.
enum class Counters : uint8_t { kHaveHeadroom, kMayOverflow };

// What can matter to a goal.
//
// Leaving the other actions out of any plan leaves each fact at least as good for the steps that
// remain: no lower where only more might help, no higher where only less might, and the same where
// either might. So the plan stays valid, and costs no more.
struct Relevance {
  Relevance(const Rules& rules, const Rule& goal, std::span<const FactId> cost_reads,
            Counters counters);

  bool MightHelp(const Change& change) const {
    return (interests[Index(change.fact)] & change.delta.directions()) != 0;
  }

  std::vector<uint8_t> interests;  // By fact.
  std::vector<FactId> facts;       // Sorted.
  std::vector<ActionId> actions;   // Sorted.
  // Whether a fact that matters flows, or is changed by an outcome. Plans must then be simulated.
  bool has_flows = false;
  bool has_draws = false;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_TASK_RELEVANCE_H_
