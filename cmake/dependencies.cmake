# Finds other projects' libraries, for the build and for the installed package.

# Recast and Detour often come without a CMake file.
function(goap_import_recast_library name)
  find_path(GOAP_RECAST_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation)
  find_library(GOAP_${name}_LIBRARY ${name})
  if(GOAP_RECAST_INCLUDE_DIR AND GOAP_${name}_LIBRARY)
    add_library(RecastNavigation::${name} UNKNOWN IMPORTED)
    set_target_properties(RecastNavigation::${name} PROPERTIES
      IMPORTED_LOCATION ${GOAP_${name}_LIBRARY}
      INTERFACE_INCLUDE_DIRECTORIES ${GOAP_RECAST_INCLUDE_DIR})
  endif()
endfunction()

# Defines a target such as absl::status if its package is found. A game's own copy comes first.
function(goap_find_target target)
  if(TARGET ${target} OR NOT target MATCHES "^(.+)::(.+)$")
    return()
  endif()
  set(package ${CMAKE_MATCH_1})
  set(name ${CMAKE_MATCH_2})
  # Before version 0.8, yaml-cpp's target has no namespace.
  if(NOT (package STREQUAL "yaml-cpp" AND TARGET yaml-cpp))
    find_package(${package} QUIET)
  endif()
  if(TARGET ${target})
    return()
  elseif(package STREQUAL "yaml-cpp" AND TARGET yaml-cpp)
    add_library(${target} INTERFACE IMPORTED)
    target_link_libraries(${target} INTERFACE yaml-cpp)
  elseif(package STREQUAL "RecastNavigation")
    goap_import_recast_library(${name})
  endif()
endfunction()
