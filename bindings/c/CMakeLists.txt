goap_add_library(c C_INTERFACE EXCEPTIONS
  SOURCES
    src/agent.cc
    src/builder.cc
    src/builder_calls.cc
    src/bulk.cc
    src/callback.cc
    src/crowd.cc
    src/crowd_calls.cc
    src/domain.cc
    src/error.cc
    src/events.cc
    src/faculties.cc
    src/host_world.cc
    src/instance.cc
    src/numbers.cc
    src/planner.cc
    src/registry.cc
    src/reported_step.cc
    src/saves.cc
    src/squads.cc
    src/threads.cc
    src/type.cc
    src/values.cc
    src/world.cc
  PRIVATE goap::formats goap::gameplay absl::strings)
if(NOT TARGET goap_c)
  return()
endif()

target_compile_definitions(goap_c PRIVATE GOAP_C_BUILD)
set_target_properties(goap_c PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
# Hiding this target's own symbols is not enough, because it has other libraries inside.
if(APPLE)
  target_link_options(goap_c PRIVATE "LINKER:-exported_symbol,_goap_*")
elseif(NOT WIN32)
  target_link_options(goap_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  set_property(TARGET goap_c APPEND PROPERTY LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  # A C struct has no initializers of its own. What a designated one leaves out is zero.
  target_compile_options(goap_c PRIVATE -Wno-missing-field-initializers)
endif()
