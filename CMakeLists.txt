cmake_minimum_required(VERSION 3.25)
project(goap VERSION 0.1.0 DESCRIPTION "Goal-oriented action planning for games" LANGUAGES CXX)

option(GOAP_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(GOAP_BUILD_TOOLS "Build the goap tool" ${PROJECT_IS_TOP_LEVEL})
option(GOAP_BUILD_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(GOAP_BUILD_BENCH "Build the benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(GOAP_INSTALL "Make the rules for installing and packaging" ${PROJECT_IS_TOP_LEVEL})
option(GOAP_WARNINGS_AS_ERRORS "Treat compiler warnings as errors" OFF)

include(cmake/dependencies.cmake)
include(cmake/targets.cmake)
if(NOT TARGET absl::status)
  find_package(absl REQUIRED)
endif()

if(GOAP_BUILD_TESTS)
  enable_testing()
endif()

# In order of dependence: a folder uses only those before it.
add_subdirectory(worldstate)
add_subdirectory(actions)
add_subdirectory(planner)
add_subdirectory(behaviors)
add_subdirectory(agents)
add_subdirectory(formats)
add_subdirectory(gameplay)
add_subdirectory(learning)

# The usual set.
goap_add_library(goap PUBLIC goap::formats goap::gameplay goap::learning)

if(NOT TARGET goap::goap AND
    (GOAP_BUILD_EXAMPLES OR GOAP_BUILD_TOOLS OR GOAP_BUILD_BENCH OR GOAP_BUILD_TESTS))
  get_property(causes GLOBAL PROPERTY GOAP_LEFT_OUT)
  message(FATAL_ERROR "The programs need parts that were left out. Install what is missing, or "
    "turn the GOAP_BUILD_ options off.${causes}")
endif()
if(GOAP_BUILD_EXAMPLES)
  add_subdirectory(examples)
endif()
if(GOAP_BUILD_TOOLS)
  add_subdirectory(tools)
endif()
if(GOAP_BUILD_BENCH)
  add_subdirectory(bench)
endif()
if(GOAP_BUILD_TESTS)
  add_subdirectory(tests)
endif()
if(GOAP_INSTALL)
  include(cmake/install.cmake)
endif()
