#ifndef GOAP_LEARNING_SRC_STATE_INDEX_H_
#define GOAP_LEARNING_SRC_STATE_INDEX_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "goap/blackboard.h"
#include "goap/q_learning.h"

namespace goap::internal::inline learning {

// Numbers the states that a list of observations tells apart, with one digit for each.
class StateIndex {
 public:
  // Fails if there would be more than `limit`.
  static absl::StatusOr<StateIndex> Create(const Domain& domain,
                                           const std::vector<Observation>& observations,
                                           size_t limit);

  uint32_t size() const { return size_; }
  uint32_t Of(const State& facts, const Blackboard& blackboard) const;
  // Is the same only where each number means the same state.
  const std::string& layout() const { return layout_; }

 private:
  struct Digit {
    Observation observation;
    uint64_t base = 0;
    // If the digit is just a fact's bits.
    const Field* field = nullptr;
  };

  std::vector<Digit> digits_;
  uint32_t size_ = 1;
  std::string layout_;
};

}  // namespace goap::internal::inline learning

#endif  // GOAP_LEARNING_SRC_STATE_INDEX_H_
