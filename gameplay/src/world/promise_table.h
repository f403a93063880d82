#ifndef GOAP_GAMEPLAY_SRC_WORLD_PROMISE_TABLE_H_
#define GOAP_GAMEPLAY_SRC_WORLD_PROMISE_TABLE_H_

#include <algorithm>
#include <span>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "agents/internal/object_world.h"

namespace goap::internal::inline gameplay {

// The promises that agents have published, by object. They are saved with the agents.
class PromiseTable {
 public:
  struct Entry {
    const void* owner = nullptr;
    Entity holder = Entity::kNone;
    FactId fact = FactId::kNone;
    Scalar change = kZero;
  };

  // In the order of their holders, so that sums do not depend on who came first.
  std::span<const Entry> For(Entity object) const {
    const auto found = entries_.find(object);
    if (found == entries_.end()) return {};
    return {found->second.data(), found->second.size()};
  }
  const auto& all() const { return entries_; }

  void Add(Entity object, const Entry& entry) {
    auto& list = entries_[object];
    list.insert(std::ranges::upper_bound(list, entry.holder, {}, &Entry::holder), entry);
  }
  void Remove(Entity object, const void* owner) {
    const auto found = entries_.find(object);
    if (found == entries_.end()) return;
    auto& list = found->second;
    list.erase(std::ranges::remove(list, owner, &Entry::owner).begin(), list.end());
    if (list.empty()) entries_.erase(found);
  }

 private:
  absl::flat_hash_map<Entity, absl::InlinedVector<Entry, 2>> entries_;
};

}  // namespace goap::internal::inline gameplay

#endif  // GOAP_GAMEPLAY_SRC_WORLD_PROMISE_TABLE_H_
