# The `studio` command: a server and the page that GOAP_STUDIO_PAGE names, or else an apology.

function(goap_add_objects name)
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${ARGN})
  goap_set_options(${name})
endfunction()

goap_add_objects(goap_no_studio no_studio.cc)

# pkg-config would answer for the machine that builds.
if(CMAKE_CROSSCOMPILING)
  return()
endif()

# Debian's cpp-httplib has no CMake files, and crashes without the definitions that pkg-config gives.
find_package(httplib CONFIG QUIET GLOBAL)
find_package(PkgConfig QUIET)
set(httplib_target httplib::httplib)
if(NOT TARGET ${httplib_target} AND PKG_CONFIG_FOUND)
  pkg_check_modules(cpp_httplib QUIET IMPORTED_TARGET GLOBAL cpp-httplib)
  set(httplib_target PkgConfig::cpp_httplib)
endif()
if(TARGET ${httplib_target})
  goap_add_objects(goap_server access.cc answers.cc balance.cc description.cc files.cc formulas.cc
    history.cc run.cc server.cc)
  target_link_libraries(goap_server
    PRIVATE goap::formats goap::gameplay absl::str_format absl::strings nlohmann_json::nlohmann_json ${httplib_target})
endif()

if(NOT EXISTS "${GOAP_STUDIO_PAGE}")
  return()
elseif(NOT TARGET goap_server)
  message(FATAL_ERROR "The studio needs cpp-httplib. Install it, or clear GOAP_STUDIO_PAGE.")
endif()
add_custom_command(OUTPUT page.cc
  COMMAND ${CMAKE_COMMAND} -DPAGE=${GOAP_STUDIO_PAGE} -DSOURCE=page.cc
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS ${GOAP_STUDIO_PAGE} embed.cmake
  VERBATIM)
goap_add_objects(goap_page ${CMAKE_CURRENT_BINARY_DIR}/page.cc)
# It is only data, which is no business of the linter's.
set_target_properties(goap_page PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
