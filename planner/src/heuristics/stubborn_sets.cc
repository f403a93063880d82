#include "planner/src/heuristics/stubborn_sets.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <utility>

#include "planner/src/task/costs.h"

namespace goap::internal::inline planner {
namespace {

// It prunes nothing rather than take longer. What it has learned of interference is kept.
constexpr Ticks kMostTicks = 100'000;

// Whether the change might take its fact from inside the set to outside.
bool MightLeave(const Change& change, const ValueSet& set, const Field& field) {
  if (change.kind == Change::Kind::kSet) return !set.Contains(change.bits);
  return set.ranges().size() != 1 || (change.delta.rise > 0 && set.ranges()[0].high < Top(field)) ||
         (change.delta.fall > 0 && set.ranges()[0].low > 0);
}

bool Commute(const Change& a, const Change& b) {
  return a.kind == b.kind &&
         (a.kind == Change::Kind::kAdd || (a.kind == Change::Kind::kSet && a.bits == b.bits));
}

// Whether the rule's cost or the result of one of its effects depends on the fact.
bool Computes(const Rule& rule, FactId fact) {
  return Reads(rule.variable_cost, fact) ||
         std::ranges::any_of(rule.changes, [&](const Change& change) {
           return change.kind == Change::Kind::kGeneral && Reads(change.code, fact);
         });
}

// Whether moving `first` ahead of `second` might break `second`, or change the outcome or the cost.
bool Interferes(const Task& task, const Rule& first, const Rule& second) {
  for (const Change& change : first.changes) {
    const Test* test = second.FindTest(change.fact);
    const Change* other = second.FindChange(change.fact);
    const auto reads = [&](const Formula& formula) { return Reads(formula.code, change.fact); };
    if ((test != nullptr && MightLeave(change, test->allowed, task.field(change.fact))) ||
        (other != nullptr && !Commute(change, *other)) || Computes(second, change.fact) ||
        std::ranges::any_of(second.formulas, reads)) {
      return true;
    }
  }
  // The atoms of a formula may hold where it has no value, so those count as inputs too.
  return std::ranges::any_of(second.changes, [&](const Change& change) {
    const auto reads = [&](const Formula& formula) { return Reads(formula.code, change.fact); };
    return Computes(first, change.fact) || std::ranges::any_of(first.formulas, reads);
  });
}

}  // namespace

void StubbornSets::Reset(const Task& task, const DeleteRelaxation& relaxation,
                         std::span<const double> costs, const uint64_t* old) {
  task_ = &task;
  graph_ = &relaxation;
  costs_ = costs;
  values_.Reset(task, relaxation, old);
  rows_.assign(task.operator_count(), DeleteRelaxation::kNone);
  interference_.clear();
}

std::span<const uint64_t> StubbornSets::Find(const uint64_t* words, Work& work) {
  ticks_ = 50 + graph_->atom_ticks;
  values_.Load(words);
  set_.assign(graph_->operator_count / 64 + 1, 0);
  enabled_atoms_.assign(graph_->atoms.size(), 0);
  queue_.clear();
  // The goal may fail only by an overflow, for which there is no atom.
  if (ChooseFalsePrecondition(graph_->goal_operator) == DeleteRelaxation::kNone)
    return task_->all_operators();

  Add(graph_->goal_operator);
  for (size_t i = 0; i < queue_.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows.
    if (ticks_ > kMostTicks) break;
    const uint32_t op = queue_[i];
    const uint32_t atom = ChooseFalsePrecondition(op);
    ticks_ += 5 + 2 * std::ssize(graph_->preconditions[op]);
    if (atom == DeleteRelaxation::kNone) {
      AddInterfering(op);
    } else if (std::exchange(enabled_atoms_[atom], 1) == 0) {
      for (const auto& effect : graph_->achievers[atom]) Add(effect.op);
      ticks_ += 2 * std::ssize(graph_->achievers[atom]);
    }
  }
  work.used += ticks_;
  return ticks_ > kMostTicks ? task_->all_operators() : set_;
}

void StubbornSets::Add(uint32_t op) {
  const uint64_t bit = uint64_t{1} << (op % 64);
  if ((set_[op / 64] & bit) != 0 || (op < costs_.size() && costs_[op] == kInfinity)) return;
  set_[op / 64] |= bit;
  queue_.push_back(op);
}

void StubbornSets::AddInterfering(uint32_t op) {
  const size_t size = task_->set_size();
  if (rows_[op] == DeleteRelaxation::kNone) {
    rows_[op] = static_cast<uint32_t>(interference_.size() / size);
    interference_.resize(interference_.size() + size);
    const std::span<const Rule> rules = task_->rules();
    for (size_t other = 0; other < rules.size(); ++other) {
      if (!Interferes(*task_, rules[op], rules[other])) continue;
      interference_[rows_[op] * size + other / 64] |= uint64_t{1} << (other % 64);
    }
    ticks_ += 15 * std::ssize(rules) * std::ssize(rules[op].changes);
  }
  for (size_t index = 0; index < size; ++index) {
    for (uint64_t rest = interference_[rows_[op] * size + index] & ~set_[index]; rest != 0;
         rest &= rest - 1) {
      Add(static_cast<uint32_t>(index * 64 + std::countr_zero(rest)));
    }
  }
  ticks_ += static_cast<Ticks>(2 * size);
}

// One whose achievers are in the set already adds nothing. Otherwise it takes the first, so that
// the choice is much the same from state to state.
uint32_t StubbornSets::ChooseFalsePrecondition(uint32_t op) const {
  uint32_t chosen = DeleteRelaxation::kNone;
  for (const uint32_t atom : graph_->unfactored_preconditions[op]) {
    if (values_.holds(atom)) continue;
    if (enabled_atoms_[atom] != 0) return atom;
    if (chosen == DeleteRelaxation::kNone) chosen = atom;
  }
  return chosen;
}

}  // namespace goap::internal::inline planner
