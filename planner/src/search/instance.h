#ifndef GOAP_PLANNER_SRC_SEARCH_INSTANCE_H_
#define GOAP_PLANNER_SRC_SEARCH_INSTANCE_H_

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "goap/request.h"
#include "planner/src/pattern_db/pattern_database.h"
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
  void Reset(const Problem& problem, const PdbCollection& pdbs, const State& start,
             const Request& request) {
    problem_ = &problem;
    const Task& task = problem.task;
    if (words_.size() < 2 * task.word_count()) words_.resize(2 * task.word_count());
    task.Pack<false>(start, words_.data());
    if (task.reads_old()) {
      task.Pack<false>(request.old != nullptr ? *request.old : start,
                       words_.data() + task.word_count());
    }
    UsePdbs(pdbs);
    least_costs_.clear();
    enabled_ = task.all_operators().data();
    has_extras_ = false;
    if (ChangesActions(request)) Customize(start, request);
  }

  // They can be replaced in the middle of a search, and must outlive it.
  void UsePdbs(const PdbCollection& pdbs) {
    pdbs_ = &pdbs;
    start_respects_mutexes_ = pdbs.RespectsMutexes(start());
    numeric_goals_.clear();
    if (!problem_->numeric_goals.empty()) BindNumericGoals();
  }

  const PdbCollection& pdbs() const { return *pdbs_; }
  // Whether there are PDBs, and they apply from the start on.
  bool has_pdbs() const { return !pdbs_->empty() && start_respects_mutexes_; }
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
    return pdbs_->Distance<kOneWord>(words, numeric_goals_);
  }

  // The lower bound on the cost from a state that takes nanoseconds: by the PDBs and numeric goals.
  template <bool kOneWord>
  double QuickEstimate(const uint64_t* words) const {
    const uint64_t first_word = words[0];
    double estimate = 0;
    if (start_respects_mutexes_ || pdbs_->RespectsMutexes(kOneWord ? &first_word : words)) {
      const uint32_t distance = Distance<kOneWord>(words);
      estimate = distance < PatternDatabase::kDeadEnd ? distance * pdbs_->unit : kInfinity;
    }
    for (const NumericGoal& numeric_goal : numeric_goals_) {
      estimate = std::max(estimate, numeric_goal.Estimate(kOneWord ? &first_word : words));
    }
    return estimate;
  }

  // What each operator costs at least, infinite if it is disabled. They last until `Reset`.
  std::span<const double> LeastCosts();

  // What `Apply` and `QuickEstimate` take.
  Ticks apply_ticks() const { return task().apply_ticks() + 10 * std::ssize(callbacks()); }
  Ticks estimate_ticks() const { return pdbs_->lookup_ticks + 6 * std::ssize(numeric_goals_); }

  bool GoalHolds(const uint64_t* words) const { return task().GoalHolds(words, old()); }

  // One word of the set of enabled operators that might apply.
  template <bool kOneWord>
  uint64_t Candidates(const uint64_t* words, size_t index) const {
    return enabled_[index] & task().Candidates<kOneWord>(words, index);
  }

  bool IsCandidate(const uint64_t* words, uint32_t op) const {
    return (Candidates<false>(words, op / 64) >> (op % 64) & 1) != 0;
  }
  template <typename Visit>
  void ForEachCandidate(const uint64_t* words, Visit visit) const {
    for (size_t index = 0; index < task().set_size(); ++index) {
      for (uint64_t set = Candidates<false>(words, index); set != 0; set &= set - 1) {
        visit(static_cast<uint32_t>(index * 64 + std::countr_zero(set)));
      }
    }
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

  // With the callbacks' part. It is only for an instance that `has_extras`.
  double ExtraCost(uint32_t op, const uint64_t* words);

 private:
  void BindNumericGoals();
  void Customize(const State& start, const Request& request);
  void Disable(uint32_t op);

  const Problem* problem_ = nullptr;
  const PdbCollection* pdbs_ = nullptr;
  bool start_respects_mutexes_ = false;
  std::vector<uint64_t> words_;  // The start, then the old state.
  std::vector<NumericGoal> numeric_goals_;
  const uint64_t* enabled_ = nullptr;
  std::vector<uint64_t> own_enabled_;

  bool has_extras_ = false;
  std::vector<double> extra_costs_;
  std::vector<double> least_costs_;
  std::span<const CostCallback> callbacks_;
  State callback_state_;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_SEARCH_INSTANCE_H_
