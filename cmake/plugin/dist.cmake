# The target `dist`: one file that an engine loads or links, and the licenses that a game passes on.

set(dist ${PROJECT_BINARY_DIR}/dist)
set(library ${dist}/$<TARGET_FILE_NAME:goap_c>)

configure_file(${root}/LICENSE ${dist}/licenses/goap.txt COPYONLY)
foreach(name abseil utf8proc yaml-cpp glm nlohmann-json3)
  get_property(license GLOBAL PROPERTY GOAP_LICENSE_OF_${name})
  configure_file(${license} ${dist}/licenses/${name}.txt COPYONLY)
endforeach()

# Adds the objects of a target, and of all that it links, to `objects`.
function(goap_gather_objects target)
  string(REGEX REPLACE "^\\$<LINK_ONLY:(.*)>$" "\\1" target ${target})
  if(NOT TARGET ${target} OR target IN_LIST seen)
    return()
  endif()
  list(APPEND seen ${target})
  get_target_property(type ${target} TYPE)
  if(type STREQUAL "STATIC_LIBRARY")
    list(APPEND objects $<TARGET_OBJECTS:${target}>)
  endif()
  get_target_property(linked ${target} INTERFACE_LINK_LIBRARIES)
  foreach(each IN LISTS linked)
    goap_gather_objects(${each})
  endforeach()
  return(PROPAGATE seen objects)
endfunction()

get_target_property(type goap_c TYPE)
if(type STREQUAL "STATIC_LIBRARY")
  goap_gather_objects(goap_c)
  add_library(dist STATIC ${objects})
  set_target_properties(dist PROPERTIES
    OUTPUT_NAME goap_c LINKER_LANGUAGE CXX ARCHIVE_OUTPUT_DIRECTORY $<1:${dist}> EXCLUDE_FROM_ALL ON)
elseif(MSVC)
  add_custom_target(dist COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:goap_c> ${library} VERBATIM)
else()
  add_custom_target(dist
    COMMAND ${CMAKE_STRIP} $<IF:$<PLATFORM_ID:Darwin>,-x,--strip-unneeded> -o ${library}
      $<TARGET_FILE:goap_c>
    VERBATIM)
endif()
