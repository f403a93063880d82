goap_add_library(behaviors CALLS_GAME
  SOURCES
    src/archive.cc
    src/arguments.cc
    src/behavior.cc
    src/blackboard.cc
    src/compiler.cc
    src/composites.cc
    src/context.cc
    src/datum.cc
    src/decaying.cc
    src/event.cc
    src/game_time.cc
    src/interpreter.cc
    src/library.cc
    src/machine_compiler.cc
    src/machine_run.cc
    src/random.cc
    src/record.cc
    src/registry.cc
    src/running_nodes.cc
    src/scope.cc
    src/template_check.cc
    src/tree.cc
    src/tree_record.cc
    src/world.cc
  PUBLIC goap::actions glm::glm
  PRIVATE absl::strings)
