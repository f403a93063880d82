#ifndef GOAP_PLANNER_SRC_SEARCH_POLICY_H_
#define GOAP_PLANNER_SRC_SEARCH_POLICY_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "goap/plan.h"
#include "planner/src/pattern_db/pattern_database.h"
#include "planner/src/search/problem.h"

namespace goap::internal::inline planner {

// For a task of a few bits, the step that a descent takes from each state, worked out beforehand.
// Following them gives the same plan as the descent would, at one load a step.
class Policy {
 public:
  Policy() = default;
  // Has none if the task is too large for `max_bytes`.
  Policy(const Problem& problem, const PdbCollection& pdbs, const State& start, size_t max_bytes);

  bool empty() const { return transitions_.empty(); }
  // About what it took to make.
  Ticks ticks() const { return 100 * std::ssize(transitions_) * expansions_per_step_; }
  size_t bytes() const { return transitions_.size() * sizeof(Transition); }

  // Writes the steps, the cost and the expansions for a request that leaves the actions as they
  // are. Returns false if the descent would not arrive within `most_expansions`.
  bool Follow(uint64_t state, int64_t most_expansions, Plan& plan) const {
    const Transition* const transitions = transitions_.data();
    const int64_t length = transitions[state].length;
    if (length == kStuck || length * expansions_per_step_ > most_expansions) return false;
    plan.steps.clear();
    double cost = 0;
    Step* last = nullptr;
    for (int64_t i = 0; i < length; ++i) {
      const Transition& transition = transitions[state];
      const auto action = static_cast<ActionId>(transition.action);
      if (last != nullptr && last->action == action) {
        ++last->times;
      } else {
        last = &plan.steps.emplace_back();
        last->action = action;
      }
      cost += transition.cost;
      state = transition.next;
    }
    plan.cost = plan.lower_bound = cost;
    plan.expanded = length * expansions_per_step_;
    return true;
  }

 private:
  static constexpr int32_t kStuck = -1;

  struct Transition {
    uint16_t next = 0;
    uint16_t action = 0;
    int32_t length = kStuck;  // Of the path from here.
    double cost = 0;
  };

  std::vector<Transition> transitions_;
  int64_t expansions_per_step_ = 1;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_SEARCH_POLICY_H_
