#ifndef GOAP_PLANNER_SRC_ROUTES_OBJECT_TRIE_H_
#define GOAP_PLANNER_SRC_ROUTES_OBJECT_TRIE_H_

#include <array>
#include <cstddef>
#include <cstdint>

#include "planner/src/routes/word_table.h"

namespace goap::internal::inline planner {

// Maps from stops to numbers, each of which is itself one number, with 0 for the map that has only
// zeros. Equal maps have equal numbers, and a change makes a new one from a few nodes and the
// old one's others (hash consing). So a state is small and exact however many objects there are.
class ObjectTrie {
 public:
  void Clear(size_t stop_count) {
    nodes_.Clear(2);
    constexpr Children kEmpty = {};
    nodes_.Intern(kEmpty.data());
    top_shift_ = 0;
    while (stop_count > size_t{4} << top_shift_) top_shift_ += 2;
  }
  size_t bytes() const { return nodes_.bytes(); }

  uint32_t Get(uint32_t map, uint32_t stop) const {
    for (int shift = top_shift_; shift >= 0 && map != 0; shift -= 2) {
      map = ChildOf(map, stop >> shift & 3);
    }
    return map;
  }
  uint32_t Set(uint32_t map, uint32_t stop, uint32_t value) {
    return Set(map, stop, value, top_shift_);
  }

 private:
  // Four of 32 bits.
  using Children = std::array<uint64_t, 2>;

  uint32_t ChildOf(uint32_t node, uint32_t i) const {
    return static_cast<uint32_t>(nodes_[node][i / 2] >> (i % 2 * 32));
  }
  uint32_t Set(uint32_t node, uint32_t stop, uint32_t value, int shift) {
    if (shift < 0) return value;
    const uint32_t i = stop >> shift & 3;
    const uint32_t old = ChildOf(node, i);
    Children children = {nodes_[node][0], nodes_[node][1]};
    children[i / 2] ^= uint64_t{old ^ Set(old, stop, value, shift - 2)} << (i % 2 * 32);
    return nodes_.Intern(children.data());
  }

  WordTable nodes_;
  int top_shift_ = 0;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_ROUTES_OBJECT_TRIE_H_
