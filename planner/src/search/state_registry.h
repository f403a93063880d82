#ifndef GOAP_PLANNER_SRC_SEARCH_STATE_REGISTRY_H_
#define GOAP_PLANNER_SRC_SEARCH_STATE_REGISTRY_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "planner/src/task/segmented_vector.h"
#include "planner/src/task/work.h"

namespace goap::internal::inline planner {

// The states that a search has reached, each with the best way there.
//
// The hash table is a directory of pages, and a page that fills up is split in two (extendible
// hashing: Fagin and others, 1979). So growing never takes longer than one page does.
class StateRegistry {
 public:
  static constexpr uint32_t kNone = ~0U;

  struct Node {
    double cost;      // From the start.
    double estimate;  // To the goal.
    uint32_t parent;
    uint32_t op;
  };

  // Where a state is in the hash table, or where it would go.
  struct Slot {
    uint32_t hash = 0;
    uint32_t node = kNone;
  };

  void Clear(size_t word_count);

  size_t bytes() const {
    return size_t{nodes_.size()} * (sizeof(Node) + word_count_ * sizeof(uint64_t)) +
           page_count_ * page_size_ * sizeof(Slot);
  }
  // For finding and adding a state, which misses the caches more the more there are.
  Ticks lookup_ticks() const {
    return (nodes_.size() < 1 << 13   ? 25
            : nodes_.size() < 1 << 17 ? 60
                                      : 130) +
           4 * static_cast<Ticks>(word_count_);
  }

  Node& operator[](uint32_t node) { return nodes_[node]; }
  const Node& operator[](uint32_t node) const { return nodes_[node]; }
  // They stay where they are.
  template <bool kOneWord>
  const uint64_t* words(uint32_t node) const {
    return words_[node >> state_shift<kOneWord>()].data() + OffsetOf<kOneWord>(node);
  }

  // The slot's node is `kNone` if the state is new.
  template <bool kOneWord>
  Slot& Find(const uint64_t* state) {
    const size_t count = kOneWord ? 1 : word_count_;
    uint64_t mixed = 0;
    for (size_t i = 0; i < count; ++i) {
      mixed ^= state[i];
      mixed = (mixed ^ (mixed >> 29)) * 0x9e3779b97f4a7c15;
    }
    const auto hash = static_cast<uint32_t>(((mixed ^ (mixed >> 32)) * 0xbf58476d1ce4e5b9) >> 32);
    Slot* const slots = PageOf(hash).slots.data();
    for (uint32_t index = hash;; ++index) {
      Slot& slot = slots[index & (page_size_ - 1)];
      if (slot.node == kNone) slot.hash = hash;
      if (slot.node == kNone) return slot;
      if (slot.hash != hash) continue;
      const uint64_t* other = words<kOneWord>(slot.node);
      if (kOneWord ? state[0] == other[0] : std::equal(state, state + count, other)) return slot;
    }
  }

  // Makes `node` the best way to the state that was just found. The slot is then no longer valid.
  template <bool kOneWord>
  uint32_t Add(Slot& slot, const uint64_t* state, const Node& node) {
    const uint32_t index = nodes_.Push(node);
    const size_t offset = OffsetOf<kOneWord>(index);
    if (offset == 0) MakeRoom(index >> state_shift_);
    std::copy_n(state, kOneWord ? 1 : word_count_,
                words_[index >> state_shift<kOneWord>()].data() + offset);
    if (std::exchange(slot.node, index) == kNone && ++PageOf(slot.hash).count * 2 > page_size_)
      Grow(slot.hash);
    return index;
  }

 private:
  // A segment of `words_` has about 2 to this power.
  static constexpr int kWordShift = 10;

  struct Page {
    std::vector<Slot> slots;
    uint32_t count = 0;
    int depth = 0;  // So many of the first bits of its hashes are the same.
  };

  template <bool kOneWord>
  int state_shift() const {
    return kOneWord ? kWordShift : state_shift_;
  }
  template <bool kOneWord>
  size_t OffsetOf(uint32_t node) const {
    return (node & ((1U << state_shift<kOneWord>()) - 1)) * (kOneWord ? 1 : word_count_);
  }
  Page& PageOf(uint32_t hash) { return *directory_[(uint64_t{hash} << depth_) >> 32]; }

  void MakeRoom(size_t segment);
  Page& AddPage(int depth);
  void Grow(uint32_t hash);
  void Split(Page& page, uint32_t hash);

  size_t word_count_ = 1;
  int state_shift_ = kWordShift;  // A segment has 2 to this power of states.
  SegmentedVector<Node> nodes_;
  std::vector<std::vector<uint64_t>> words_;

  std::vector<std::unique_ptr<Page>> pages_;
  size_t page_count_ = 0;
  uint32_t page_size_ = 0;
  std::vector<Page*> directory_;  // By the first `depth_` bits of a hash.
  int depth_ = 0;
  std::vector<Slot> moving_;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_SEARCH_STATE_REGISTRY_H_
