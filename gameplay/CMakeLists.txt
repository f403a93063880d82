goap_add_library(gameplay
  SOURCES
    src/actor.cc
    src/attack.cc
    src/basic_world.cc
    src/claims.cc
    src/combat.cc
    src/feed.cc
    src/flock.cc
    src/flocking.cc
    src/geometry.cc
    src/give_order.cc
    src/kinds.cc
    src/legs.cc
    src/maneuvers.cc
    src/memory.cc
    src/movement.cc
    src/octree.cc
    src/patrol.cc
    src/reservations.cc
    src/saving.cc
    src/seek.cc
    src/senses.cc
    src/sightings.cc
    src/space.cc
    src/spatial_index.cc
    src/squad_member.cc
    src/squads.cc
    src/stock_behaviors.cc
    src/tactics.cc
    src/targets.cc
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
