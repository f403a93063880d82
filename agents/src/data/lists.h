#ifndef GOAP_AGENTS_SRC_DATA_LISTS_H_
#define GOAP_AGENTS_SRC_DATA_LISTS_H_

#include <algorithm>
#include <vector>

namespace goap::internal::inline agents {

// The entry whose `field` equals `key`, or null.
template <typename Entries, typename Key, typename Field>
auto* FindEntry(Entries& entries, const Key& key, Field field) {
  const auto found = std::ranges::find(entries, key, field);
  return found == entries.end() ? nullptr : &*found;
}

// Inserts the id into a sorted list, unless it is there already.
template <typename Id>
void AddSorted(std::vector<Id>& ids, Id id) {
  const auto place = std::ranges::lower_bound(ids, id);
  if (place == ids.end() || *place != id) ids.insert(place, id);
}

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_DATA_LISTS_H_
