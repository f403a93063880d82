goap_add_library(behaviors CALLS_GAME
  SOURCES
    src/core/arguments.cc
    src/core/behavior.cc
    src/core/blackboard.cc
    src/core/context.cc
    src/core/datum.cc
    src/core/decaying.cc
    src/core/event.cc
    src/core/random.cc
    src/core/world.cc
    src/trees/compiler.cc
    src/trees/composites.cc
    src/trees/interpreter.cc
    src/trees/library.cc
    src/trees/machine_compiler.cc
    src/trees/machine_interpreter.cc
    src/trees/registry.cc
    src/trees/running_nodes.cc
    src/trees/scope.cc
    src/trees/template_check.cc
    src/trees/tree.cc
    src/records/archive.cc
    src/records/record.cc
    src/records/tree_record.cc
  PUBLIC goap::actions glm::glm
  PRIVATE absl::strings)
