#ifndef GOAP_GAMEPLAY_SRC_COMMON_SAVING_H_
#define GOAP_GAMEPLAY_SRC_COMMON_SAVING_H_

#include <algorithm>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "goap/archive.h"
#include "goap/record.h"

// What the saves of shared things have in common.

namespace goap::internal::inline gameplay {

using FieldsOf = absl::FunctionRef<void(Archive&)>;

// A save of that kind with those fields.
Record SaveFields(std::string_view kind, FieldsOf fields);
// Fails if the save is newer or of another kind, or a field is unfit.
absl::Status RestoreFields(const Record& save, std::string_view kind, FieldsOf fields);

// Copies a list of maps. `count` is its length when saving, and `item` is given each index in turn.
void ListField(Archive& archive, std::string_view key, size_t count,
               absl::FunctionRef<void(Archive&, size_t)> item);

// The same for items that have a method `Fields`. When restoring, the list must start empty.
template <typename T>
void ListField(Archive& archive, std::string_view key, std::vector<T>& items) {
  ListField(archive, key, items.size(), [&](Archive& part, size_t i) {
    (part.saving() ? items[i] : items.emplace_back()).Fields(part);
  });
}

// A hash map's keys, in an order that does not depend on the hash.
template <typename Map>
std::vector<typename Map::key_type> SortedKeys(const Map& map) {
  std::vector<typename Map::key_type> keys;
  keys.reserve(map.size());
  for (const auto& entry : map) keys.push_back(entry.first);
  std::ranges::sort(keys);
  return keys;
}

}  // namespace goap::internal::inline gameplay

#endif  // GOAP_GAMEPLAY_SRC_COMMON_SAVING_H_
