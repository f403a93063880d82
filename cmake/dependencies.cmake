# Finds other projects' libraries, for the build and for the installed package.

# Defines the target for a library that came without a CMake file, if it can be found.
function(goap_import_library target library header)
  cmake_path(GET header STEM stem)
  string(TOUPPER ${stem} stem)
  find_path(GOAP_${stem}_INCLUDE_DIR ${header} PATH_SUFFIXES recastnavigation)
  find_library(GOAP_${library}_LIBRARY ${library})
  if(GOAP_${stem}_INCLUDE_DIR AND GOAP_${library}_LIBRARY)
    add_library(${target} UNKNOWN IMPORTED)
    set_target_properties(${target} PROPERTIES
      IMPORTED_LOCATION ${GOAP_${library}_LIBRARY}
      INTERFACE_INCLUDE_DIRECTORIES ${GOAP_${stem}_INCLUDE_DIR})
  endif()
endfunction()

# Defines a target such as absl::status if its package is found. A game's own copy comes first.
function(goap_find_target target)
  if(TARGET ${target} OR NOT target MATCHES "^(.+)::(.+)$")
    return()
  endif()
  set(package ${CMAKE_MATCH_1})
  set(name ${CMAKE_MATCH_2})
  # The targets of yaml-cpp before 0.8, and of utf8proc's own sources, have no namespace.
  if(NOT (package STREQUAL name AND TARGET ${name}))
    find_package(${package} QUIET)
  endif()
  if(TARGET ${target})
    return()
  elseif(package STREQUAL name AND TARGET ${name})
    add_library(${target} INTERFACE IMPORTED)
    target_link_libraries(${target} INTERFACE ${name})
  elseif(package STREQUAL "RecastNavigation")
    goap_import_library(${target} ${name} Recast.h)
  elseif(package STREQUAL "utf8proc")
    goap_import_library(${target} utf8proc utf8proc.h)
  endif()
endfunction()
