#ifndef GOAP_PLANNER_SRC_HEURISTICS_ATOM_VALUES_H_
#define GOAP_PLANNER_SRC_HEURISTICS_ATOM_VALUES_H_

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "planner/src/heuristics/delete_relaxation.h"

namespace goap::internal::inline planner {

// Which atoms of a relaxation hold in one state, and how far the others are from their thresholds.
// An atom whose condition holds is never taken to be false.
class AtomValues {
 public:
  // Reuses its storage, and refers to its arguments.
  void Reset(const Task& task, const DeleteRelaxation& relaxation, const uint64_t* old);
  void Load(const uint64_t* words);

  bool holds(uint32_t atom) const { return holds_[atom] != 0; }
  std::span<const uint32_t> true_atoms() const { return true_atoms_; }

  // Not a number if a term has no value.
  double value(uint32_t quantity) const { return values_[quantity].sum; }
  double ValueIn(const uint64_t* words, uint32_t quantity) const {
    return Measure(words, quantity).sum;
  }

  // For an atom that has a quantity.
  double gap(const DeleteRelaxation::Atom& atom) const {
    return atom.threshold - value(atom.quantity);
  }
  // The most by which rounding can change the gap, or the gain of a step that is on the way.
  double slack(const DeleteRelaxation::Atom& atom) const {
    const double size =
        std::max(values_[atom.quantity].size, graph_->quantities[atom.quantity].greatest_size);
    return (size + atom.threshold_size) * 0x1p-40 + 0x1p-1000;
  }

 private:
  struct Sum {
    double sum;
    double size;  // Of the addends' magnitudes.
  };

  Sum Measure(const uint64_t* words, uint32_t quantity) const;
  bool Holds(uint32_t index, const uint64_t* words) const;

  const Task* task_ = nullptr;
  const DeleteRelaxation* graph_ = nullptr;
  const uint64_t* old_ = nullptr;
  std::vector<Sum> values_;
  std::vector<uint8_t> holds_;
  std::vector<uint32_t> true_atoms_;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_HEURISTICS_ATOM_VALUES_H_
