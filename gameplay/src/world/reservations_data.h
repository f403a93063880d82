#ifndef GOAP_GAMEPLAY_SRC_WORLD_RESERVATIONS_DATA_H_
#define GOAP_GAMEPLAY_SRC_WORLD_RESERVATIONS_DATA_H_

#include <cstddef>
#include <memory>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "gameplay/src/world/promise_table.h"
#include "goap/reservations.h"

namespace goap::internal::inline gameplay {

struct ReservationsData {
  struct Hold {
    Entity holder = Entity::kNone;
    // Whether it has outlasted its step.
    bool is_kept = false;
  };
  // What only the steps' faculty writes.
  struct Keep {
    Entity target = Entity::kNone;
  };
  struct MoveOn {
    Entity next_target = Entity::kNone;
  };

  static const std::shared_ptr<ReservationsData>& Of(const Reservations& reservations) {
    return reservations.data_;
  }

  size_t CapacityOf(Entity target) const;
  // Each once, and first those whose steps have it.
  absl::InlinedVector<Entity, 4> HoldersOf(Entity target) const;
  bool IsOpenTo(Entity target, Entity asker) const;

  // It must not be held by them yet.
  void Add(Entity target, Hold hold);
  Hold* Find(Entity target, Entity holder);
  bool Release(Entity target, Entity holder);
  void ReleaseAll(Entity holder, ObjectWorld::Reserved which, Entity except = Entity::kNone);

  void Apply(const Keep& keep, const Writer& writer, Courier& courier);
  void Apply(const MoveOn& move, const Writer& writer, Courier& courier);

  // By target, and the targets by holder.
  absl::flat_hash_map<Entity, absl::InlinedVector<Hold, 1>> holds;
  absl::flat_hash_map<Entity, absl::InlinedVector<Entity, 2>> held;
  // Those that are not 1.
  absl::flat_hash_map<Entity, size_t> capacities;
  // The places that later steps of plans will take.
  PromiseTable planned;
};

}  // namespace goap::internal::inline gameplay

#endif  // GOAP_GAMEPLAY_SRC_WORLD_RESERVATIONS_DATA_H_
