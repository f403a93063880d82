#ifndef GOAP_BEHAVIORS_INTERNAL_BLACKBOARD_STORE_H_
#define GOAP_BEHAVIORS_INTERNAL_BLACKBOARD_STORE_H_

#include <cstdint>

#include "goap/blackboard.h"

namespace goap::internal::inline behaviors {

// A blackboard's storage. Only an agent writes to it, because it has to notice each change.
struct BlackboardStore {
  static bool Fits(const Blackboard& board, InputId variable, const Datum& value) {
    return board.Fits(variable, value);
  }
  static bool Store(Blackboard& board, InputId variable, const Datum& value) {
    return board.Store(variable, value);
  }
  static const Datum& Borrow(const Blackboard& board, InputId variable, Datum& scratch) {
    return board.Borrow(variable, scratch);
  }
  static const uint64_t* Words(const Blackboard& board) { return board.words_.get(); }
};

}  // namespace goap::internal::inline behaviors

#endif  // GOAP_BEHAVIORS_INTERNAL_BLACKBOARD_STORE_H_
