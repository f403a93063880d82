#ifndef GOAP_PLANNER_SRC_ROUTES_WORD_TABLE_H_
#define GOAP_PLANNER_SRC_ROUTES_WORD_TABLE_H_

#include <cstddef>
#include <cstdint>

#include "planner/src/search/state_registry.h"

namespace goap::internal::inline planner {

// Numbers arrays of words from 0, so that equal ones have one number.
class WordTable {
 public:
  static constexpr uint32_t kNone = StateRegistry::kNone;

  void Clear(size_t word_count) {
    registry_.Clear(word_count);
    size_ = 0;
  }
  uint32_t size() const { return size_; }
  size_t bytes() const { return registry_.bytes(); }

  // They stay where they are.
  const uint64_t* operator[](uint32_t number) const { return registry_.words<false>(number); }
  uint32_t Find(const uint64_t* words) { return registry_.Find<false>(words).node; }
  uint32_t Intern(const uint64_t* words) {
    StateRegistry::Slot& slot = registry_.Find<false>(words);
    if (slot.node != kNone) return slot.node;
    registry_.Add<false>(slot, words, {});
    return size_++;
  }

 private:
  StateRegistry registry_;
  uint32_t size_ = 0;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_ROUTES_WORD_TABLE_H_
