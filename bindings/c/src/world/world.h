#ifndef GOAP_BINDINGS_C_SRC_WORLD_WORLD_H_
#define GOAP_BINDINGS_C_SRC_WORLD_WORLD_H_

#include <memory>
#include <string_view>

#include "bindings/c/src/instance/handle_table.h"
#include "goap/basic_world.h"
#include "goap/goap.h"
#include "goap/reservations.h"
#include "goap/space.h"
#include "goap/squads.h"
#include "goap/terrain.h"
#include "goap/world.h"

namespace goap::c {

// The entities, the mover, the terrain, the reservations and the squads. Each of the first three is
// an adapter for the host's callbacks, or else the library's own.
class WorldObject : public Object {
 public:
  static constexpr HandleKind kKind = HandleKind::kWorld;

  explicit WorldObject(const goap_world_options& options);

  World& world() const { return *world_; }
  bool keeps_entities() const { return kept_ != nullptr; }
  // Fails unless the library keeps the entities.
  BasicWorld& kept() const;
  // Null if the host keeps the entities, and has given no `query`.
  const Space* space() const { return kept_ != nullptr ? &kept_->space() : space_.get(); }
  // Fails without a space. `who` is a plural, such as "sights".
  void RequireQuery(std::string_view who) const;
  // Each of these two is null if the host has given no callback for it.
  Mover* mover() const { return mover_.get(); }
  const Terrain* terrain() const { return terrain_.get(); }
  Reservations& reservations() { return reservations_; }
  Squads& squads() { return squads_; }
  const SquadsOptions& squads_options() const { return squads_options_; }

  Record Save() const;
  // A save that is refused changes nothing.
  absl::Status Restore(const Record& save);

 private:
  std::unique_ptr<World> world_;
  BasicWorld* kept_ = nullptr;
  std::unique_ptr<Space> space_;
  std::unique_ptr<Mover> mover_;
  std::unique_ptr<Terrain> terrain_;
  Reservations reservations_;
  SquadsOptions squads_options_;
  Squads squads_;
};

// Fails if `world` is null. `name` is the field of an agent type that needs it.
WorldObject& NeededWorld(WorldObject* world, std::string_view name);

Retention RetentionOf(const goap_memory& memory);

}  // namespace goap::c

#endif  // GOAP_BINDINGS_C_SRC_WORLD_WORLD_H_
