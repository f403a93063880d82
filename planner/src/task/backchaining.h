#ifndef GOAP_PLANNER_SRC_TASK_BACKCHAINING_H_
#define GOAP_PLANNER_SRC_TASK_BACKCHAINING_H_

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace goap::internal::inline planner {

// The fixed point of a relevance analysis. Each quantity, such as a fact, collects bits that say
// how it matters. Whatever gains a bit is visited, so that what can change it is marked in turn.
class Backchaining {
 public:
  explicit Backchaining(size_t quantity_count) : marks_(quantity_count) {}

  const std::vector<uint8_t>& marks() const { return marks_; }

  void Mark(size_t quantity, uint8_t bits) {
    const auto added = static_cast<uint8_t>(bits & ~marks_[quantity]);
    marks_[quantity] |= added;
    if (added != 0) pending_.emplace_back(quantity, added);
  }

  // Calls `visit(quantity, added_bits)`, which may mark more, until nothing is new.
  template <typename Visit>
  void Run(Visit visit) {
    while (!pending_.empty()) {
      const auto [quantity, added] = pending_.back();
      pending_.pop_back();
      visit(quantity, added);
    }
  }

 private:
  std::vector<uint8_t> marks_;
  std::vector<std::pair<size_t, uint8_t>> pending_;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_TASK_BACKCHAINING_H_
