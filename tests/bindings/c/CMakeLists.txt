include(declarations.cmake)
goap_list_declarations(${PROJECT_SOURCE_DIR}/bindings/c/include/goap/goap.h ${CMAKE_CURRENT_BINARY_DIR})

goap_add_test(c_test
  SOURCES
    abi_test.cc
    agent_test.cc
    builder_test.cc
    bulk_test.cc
    callback_test.cc
    crowd_test.cc
    misuse_test.cc
    planner_test.cc
    world_test.cc
  LIBRARIES goap::c goap_allocation_counter)
target_include_directories(c_test PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  target_compile_options(c_test PRIVATE -Wno-missing-field-initializers)
endif()

if(CMAKE_NM AND NOT APPLE AND NOT WIN32)
  add_test(NAME CInterface.ExportsExactlyThePinnedFunctions
    COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DLIBRARY=$<TARGET_FILE:goap_c>
      -P ${CMAKE_CURRENT_SOURCE_DIR}/exports.cmake)
endif()
