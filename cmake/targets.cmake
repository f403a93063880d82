# The three kinds of target in this project, with the flags that they share.

function(goap_set_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  # Private headers are included by their path from the root, such as "planner/src/task.h".
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # A fused multiply-add rounds differently, so plans would differ between processors.
    target_compile_options(${target} PRIVATE
      -ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 gives both falsely for std::string, std::optional and std::variant.
    target_compile_options(${target} PRIVATE -Wno-restrict -Wno-maybe-uninitialized)
  endif()
  set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${GOAP_WARNINGS_AS_ERRORS})
endfunction()

# goap_add_library(name [EXCEPTIONS] SOURCES ... PUBLIC ... PRIVATE ...) makes goap::name.
function(goap_add_library name)
  cmake_parse_arguments(ARG "EXCEPTIONS" "" "SOURCES;PUBLIC;PRIVATE" ${ARGN})
  add_library(goap_${name} ${ARG_SOURCES})
  add_library(goap::${name} ALIAS goap_${name})
  goap_set_options(goap_${name})
  target_include_directories(goap_${name} PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  target_link_libraries(goap_${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
  if(NOT ARG_EXCEPTIONS AND CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(goap_${name} PRIVATE -fno-exceptions -fno-rtti)
  endif()
endfunction()

# goap_add_program(name SOURCES ... LIBRARIES ...) makes bin/name.
function(goap_add_program name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(${name} ${ARG_SOURCES})
  goap_set_options(${name})
  target_link_libraries(${name} PRIVATE ${ARG_LIBRARIES})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endfunction()

# goap_add_test(name SOURCES ... LIBRARIES ...) makes bin/name and registers its tests with CTest.
function(goap_add_test name)
  goap_add_program(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE GTest::gmock GTest::gtest_main)
  target_compile_definitions(${name} PRIVATE GOAP_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST)
endfunction()
