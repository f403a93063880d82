#include "planner/src/heuristics/lm_cut.h"

#include <algorithm>
#include <functional>
#include <limits>

#include "planner/src/task/costs.h"

namespace goap::internal::inline planner {

void LandmarkCut::Reset(const Task& task, const DeleteRelaxation& relaxation,
                        std::span<const double> costs, const uint64_t* old) {
  task_ = &task;
  graph_ = &relaxation;
  costs_ = costs;
  old_ = old;
  operators_.resize(costs.size() + 1);
}

void LandmarkCut::Initialize(const uint64_t* words) {
  for (size_t op = 0; op < operators_.size(); ++op) {
    const double cost = op < costs_.size() ? costs_[op] : 0;
    // A disabled operator waits for one precondition more than it has.
    const auto unsatisfied =
        static_cast<uint32_t>(graph_->preconditions[op].size()) + (cost == kInfinity);
    operators_[op] = {cost, unsatisfied, Task::kNoOperator};
  }
  true_atoms_.assign(1, graph_->always());
  uint32_t atom = 0;
  for (const Test& test : graph_->tests) {
    if (test.allowed.Contains(task_->field(test.fact).Read(words))) true_atoms_.push_back(atom);
    ++atom;
  }
  for (const Formula& formula : graph_->formulas) {
    if (task_->Evaluate(formula.code, words, old_).is_true()) true_atoms_.push_back(atom);
    ++atom;
  }
  atom_costs_.assign(graph_->goal() + 1, kInfinity);
  for (const uint32_t true_atom : true_atoms_) atom_costs_[true_atom] = 0;
}

bool LandmarkCut::MightReachGoal(const uint64_t* words) {
  Initialize(words);
  for (size_t i = 0; i < true_atoms_.size(); ++i) {
    for (const uint32_t op : graph_->precondition_of[true_atoms_[i]]) {
      if (--operators_[op].unsatisfied > 0) continue;
      if (op == costs_.size()) return true;
      for (const uint32_t atom : graph_->add_effects[op]) {
        if (std::exchange(atom_costs_[atom], 0) != 0) true_atoms_.push_back(atom);
      }
    }
  }
  return false;
}

double LandmarkCut::Estimate(const uint64_t* words) {
  Initialize(words);
  ComputeHMax(/*first_pass=*/true);
  if (operators_.back().unsatisfied > 0) return kInfinity;
  double total = 0;
  while (atom_costs_[graph_->goal()] > 0) {
    // Every plan uses some operator of the cut, so it pays at least for the cheapest.
    FindCut();
    double least = kInfinity;
    for (const uint32_t op : cut_) least = std::min(least, operators_[op].cost);
    total += least;
    for (const uint32_t op : cut_) {
      operators_[op].cost -= least;
      Relax(op);
    }
    ComputeHMax(/*first_pass=*/false);
  }
  return total;
}

void LandmarkCut::Relax(uint32_t op) {
  Operator& relaxed = operators_[op];
  for (const uint32_t precondition : graph_->preconditions[op]) {
    if (atom_costs_[precondition] > atom_costs_[relaxed.supporter])
      relaxed.supporter = precondition;
  }
  // A sum too large for a double must not read as unreachable.
  const double cost =
      std::min(atom_costs_[relaxed.supporter] + relaxed.cost, std::numeric_limits<double>::max());
  for (const uint32_t atom : graph_->add_effects[op]) {
    if (cost >= atom_costs_[atom]) continue;
    atom_costs_[atom] = cost;
    heap_.emplace_back(cost, atom);
    std::ranges::push_heap(heap_, std::greater());
  }
}

// Settles the cost of each atom: that of the cheapest operator that gives it, plus that of the
// operator's costliest precondition.
void LandmarkCut::ComputeHMax(bool first_pass) {
  const auto settle = [&](uint32_t atom) {
    for (const uint32_t op : graph_->precondition_of[atom]) {
      if (first_pass && --operators_[op].unsatisfied == 0) operators_[op].supporter = atom;
      if (operators_[op].supporter == atom) Relax(op);
    }
  };
  if (first_pass) std::ranges::for_each(true_atoms_, settle);
  while (!heap_.empty()) {
    std::ranges::pop_heap(heap_, std::greater());
    const auto [cost, atom] = heap_.back();
    heap_.pop_back();
    if (cost == atom_costs_[atom]) settle(atom);
  }
}

// Finds the operators that lead, by their supporters, into the atoms from which the goal
// is free.
void LandmarkCut::FindCut() {
  zones_.assign(atom_costs_.size(), Zone::kUnseen);
  zones_[graph_->goal()] = Zone::kGoal;
  stack_.assign(1, graph_->goal());
  while (!stack_.empty()) {
    const uint32_t atom = stack_.back();
    stack_.pop_back();
    for (const uint32_t op : graph_->achievers[atom]) {
      const Operator& achiever = operators_[op];
      if (achiever.unsatisfied > 0 || achiever.cost > 0) continue;
      if (std::exchange(zones_[achiever.supporter], Zone::kGoal) != Zone::kGoal) {
        stack_.push_back(achiever.supporter);
      }
    }
  }
  cut_.clear();
  stack_ = true_atoms_;
  for (const uint32_t atom : stack_) zones_[atom] = Zone::kBeforeCut;
  while (!stack_.empty()) {
    const uint32_t atom = stack_.back();
    stack_.pop_back();
    for (const uint32_t op : graph_->precondition_of[atom]) {
      if (operators_[op].supporter != atom) continue;
      const std::span<const uint32_t> added = graph_->add_effects[op];
      if (std::ranges::any_of(added, [&](uint32_t next) { return zones_[next] == Zone::kGoal; })) {
        cut_.push_back(op);
        continue;
      }
      for (const uint32_t next : added) {
        if (std::exchange(zones_[next], Zone::kBeforeCut) == Zone::kUnseen) stack_.push_back(next);
      }
    }
  }
}

}  // namespace goap::internal::inline planner
