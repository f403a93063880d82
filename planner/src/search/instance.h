#ifndef GOAP_PLANNER_SRC_SEARCH_INSTANCE_H_
#define GOAP_PLANNER_SRC_SEARCH_INSTANCE_H_

#include <cstdint>
#include <span>
#include <vector>

#include "goap/request.h"
#include "planner/src/search/problem.h"
#include "planner/src/task/costs.h"

namespace goap::internal::inline planner {

inline bool ChangesActions(const Request& request) {
  return (request.disabled.size() | request.extra_costs.size() | request.cost_callbacks.size()) !=
         0;
}

// A problem as one request sees it: from its start, with its disabled actions and extra costs.
// The stages of a search all work on this.
class Instance {
 public:
  void Reset(const Problem& problem, const State& start, const Request& request) {
    problem_ = &problem;
    const Task& task = problem.task;
    if (words_.size() < 2 * task.word_count()) words_.resize(2 * task.word_count());
    task.Pack<false>(start, words_.data());
    if (task.reads_old()) {
      task.Pack<false>(request.old != nullptr ? *request.old : start,
                       words_.data() + task.word_count());
    }
    numeric_goals_.clear();
    for (const NumericGoal& numeric_goal : problem.numeric_goals)
      numeric_goals_.push_back(numeric_goal.Bind(task, this->start(), old()));
    enabled_ = task.all_operators().data();
    has_extras_ = false;
    if (ChangesActions(request)) Customize(start, request);
  }

  const Problem& problem() const { return *problem_; }
  const Task& task() const { return problem_->task; }
  const uint64_t* start() const { return words_.data(); }
  const uint64_t* old() const { return words_.data() + task().word_count(); }

  bool has_extras() const { return has_extras_; }
  bool has_disabled() const { return enabled_ != task().all_operators().data(); }
  bool enabled(uint32_t op) const { return (enabled_[op / 64] >> (op % 64) & 1) != 0; }
  // The constant part of the operator's extra cost.
  double extra_cost(uint32_t op) const { return has_extras_ ? extra_costs_[op] : 0; }
  std::span<const CostCallback> callbacks() const {
    return has_extras_ ? callbacks_ : std::span<const CostCallback>();
  }

  std::span<const NumericGoal> numeric_goals() const { return numeric_goals_; }
  // `PdbCollection::Distance`.
  template <bool kOneWord>
  uint32_t Distance(const uint64_t* words) const {
    return problem_->pdbs.Distance<kOneWord>(words, numeric_goals_);
  }

  bool GoalHolds(const uint64_t* words) const { return task().GoalHolds(words, old()); }

  // One word of the set of enabled operators that might apply.
  template <bool kOneWord>
  uint64_t Candidates(const uint64_t* words, size_t index) const {
    return enabled_[index] & task().Candidates<kOneWord>(words, index);
  }

  // `Task::Apply`, with the extra costs.
  template <bool kOneWord>
  double Apply(uint32_t op, const uint64_t* from, uint64_t* to) {
    const double cost = task().Apply<kOneWord>(op, from, to);
    if (!has_extras_ || cost < 0) [[likely]] {
      return cost;
    }
    const uint64_t first = from[0];
    const double extra = ExtraCost(op, kOneWord ? &first : from);
    return extra == kInfinity ? -1 : cost + extra;
  }

 private:
  void Customize(const State& start, const Request& request);
  void Disable(uint32_t op);
  double ExtraCost(uint32_t op, const uint64_t* words);

  const Problem* problem_ = nullptr;
  std::vector<uint64_t> words_;  // The start, then the old state.
  std::vector<NumericGoal> numeric_goals_;
  const uint64_t* enabled_ = nullptr;
  std::vector<uint64_t> own_enabled_;

  bool has_extras_ = false;
  std::vector<double> extra_costs_;
  std::span<const CostCallback> callbacks_;
  State callback_state_;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_SEARCH_INSTANCE_H_
