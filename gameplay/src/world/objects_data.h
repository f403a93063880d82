#ifndef GOAP_GAMEPLAY_SRC_WORLD_OBJECTS_DATA_H_
#define GOAP_GAMEPLAY_SRC_WORLD_OBJECTS_DATA_H_

#include <cstddef>
#include <memory>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "gameplay/src/world/promise_table.h"
#include "goap/objects.h"

namespace goap::internal::inline gameplay {

struct ObjectsData {
  // An object's facts, in the order of its kind's.
  using Values = absl::InlinedVector<Scalar, 4>;
  struct Entry {
    KindId kind = KindId::kNone;
    Values values = {};
  };

  static const std::shared_ptr<ObjectsData>& Of(const Objects& objects) { return objects.data_; }

  KindId KindOf(Entity entity, glm::vec3 position) const;
  // Null if they are at their starts.
  const Values* FindValues(Entity entity, KindId kind) const;
  Values& EditValues(Entity entity, KindId kind);
  Values Starts(KindId kind) const;
  // Where a fact is among its kind's.
  size_t PlaceOf(FactId fact) const;
  // To `kNone`, it is removed.
  void Turn(Entity entity, KindId from, KindId to);

  Domain domain;
  const World* world = nullptr;
  const Space* space = nullptr;
  Objects::Change change = {};
  std::vector<Tags> tags = {};  // By kind.

  absl::flat_hash_map<Entity, Entry> entries = {};
  // The game removes entities without telling, so their entries are swept out now and then.
  size_t sweep_at = 0;
  PromiseTable promises = {};
};

}  // namespace goap::internal::inline gameplay

#endif  // GOAP_GAMEPLAY_SRC_WORLD_OBJECTS_DATA_H_
