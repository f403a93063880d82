find_package(glm REQUIRED)

goap_add_library(behaviors
  SOURCES
    src/archive.cc
    src/behavior.cc
    src/context.cc
    src/decaying.cc
    src/event.cc
    src/game_time.cc
    src/random.cc
    src/record.cc
    src/registry.cc
    src/world.cc
  PUBLIC goap::actions glm::glm
  PRIVATE absl::strings)
