#ifndef GOAP_PLANNER_SRC_SEARCH_OPEN_LIST_H_
#define GOAP_PLANNER_SRC_SEARCH_OPEN_LIST_H_

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "planner/src/task/segmented_vector.h"
#include "planner/src/task/work.h"

namespace goap::internal::inline planner {

// The open list of a best-first search: least key first, and the latest first among equal keys.
//
// It is a heap of buckets, one for each key. A small cache finds a key's bucket, so with the few
// distinct keys that whole-number costs give, pushing and popping take constant time. A miss only
// makes a second bucket for the key, so with arbitrary keys it is an ordinary heap.
class OpenList {
 public:
  // A successor that has not been made yet. Most never are.
  struct Edge {
    uint32_t node;
    uint32_t op;
  };

  void Clear() {
    links_.Clear();
    buckets_.Clear();
    heap_.Clear();
    cache_.fill(kNone);
    free_link_ = kNone;
  }

  bool empty() const { return heap_.empty(); }
  double least_key() const { return heap_[0].key; }
  size_t bytes() const { return links_.bytes() + buckets_.bytes() + heap_.bytes(); }
  Ticks pop_ticks() const { return 8 + 8 * static_cast<Ticks>(std::bit_width(heap_.size() / 16)); }

  void Push(double key, Edge edge) {
    uint32_t& cached = cache_[(std::bit_cast<uint64_t>(key) * 0x9e3779b97f4a7c15) >> kCacheShift];
    if (cached == kNone || buckets_[cached].key != key) cached = buckets_.Push({key, kNone});
    Bucket& bucket = buckets_[cached];
    if (bucket.first == kNone) SiftUp(heap_.Push({}), {key, cached});
    uint32_t link = free_link_;
    if (link == kNone) {
      link = links_.Push({edge, bucket.first});
    } else {
      free_link_ = std::exchange(links_[link], {edge, bucket.first}).next;
    }
    bucket.first = link;
  }

  Edge Pop() {
    Bucket& bucket = buckets_[heap_[0].bucket];
    Link& link = links_[bucket.first];
    bucket.first = std::exchange(link.next, std::exchange(free_link_, bucket.first));
    if (bucket.first == kNone) RemoveLeast();
    return link.edge;
  }

 private:
  static constexpr uint32_t kNone = ~0U;
  static constexpr int kCacheShift = 57;

  struct Link {
    Edge edge;
    uint32_t next;
  };
  struct alignas(8) Bucket {
    double key;
    uint32_t first;
  };
  struct alignas(8) HeapEntry {
    bool Precedes(const HeapEntry& other) const {
      return key < other.key || (key == other.key && bucket > other.bucket);
    }

    double key;
    uint32_t bucket;
  };

  void SiftUp(uint32_t hole, HeapEntry entry) {
    for (; hole > 0 && entry.Precedes(heap_[(hole - 1) / 2]); hole = (hole - 1) / 2)
      heap_[hole] = heap_[(hole - 1) / 2];
    heap_[hole] = entry;
  }

  void RemoveLeast() {
    const HeapEntry last = heap_.Pop();
    if (heap_.empty()) return;
    uint32_t hole = 0;
    for (uint32_t child = 1; child < heap_.size(); child = 2 * hole + 1) {
      child += child + 1 < heap_.size() && heap_[child + 1].Precedes(heap_[child]);
      heap_[std::exchange(hole, child)] = heap_[child];
    }
    SiftUp(hole, last);
  }

  SegmentedVector<Link> links_;
  SegmentedVector<Bucket> buckets_;
  SegmentedVector<HeapEntry> heap_;  // The buckets that are not empty.
  std::array<uint32_t, size_t{1} << (64 - kCacheShift)> cache_ = {};
  uint32_t free_link_ = kNone;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_SEARCH_OPEN_LIST_H_
