#ifndef GOAP_PLANNER_SRC_ECONOMY_HASH_SET_H_
#define GOAP_PLANNER_SRC_ECONOMY_HASH_SET_H_

#include <cstddef>
#include <cstdint>
#include <vector>

namespace goap::internal::inline planner {

// A set of well-mixed hashes that keeps its storage when it is cleared, as Abseil's does not.
class HashSet {
 public:
  void Clear() {
    hashes_.clear();
    slots_.assign(64, 0);
  }

  bool Contains(uint64_t hash) const { return slots_[Find(hash | 1)] != 0; }

  // The hash must be new.
  void Insert(uint64_t hash) {
    hashes_.push_back(hash | 1);
    slots_[Find(hash | 1)] = hash | 1;
    if (2 * hashes_.size() <= slots_.size()) return;
    slots_.assign(2 * slots_.size(), 0);
    for (const uint64_t each : hashes_) slots_[Find(each)] = each;
  }

  size_t bytes() const { return (hashes_.size() + slots_.size()) * sizeof(uint64_t); }

 private:
  size_t Find(uint64_t hash) const {
    size_t slot = (hash >> 1) & (slots_.size() - 1);
    while (slots_[slot] != 0 && slots_[slot] != hash) slot = (slot + 1) & (slots_.size() - 1);
    return slot;
  }

  std::vector<uint64_t> hashes_;
  std::vector<uint64_t> slots_;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_ECONOMY_HASH_SET_H_
