#ifndef GOAP_AGENTS_SRC_CROWD_SLOT_SET_H_
#define GOAP_AGENTS_SRC_CROWD_SLOT_SET_H_

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace goap::internal::inline agents {

// A crowd's slots come in blocks of a word's bits. One job has a whole block, so jobs share no
// word.
inline constexpr uint32_t kBlockSlots = 64;

// Some of one block's slots.
struct BlockPart {
  uint32_t block = 0;
  uint64_t slots = 0;
};

template <typename Visit>
void ForEachSlot(BlockPart part, Visit visit) {
  for (uint64_t rest = part.slots; rest != 0; rest &= rest - 1) {
    visit(part.block * kBlockSlots + static_cast<uint32_t>(std::countr_zero(rest)));
  }
}

class SlotSet {
 public:
  void AddBlock() { words_.push_back(0); }
  uint64_t& operator[](size_t block) { return words_[block]; }
  uint64_t operator[](size_t block) const { return words_[block]; }

  bool Has(uint32_t slot) const { return (words_[slot / kBlockSlots] & Bit(slot)) != 0; }
  void Add(uint32_t slot) { words_[slot / kBlockSlots] |= Bit(slot); }
  void Remove(uint32_t slot) { words_[slot / kBlockSlots] &= ~Bit(slot); }

  int64_t Count() const {
    int64_t count = 0;
    for (const uint64_t word : words_) count += word == 0 ? 0 : std::popcount(word);
    return count;
  }

  // `visit` may change the set, but not add blocks.
  template <typename Visit>
  void ForEach(Visit visit) const {
    for (uint32_t block = 0; block < words_.size(); ++block) {
      ForEachSlot({block, words_[block]}, visit);
    }
  }

  // Lists up to `most` slots, with each block once and in rising order, and returns how many. It
  // goes round-robin from where it last stopped, so no slot is listed twice while another waits.
  int64_t NextBatch(int64_t most, std::vector<BlockPart>& parts) {
    parts.clear();
    const auto blocks = static_cast<uint32_t>(words_.size());
    if (next_ >= blocks * kBlockSlots) next_ = 0;
    const uint32_t first = next_ / kBlockSlots;
    const uint64_t before_next = Bit(next_) - 1;
    int64_t count = 0;
    for (uint32_t i = 0, block = first; i <= blocks && blocks > 0 && count < most; ++i, ++block) {
      if (block == blocks) block = 0;
      uint64_t slots = words_[block];
      if (slots != 0 && block == first) slots &= i == 0 ? ~before_next : before_next;
      if (slots == 0) continue;
      for (count += std::popcount(slots); count > most; --count) slots ^= std::bit_floor(slots);
      next_ = block * kBlockSlots + static_cast<uint32_t>(std::bit_width(slots));
      if (i == blocks && !parts.empty() && parts.front().block == block) {
        parts.front().slots |= slots;
      } else {
        parts.push_back({block, slots});
      }
    }
    std::ranges::rotate(parts, std::ranges::min_element(parts, {}, &BlockPart::block));
    return count;
  }

  // The slot at which the next batch begins. One past the end stands for the first.
  uint32_t& cursor() { return next_; }

 private:
  static uint64_t Bit(uint32_t slot) { return uint64_t{1} << (slot % kBlockSlots); }

  std::vector<uint64_t> words_;
  uint32_t next_ = 0;
};

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_CROWD_SLOT_SET_H_
