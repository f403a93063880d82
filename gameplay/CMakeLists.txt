goap_add_library(gameplay
  SOURCES
    src/common/geometry.cc
    src/common/saving.cc
    src/world/basic_world.cc
    src/world/claims.cc
    src/world/flocking.cc
    src/world/object_bridge.cc
    src/world/objects.cc
    src/world/octree.cc
    src/world/reservations.cc
    src/world/reserver.cc
    src/world/space.cc
    src/world/spatial_index.cc
    src/world/tactics.cc
    src/world/target_world.cc
    src/world/targets.cc
    src/senses/feed.cc
    src/senses/memory.cc
    src/senses/senses.cc
    src/senses/sightings.cc
    src/senses/squad_member.cc
    src/senses/squads.cc
    src/stock/actor.cc
    src/stock/attack.cc
    src/stock/combat.cc
    src/stock/flock.cc
    src/stock/give_order.cc
    src/stock/kinds.cc
    src/stock/legs.cc
    src/stock/maneuvers.cc
    src/stock/movement.cc
    src/stock/patrol.cc
    src/stock/seek.cc
    src/stock/stock_behaviors.cc
  PUBLIC goap::agents absl::function_ref
  PRIVATE absl::flat_hash_map absl::strings)

goap_add_library(navmesh
  SOURCES
    src/navmesh/bake.cc
    src/navmesh/corridor.cc
    src/navmesh/islands.cc
    src/navmesh/mover.cc
    src/navmesh/navmesh.cc
    src/navmesh/pack.cc
    src/navmesh/patch.cc
    src/navmesh/pathfinder.cc
    src/navmesh/regions.cc
    src/navmesh/route.cc
  PUBLIC goap::gameplay
  PRIVATE absl::flat_hash_map absl::strings RecastNavigation::Detour RecastNavigation::Recast)
