# The tests that go through all functions get their names from the header, so that they miss none.
set(header ${PROJECT_SOURCE_DIR}/bindings/c/include/goap/goap.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(READ ${header} text)
string(REGEX MATCHALL "GOAP_API [^(#]+[ \n]goap_[a-z0-9_]+\\(" functions "${text}")
list(TRANSFORM functions REPLACE ".*[ \n](goap_[a-z0-9_]+)\\(" "\\1")
list(JOIN functions ")\nFUNCTION(" calls)
file(CONFIGURE OUTPUT functions.inc CONTENT "FUNCTION(@calls@)\n" @ONLY)

goap_add_test(c_test
  SOURCES
    convert/ids_and_version_test.cc
    convert/options_test.cc
    number/big_test.cc
    instance/misuse_test.cc
    instance/misuse_handler_test.cc
    instance/callback_test.cc
    world/world_test.cc
    domain/builder_test.cc
    domain/economy_builder_test.cc
    domain/tables_test.cc
    domain/object_builder_test.cc
    objects/scene_test.cc
    objects/objects_test.cc
    objects/job_board_test.cc
    crowd/crowd_test.cc
    crowd/squad_order_test.cc
    crowd/offline_test.cc
    agent/agent_test.cc
    agent/big_fact_test.cc
    agent/bulk_test.cc
    agent/economy_test.cc
    planner/planner_test.cc
    save/save_file_test.cc
  LIBRARIES goap::c goap::worldstate goap_allocation_counter)
target_include_directories(c_test PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
# It counts exceptions by taking the place of a function of the shared C++ runtime.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND PROJECT_IS_TOP_LEVEL)
  target_sources(c_test PRIVATE instance/no_exceptions_test.cc)
  target_compile_definitions(c_test PRIVATE GOAP_MANUAL_BLOCKS="${GOAP_MANUAL_BLOCKS}")
  target_link_libraries(c_test PRIVATE ${CMAKE_DL_LIBS})
endif()
target_compile_definitions(c_test PRIVATE GOAP_PROJECT_VERSION="${PROJECT_VERSION}")
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  target_compile_options(c_test PRIVATE -Wno-missing-field-initializers)
endif()

goap_add_program(c_manual SOURCES manual.c LIBRARIES goap::c)
set_target_properties(c_manual PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_include_directories(c_manual PRIVATE ${GOAP_MANUAL_BLOCKS})
add_test(NAME Manual.CExamplesRun COMMAND c_manual)

# An allocator is set once for the whole program.
goap_add_program(c_allocator SOURCES allocator.c LIBRARIES goap::c)
target_compile_definitions(c_allocator PRIVATE HAS_OWN_NEW=$<BOOL:${GOAP_C_ALLOCATOR}>)
add_test(NAME CInterface.TakesItsMemoryFromTheEngineOrRefuses COMMAND c_allocator)

if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  add_test(NAME CInterface.WarnsOfAnIgnoredStatus
    COMMAND ${CMAKE_C_COMPILER} -std=c99 -I${PROJECT_SOURCE_DIR}/bindings/c/include
      -c ${CMAKE_CURRENT_SOURCE_DIR}/ignored_status.c -o ignored_status.o)
  set_tests_properties(CInterface.WarnsOfAnIgnoredStatus PROPERTIES
    PASS_REGULAR_EXPRESSION "goap_agent_tap" FAIL_REGULAR_EXPRESSION "error|goap_agent_wake|goap_close")
endif()

if(CMAKE_NM AND NOT APPLE AND NOT WIN32 AND NOT GOAP_C_STATIC)
  add_test(NAME CInterface.ExportsExactlyTheHeadersFunctions
    COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DLIBRARY=$<TARGET_FILE:goap_c> "-DFUNCTIONS=${functions}"
      -P ${CMAKE_CURRENT_SOURCE_DIR}/exports.cmake)
endif()
