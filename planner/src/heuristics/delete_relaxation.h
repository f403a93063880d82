#ifndef GOAP_PLANNER_SRC_HEURISTICS_DELETE_RELAXATION_H_
#define GOAP_PLANNER_SRC_HEURISTICS_DELETE_RELAXATION_H_

#include <cstddef>
#include <cstdint>
#include <forward_list>
#include <span>
#include <vector>

#include "planner/src/task/task.h"
#include "worldstate/internal/normal_form.h"

namespace goap::internal::inline planner {

// Lists, stored end to end.
template <typename T>
class Lists {
 public:
  Lists() = default;
  explicit Lists(const std::vector<std::vector<T>>& lists) : starts_({0}) {
    for (const std::vector<T>& list : lists) {
      items_.insert(items_.end(), list.begin(), list.end());
      starts_.push_back(static_cast<uint32_t>(items_.size()));
    }
  }

  std::span<const T> operator[](size_t i) const {
    return {items_.data() + starts_[i], items_.data() + starts_[i + 1]};
  }
  size_t total_size() const { return items_.size(); }

 private:
  std::vector<uint32_t> starts_;
  std::vector<T> items_;
};

// A task with nothing ever undone. Each distinct condition is an *atom*, which holds for good once
// it has been achieved.
//
// A comparison of numbers is a subgoal (Scala, Haslum, Thiébaux and Ramirez, 2020): a threshold
// that a *quantity* has to reach, which takes as many applications of an achiever as the gap is
// times its gain. An `or` is achieved by a free operator for each of its sides.
//
// Preconditions that all the achievers of an atom share are *factored* out: the achievers give a
// stand-in without them, and a free operator makes the atom of the stand-in and those. That allows
// the same relaxed plans, but lets landmark cuts count what the achievers differ in as well.
struct DeleteRelaxation {
  static constexpr uint32_t kNone = ~0U;

  // The terms of a linear form.
  struct Quantity {
    std::vector<LinearForm::Term> terms;
    bool exact = true;
    // Rounding is bounded by the sizes of the addends. Where several of those change, they may
    // grow and cancel, so this is the most that they can come to. Otherwise it is 0.
    double greatest_size = 0;
  };

  struct Atom {
    enum class Kind : uint8_t { kTest, kOrder, kLiteral, kDerived, kStandIn };

    Kind kind = Kind::kDerived;
    Test test = {};
    Order order = {};
    Literal literal = {};
    // Unless this is `kNone`, the atom says that the quantity is at least the threshold.
    uint32_t quantity = kNone;
    double threshold = 0;
    double threshold_size = 0;
  };

  // What one application of an operator adds to a quantity.
  struct Gain {
    double usual = 0;  // If it does not vary.
    double most = 0;   // Before rounding.
    bool varies = false;
    bool may_help = false;
    bool assigns = false;  // Whether it sets a fact, so that repeating it may gain nothing.
  };
  struct Link {
    uint32_t op;
    uint32_t quantity;
    Gain gain;
  };

  // An operator may make an atom true. The link is `kNone` if the atom has no quantity.
  struct Achievement {
    uint32_t op;
    uint32_t atom;
    uint32_t link;
  };

  // The first atom always holds, and the second stands for the goal.
  static constexpr uint32_t kAlways = 0;
  static constexpr uint32_t kGoal = 1;

  explicit DeleteRelaxation(const Task& task);
  DeleteRelaxation(const DeleteRelaxation&) = delete;
  DeleteRelaxation& operator=(const DeleteRelaxation&) = delete;

  // Given a state, it counts on the values there of the facts that no operator changes.
  Gain GainOf(const Task& task, uint32_t op, uint32_t quantity, const uint64_t* words) const;

  // The task's operators come first, then one that needs the goal, then the free ones.
  uint32_t goal_operator = 0;
  uint32_t operator_count = 0;

  std::vector<bool> changes;       // By fact, whether any operator does.
  std::forward_list<Node> leaves;  // The terms for tests, which have no code.
  std::vector<Quantity> quantities;
  std::vector<Atom> atoms;  // A derived one comes after those that it is made of.
  std::vector<Link> links;

  // By operator.
  Lists<uint32_t> preconditions;
  Lists<uint32_t> unfactored_preconditions;
  Lists<Achievement> add_effects;
  Lists<uint32_t> links_of;
  // By atom.
  Lists<uint32_t> precondition_of;
  Lists<Achievement> achievers;
  // By quantity: the links that may raise it.
  Lists<uint32_t> suppliers;

  // For evaluating all the atoms.
  Ticks atom_ticks = 0;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_HEURISTICS_DELETE_RELAXATION_H_
