#include "planner/src/heuristics/atom_values.h"

#include <cmath>
#include <limits>

namespace goap::internal::inline planner {

void AtomValues::Reset(const Task& task, const DeleteRelaxation& relaxation, const uint64_t* old) {
  task_ = &task;
  graph_ = &relaxation;
  old_ = old;
  values_.resize(relaxation.quantities.size());
  holds_.resize(relaxation.atoms.size());
}

void AtomValues::Load(const uint64_t* words) {
  for (uint32_t quantity = 0; quantity < values_.size(); ++quantity)
    values_[quantity] = Measure(words, quantity);
  true_atoms_.assign(1, DeleteRelaxation::kAlways);
  holds_[DeleteRelaxation::kAlways] = 1;
  holds_[DeleteRelaxation::kGoal] = 0;
  for (uint32_t atom = DeleteRelaxation::kGoal + 1; atom < holds_.size(); ++atom) {
    holds_[atom] = Holds(atom, words);
    if (holds(atom)) true_atoms_.push_back(atom);
  }
}

AtomValues::Sum AtomValues::Measure(const uint64_t* words, uint32_t quantity) const {
  Sum total = {0, 0};
  for (const auto& [weight, code] : graph_->quantities[quantity].terms) {
    Scalar value;
    if (code.size() == 1 && code[0].op == Op::kFact) {
      const Field& field = task_->field(static_cast<FactId>(code[0].bits));
      value = worldstate::Load(field, words);
    } else {
      value = task_->Evaluate(code, words, old_);
    }
    const double addend =
        value.has_value() ? weight * value.real() : std::numeric_limits<double>::quiet_NaN();
    total.sum += addend;
    total.size += std::abs(addend);
  }
  return total;
}

bool AtomValues::Holds(uint32_t index, const uint64_t* words) const {
  using Kind = DeleteRelaxation::Atom::Kind;
  const DeleteRelaxation::Atom& atom = graph_->atoms[index];
  if (atom.kind == Kind::kTest)
    return atom.test.allowed.Contains(task_->field(atom.test.fact).Read(words));
  if (atom.kind == Kind::kLiteral) {
    const Scalar truth = task_->Evaluate(atom.literal.code, words, old_);
    return truth.has_value() && truth.is_true() != atom.literal.negated;
  }
  if (atom.kind == Kind::kStandIn) return false;
  if (atom.kind == Kind::kDerived) {
    return std::ranges::any_of(graph_->achievers[index], [&](const auto& side) {
      return std::ranges::all_of(graph_->preconditions[side.op],
                                 [&](uint32_t part) { return holds(part); });
    });
  }
  const double size = values_[atom.quantity].size + atom.threshold_size;
  const bool exact = graph_->quantities[atom.quantity].exact && size < 0x1p52;
  if (exact || std::abs(gap(atom)) > size * 0x1p-30 + 0x1p-1000) return gap(atom) <= 0;
  const auto& [more, op, less] = atom.order;
  return Compute(op, task_->Evaluate(more, words, old_), task_->Evaluate(less, words, old_))
      .is_true();
}

}  // namespace goap::internal::inline planner
