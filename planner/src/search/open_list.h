#ifndef GOAP_PLANNER_SRC_SEARCH_OPEN_LIST_H_
#define GOAP_PLANNER_SRC_SEARCH_OPEN_LIST_H_

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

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
    links_.clear();
    buckets_.clear();
    heap_.clear();
    cache_.fill(kNone);
    free_link_ = kNone;
  }

  bool empty() const { return heap_.empty(); }
  double least_key() const { return heap_.front().first; }
  size_t bytes() const {
    return links_.size() * sizeof(Link) + buckets_.size() * sizeof(Bucket) +
           heap_.size() * sizeof(heap_[0]);
  }

  void Push(double key, Edge edge) {
    uint32_t& cached = cache_[(std::bit_cast<uint64_t>(key) * 0x9e3779b97f4a7c15) >> kCacheShift];
    if (cached == kNone || buckets_[cached].key != key) {
      cached = static_cast<uint32_t>(buckets_.size());
      buckets_.push_back({key, kNone});
    }
    Bucket& bucket = buckets_[cached];
    if (bucket.first == kNone) {
      heap_.emplace_back(key, ~cached);
      std::ranges::push_heap(heap_, std::greater());
    }
    uint32_t link = free_link_;
    if (link == kNone) {
      link = static_cast<uint32_t>(links_.size());
      links_.push_back({edge, bucket.first});
    } else {
      free_link_ = std::exchange(links_[link], {edge, bucket.first}).next;
    }
    bucket.first = link;
  }

  Edge Pop() {
    Bucket& bucket = buckets_[~heap_.front().second];
    const uint32_t link = bucket.first;
    bucket.first = std::exchange(links_[link].next, std::exchange(free_link_, link));
    if (bucket.first == kNone) {
      std::ranges::pop_heap(heap_, std::greater());
      heap_.pop_back();
    }
    return links_[link].edge;
  }

 private:
  static constexpr uint32_t kNone = ~0U;
  static constexpr int kCacheShift = 57;

  struct Link {
    Edge edge;
    uint32_t next;
  };
  struct Bucket {
    double key;
    uint32_t first;
  };

  std::vector<Link> links_;
  std::vector<Bucket> buckets_;
  // The buckets that are not empty. Their numbers are inverted, to put later ones first.
  std::vector<std::pair<double, uint32_t>> heap_;
  std::array<uint32_t, size_t{1} << (64 - kCacheShift)> cache_ = {};
  uint32_t free_link_ = kNone;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_SEARCH_OPEN_LIST_H_
