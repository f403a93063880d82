goap_add_library(gameplay
  SOURCES
    src/actor.cc
    src/attack.cc
    src/combat.cc
    src/kinds.cc
    src/legs.cc
    src/movement.cc
    src/patrol.cc
    src/seek.cc
    src/space.cc
    src/stock_behaviors.cc
  PUBLIC goap::agents
  PRIVATE absl::strings)
