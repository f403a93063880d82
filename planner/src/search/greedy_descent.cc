#include "planner/src/search/greedy_descent.h"

#include <algorithm>

#include "planner/src/task/steps.h"

namespace goap::internal::inline planner {

void GreedyDescent::Start(Instance& instance) {
  instance_ = &instance;
  cost_ = 0;
  length_ = 0;
}

PlanStatus GreedyDescent::Resume(Work& work) {
  return instance_->task().word_count() == 1 ? Walk<true>(work) : Walk<false>(work);
}

template <bool kOneWord>
PlanStatus GreedyDescent::Walk(Work& work) {
  Instance& instance = *instance_;
  const Task& task = instance.task();
  const PdbCollection& pdbs = instance.pdbs();
  const size_t word_count = kOneWord ? 1 : task.word_count();
  if (words_.size() < 2 * word_count) words_.resize(2 * word_count);
  if (length_ == 0) {
    if (!instance.has_pdbs()) return PlanStatus::kLimitReached;
    std::copy_n(instance.start(), word_count, words_.data());
    distance_ = instance.Distance<kOneWord>(instance.start());
    if (distance_ >= PatternDatabase::kDeadEnd) return PlanStatus::kUnreachable;
  }
  uint64_t* const state = words_.data();
  uint64_t one_word = 0;
  uint64_t* const next = kOneWord ? &one_word : state + word_count;
  const Ticks step_ticks = ExpansionsPerStep(task, pdbs) * kTicksPerExpansion;

  while (distance_ != 0 || !instance.GoalHolds(state)) {
    if (length_ == kMostSteps) return PlanStatus::kLimitReached;
    if (work.exhausted()) return PlanStatus::kSearching;
    work.used += step_ticks;
    const std::optional<Move> move = FindMove<kOneWord>(instance, state, distance_, next);
    if (!move) return PlanStatus::kLimitReached;
    std::copy_n(next, word_count, state);
    distance_ -= pdbs.costs[move->op];
    cost_ += move->cost;
    ops_[length_++] = move->op;
  }
  return PlanStatus::kFound;
}

void GreedyDescent::GetPlan(Plan& plan) const {
  plan.steps.clear();
  for (size_t i = 0; i < length_; ++i) Append({instance_->task().action(ops_[i])}, plan.steps);
  plan.cost = cost_;
}

}  // namespace goap::internal::inline planner
