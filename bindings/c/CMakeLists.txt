# The sub-folders of src/ are layers. Each uses only those that are listed before it.
goap_add_library(c C_INTERFACE EXCEPTIONS
  SOURCES
    src/convert/error.cc
    src/convert/arguments.cc
    src/convert/values.cc
    src/convert/enum_numbers.cc
    src/number/big_calls.cc
    src/instance/allocator.cc
    src/instance/event_queue.cc
    src/instance/instance.cc
    src/instance/callback_scope.cc
    src/world/world_calls.cc
    src/world/world.cc
    src/domain/registry.cc
    src/domain/tables.cc
    src/domain/builder.cc
    src/domain/builder_calls.cc
    src/domain/domain.cc
    src/objects/scene.cc
    src/objects/objects.cc
    src/objects/job_board.cc
    src/agent_type/reported_step.cc
    src/agent_type/faculties.cc
    src/agent_type/agent_type.cc
    src/crowd/threads.cc
    src/crowd/shape_list.cc
    src/crowd/crowd.cc
    src/crowd/crowd_calls.cc
    src/crowd/squad_calls.cc
    src/agent/agent_proxy.cc
    src/agent/agent_calls.cc
    src/agent/bulk_calls.cc
    src/agent/economy_calls.cc
    src/planner/planner_calls.cc
    src/save/save_calls.cc
  PRIVATE goap::formats goap::gameplay absl::strings)
if(NOT TARGET goap_c)
  return()
endif()

target_compile_definitions(goap_c PRIVATE GOAP_C_BUILD)
set_target_properties(goap_c PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
if(GOAP_C_ALLOCATOR)
  set_source_files_properties(src/instance/allocator.cc PROPERTIES COMPILE_DEFINITIONS GOAP_C_ALLOCATOR)
endif()
# Hiding this target's own symbols is not enough, because it has other libraries inside.
if(GOAP_C_STATIC)
  target_compile_definitions(goap_c PUBLIC GOAP_C_STATIC)
elseif(APPLE)
  target_link_options(goap_c PRIVATE "LINKER:-exported_symbol,_goap_*")
elseif(NOT WIN32)
  target_link_options(goap_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  set_property(TARGET goap_c APPEND PROPERTY LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  # A C struct has no initializers of its own. What a designated one leaves out is zero.
  target_compile_options(goap_c PRIVATE -Wno-missing-field-initializers)
endif()
