# The C library with all that it needs inside, as an engine's plugin must be. Abseil, utf8proc and
# yaml-cpp are built from their sources, because their usual archives cannot go into a shared library.
cmake_minimum_required(VERSION 3.25)
project(goap_plugin LANGUAGES C CXX)

foreach(source ABSEIL_SOURCE UTF8PROC_SOURCE YAML_CPP_SOURCE)
  if(NOT EXISTS "${${source}}/CMakeLists.txt")
    message(FATAL_ERROR "Set ${source} to the folder that has that library's sources.")
  endif()
endforeach()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POLICY_DEFAULT_CMP0063 NEW)
set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
set(BUILD_SHARED_LIBS OFF)
set(BUILD_TESTING OFF)
set(ABSL_PROPAGATE_CXX_STD ON)
set(UTF8PROC_INSTALL OFF)
set(YAML_CPP_BUILD_TESTS OFF)
set(YAML_CPP_BUILD_TOOLS OFF)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_compile_options(-ffunction-sections -fdata-sections)
  add_link_options(-static-libstdc++ -static-libgcc LINKER:--gc-sections LINKER:--no-undefined)
endif()

add_subdirectory(${ABSEIL_SOURCE} abseil EXCLUDE_FROM_ALL SYSTEM)
add_subdirectory(${UTF8PROC_SOURCE} utf8proc EXCLUDE_FROM_ALL SYSTEM)
add_subdirectory(${YAML_CPP_SOURCE} yaml-cpp EXCLUDE_FROM_ALL SYSTEM)

set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
add_subdirectory(../.. goap)

# Engines look for the plain name, and do not follow links.
set_property(TARGET goap_c PROPERTY SOVERSION)
set_property(TARGET goap_c PROPERTY VERSION)
set_target_properties(goap_c PROPERTIES
  EXCLUDE_FROM_ALL OFF
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
