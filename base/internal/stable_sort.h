#ifndef GOAP_BASE_INTERNAL_STABLE_SORT_H_
#define GOAP_BASE_INTERNAL_STABLE_SORT_H_

#include <algorithm>
#include <functional>

namespace goap::internal {

// Each standard library's `sort` leaves equal keys in an order of its own, so a sort with ties is
// this one. Unlike `std::stable_sort` it does not allocate. It is for ranges that are short or
// nearly sorted.
template <typename Range, typename KeyOf>
void StableSort(Range& range, KeyOf key_of) {
  for (auto next = range.begin(); next != range.end(); ++next) {
    std::rotate(
        std::ranges::upper_bound(range.begin(), next, std::invoke(key_of, *next), {}, key_of), next,
        next + 1);
  }
}

}  // namespace goap::internal

#endif  // GOAP_BASE_INTERNAL_STABLE_SORT_H_
