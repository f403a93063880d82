# A game that uses goap. .ci/check-consumers copies it out of the checkout, with the examples.
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)

if(DEFINED GIT_URL)
  include(FetchContent)
  FetchContent_Declare(goap GIT_REPOSITORY ${GIT_URL} GIT_TAG ${GIT_COMMIT})
  FetchContent_MakeAvailable(goap)
elseif(DEFINED SUBDIRECTORY)
  add_subdirectory(${SUBDIRECTORY} goap)
elseif(PLANNER_ONLY)
  find_package(goap REQUIRED COMPONENTS planner)
else()
  find_package(goap REQUIRED)
endif()

add_executable(plan plan.cc)
target_link_libraries(plan PRIVATE goap::planner)

if(NOT PLANNER_ONLY)
  file(GLOB sources examples/idle_fighter/*.cc)
  add_executable(idle_fighter ${sources})
  target_include_directories(idle_fighter PRIVATE .)
  target_compile_definitions(idle_fighter PRIVATE
    FIGHTER_DOMAIN="${PROJECT_SOURCE_DIR}/examples/idle_fighter/fighter.yaml")
  target_link_libraries(idle_fighter PRIVATE goap::goap)
endif()
