#ifndef GOAP_PLANNER_SRC_SEARCH_STATE_REGISTRY_H_
#define GOAP_PLANNER_SRC_SEARCH_STATE_REGISTRY_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace goap::internal::inline planner {

// The states that a search has reached, each with the best way there.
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

  void Clear(size_t word_count) {
    word_count_ = word_count;
    nodes_.clear();
    words_.clear();
    slots_.assign(kFirstSlotCount, {});
  }

  size_t bytes() const {
    return nodes_.size() * sizeof(Node) + words_.size() * sizeof(uint64_t) +
           slots_.size() * sizeof(Slot) * 3 / 2;
  }
  Node& operator[](uint32_t node) { return nodes_[node]; }
  const Node& operator[](uint32_t node) const { return nodes_[node]; }
  template <bool kOneWord>
  const uint64_t* words(uint32_t node) const {
    return words_.data() + (kOneWord ? node : node * word_count_);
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
    const auto hash = static_cast<uint32_t>((mixed * 0xbf58476d1ce4e5b9) >> 32);
    for (size_t index = Home(hash);; index = (index + 1) & (slots_.size() - 1)) {
      Slot& slot = slots_[index];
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
    const auto index = static_cast<uint32_t>(nodes_.size());
    slot.node = index;
    nodes_.push_back(node);
    for (size_t i = 0; i < (kOneWord ? 1 : word_count_); ++i) words_.push_back(state[i]);
    if (nodes_.size() * 2 > slots_.size()) Grow();
    return index;
  }

 private:
  static constexpr size_t kFirstSlotCount = 128;

  size_t Home(uint32_t hash) const { return (uint64_t{hash} * slots_.size()) >> 32; }

  void Grow() {
    old_slots_.assign(slots_.begin(), slots_.end());
    slots_.assign(old_slots_.size() * (old_slots_.size() < 32768 ? 4 : 2), {});
    for (const Slot slot : old_slots_) {
      if (slot.node == kNone) continue;
      size_t index = Home(slot.hash);
      while (slots_[index].node != kNone) index = (index + 1) & (slots_.size() - 1);
      slots_[index] = slot;
    }
  }

  size_t word_count_ = 1;
  std::vector<Node> nodes_;
  std::vector<uint64_t> words_;
  std::vector<Slot> slots_;
  std::vector<Slot> old_slots_;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_SEARCH_STATE_REGISTRY_H_
