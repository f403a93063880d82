cmake_minimum_required(VERSION 3.25)
project(goap VERSION 0.1.0 DESCRIPTION "Goal-oriented action planning for games" LANGUAGES CXX)

option(GOAP_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(GOAP_BUILD_TOOLS "Build the goap tool" ${PROJECT_IS_TOP_LEVEL})
option(GOAP_BUILD_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(GOAP_BUILD_BENCH "Build the benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(GOAP_WARNINGS_AS_ERRORS "Treat compiler warnings as errors" OFF)

include(cmake/targets.cmake)
find_package(absl REQUIRED)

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

if(GOAP_BUILD_EXAMPLES)
  add_subdirectory(examples)
endif()
if(GOAP_BUILD_TOOLS)
  add_subdirectory(tools)
endif()
if(GOAP_BUILD_TESTS)
  add_subdirectory(tests)
endif()
