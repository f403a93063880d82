# The three kinds of target in this project, with the flags that they share.

function(goap_set_options target)
  target_compile_features(${target} PRIVATE cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  # Private headers are included by their path from the root, such as "planner/src/task/task.h".
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  if(MSVC)
    target_compile_options(${target} PRIVATE /fp:precise /utf-8)
  elseif(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # A fused multiply-add rounds differently, so plans would differ between processors. A game's
    # own -ffast-math would also remove the tests that keep NaN out of states.
    target_compile_options(${target} PRIVATE -fno-fast-math
      -ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 gives both falsely for std::string, std::optional and std::variant.
    target_compile_options(${target} PRIVATE -Wno-restrict -Wno-maybe-uninitialized)
  endif()
  set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${GOAP_WARNINGS_AS_ERRORS})
endfunction()

# goap_add_library(name [EXCEPTIONS] [CALLS_GAME] [C_INTERFACE] SOURCES ... PUBLIC ... PRIVATE ...)
# makes the part goap::name. It finds the libraries that the part links, and leaves the part out if
# one is missing. A part that calls the game's code has exceptions if the game has, to catch those.
# A part with a C interface is always shared, and a part with no sources only gathers others.
function(goap_add_library name)
  cmake_parse_arguments(ARG "EXCEPTIONS;CALLS_GAME;C_INTERFACE" "" "SOURCES;PUBLIC;PRIVATE" ${ARGN})
  string(REGEX MATCHALL "[^:;<]+::[^;>]+" linked "${ARG_PUBLIC};${ARG_PRIVATE}")
  foreach(target IN LISTS linked)
    if(NOT target MATCHES "^goap::")
      goap_find_target(${target})
    endif()
    if(NOT TARGET ${target})
      message(STATUS "goap::${name} is left out: it needs ${target}, which was not found")
      set_property(GLOBAL APPEND_STRING PROPERTY GOAP_LEFT_OUT "\n goap::${name} needs ${target}")
      return()
    endif()
  endforeach()

  if(ARG_SOURCES)
    goap_compile_library(goap_${name})
  else()
    add_library(goap_${name} INTERFACE)
    target_include_directories(goap_${name} INTERFACE
      $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
    target_link_libraries(goap_${name} INTERFACE ${ARG_PUBLIC})
  endif()
  add_library(goap::${name} ALIAS goap_${name})

  # The targets that a user of the installed part must have too.
  set(needs ${ARG_PUBLIC})
  if(BUILD_SHARED_LIBS OR NOT ARG_C_INTERFACE)
    list(APPEND needs ${ARG_PRIVATE})
  endif()
  list(FILTER needs INCLUDE REGEX "^[^$]+::")
  set_target_properties(goap_${name} PROPERTIES EXPORT_NAME ${name} GOAP_NEEDS "${needs}")
  set_property(GLOBAL APPEND PROPERTY GOAP_PARTS ${name})
endfunction()

# The part of goap_add_library that is for libraries with sources. It reads the same arguments.
function(goap_compile_library target)
  if(ARG_C_INTERFACE)
    add_library(${target} SHARED ${ARG_SOURCES})
    set_target_properties(${target} PROPERTIES SOVERSION ${PROJECT_VERSION_MAJOR})
  else()
    add_library(${target} ${ARG_SOURCES})
    target_compile_features(${target} INTERFACE cxx_std_20)
    # C++ has no promise of binary compatibility. Game code often ends up in a plugin.
    set_target_properties(${target} PROPERTIES
      SOVERSION ${PROJECT_VERSION}
      WINDOWS_EXPORT_ALL_SYMBOLS ON
      POSITION_INDEPENDENT_CODE ON)
  endif()
  goap_set_options(${target})
  target_include_directories(${target} PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  target_link_libraries(${target} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
  if(NOT PROJECT_IS_TOP_LEVEL AND NOT GOAP_INSTALL)
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
    target_compile_options(${target} PRIVATE $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)
    if(NOT ARG_EXCEPTIONS)
      target_compile_options(${target} PRIVATE -fno-rtti)
      if(NOT ARG_CALLS_GAME)
        target_compile_options(${target} PRIVATE -fno-exceptions)
      endif()
    endif()
  endif()
endfunction()

# goap_add_program(name SOURCES ... LIBRARIES ...) makes bin/name.
function(goap_add_program name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(${name} ${ARG_SOURCES})
  goap_set_options(${name})
  # The presets for tests turn optimizing off here, where it takes far longer than it saves.
  target_compile_options(${name} PRIVATE ${GOAP_PROGRAM_FLAGS})
  target_link_libraries(${name} PRIVATE ${ARG_LIBRARIES})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endfunction()

# goap_add_test(name SOURCES ... LIBRARIES ...) makes bin/name and registers its tests with CTest.
function(goap_add_test name)
  goap_add_program(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE GTest::gmock GTest::gtest_main)
  # A test sets its scene with calls that cannot be refused, and fails anyway if one is.
  target_compile_options(${name} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-Wno-unused-result>)
  target_compile_definitions(${name} PRIVATE GOAP_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  gtest_discover_tests(${name} NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()
