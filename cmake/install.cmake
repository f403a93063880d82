# What `cmake --install` and CPack make: each part's library, headers, CMake target and pkg-config
# file. Nothing in them names the prefix, so an installation can be moved.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(goap_package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/goap)

function(goap_module_of part result)
  string(REGEX REPLACE "^goap-goap$" "goap" module goap-${part})
  set(${result} ${module} PARENT_SCOPE)
endfunction()

function(goap_install_pkg_config part needs)
  set(requires "")
  set(libs "")
  get_target_property(type goap_${part} TYPE)
  if(NOT type STREQUAL "INTERFACE_LIBRARY")
    set(libs "-L\${libdir} -lgoap_${part}")
  endif()
  foreach(target IN LISTS needs)
    if(target MATCHES "^goap::(.+)$")
      goap_module_of(${CMAKE_MATCH_1} module)
      list(APPEND requires ${module})
    elseif(target MATCHES "^absl::(.+)$")
      list(APPEND requires absl_${CMAKE_MATCH_1})
    elseif(target MATCHES "^RecastNavigation::(.+)$")
      string(APPEND libs " -l${CMAKE_MATCH_1}")
    elseif(target STREQUAL "utf8proc::utf8proc")
      list(APPEND requires libutf8proc)
    elseif(target STREQUAL "Threads::Threads")
      string(APPEND libs " -pthread")
    elseif(target MATCHES "^(.+)::")
      list(APPEND requires ${CMAKE_MATCH_1})
    endif()
  endforeach()
  list(JOIN requires ", " requires)
  goap_module_of(${part} module)
  file(RELATIVE_PATH to_include
    ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(cmake/part.pc.in package/${module}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/package/${module}.pc
    DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

# Lets an installed file find the shared libraries that were installed with it.
function(goap_set_runpath target folder)
  if(BUILD_SHARED_LIBS AND NOT DEFINED CMAKE_INSTALL_RPATH)
    file(RELATIVE_PATH to_libraries ${folder} ${CMAKE_INSTALL_FULL_LIBDIR})
    set_target_properties(${target} PROPERTIES
      INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${to_libraries}")
  endif()
endfunction()

get_property(parts GLOBAL PROPERTY GOAP_PARTS)
set(table "set(goap_parts ${parts})\n")
foreach(part IN LISTS parts)
  get_target_property(needs goap_${part} GOAP_NEEDS)
  string(APPEND table "set(goap_${part}_needs \"${needs}\")\n")
  install(TARGETS goap_${part} EXPORT ${part}-targets
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT ${part}-targets NAMESPACE goap:: DESTINATION ${goap_package_dir})
  get_target_property(folder goap_${part} SOURCE_DIR)
  if(IS_DIRECTORY ${folder}/include)
    install(DIRECTORY ${folder}/include/ TYPE INCLUDE)
  endif()
  goap_set_runpath(goap_${part} ${CMAKE_INSTALL_FULL_LIBDIR})
  goap_install_pkg_config(${part} "${needs}")
endforeach()

file(CONFIGURE OUTPUT package/parts.cmake CONTENT "@table@" @ONLY)
write_basic_package_version_file(package/goap-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES
  cmake/dependencies.cmake
  cmake/goap-config.cmake
  ${PROJECT_BINARY_DIR}/package/goap-config-version.cmake
  ${PROJECT_BINARY_DIR}/package/parts.cmake
  DESTINATION ${goap_package_dir})
install(FILES CHANGELOG.md LICENSE README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(FILES schema/domain.schema.json DESTINATION ${CMAKE_INSTALL_DATADIR}/goap)
if(GOAP_BUILD_TOOLS)
  install(TARGETS goap)
  goap_set_runpath(goap ${CMAKE_INSTALL_FULL_BINDIR})
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB TGZ)
  set(CPACK_PACKAGE_CONTACT "The goap maintainers")
  set(CPACK_PACKAGE_VENDOR "The goap maintainers")
  set(CPACK_PACKAGE_DESCRIPTION
    "Libraries for C++ and C, their headers, and the goap tool, which checks, plans and simulates.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libabsl-dev, libglm-dev, libutf8proc-dev, libyaml-cpp-dev")
  if(TARGET goap_navmesh)
    set(CPACK_DEBIAN_PACKAGE_SUGGESTS librecast-dev)
  endif()
  set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  include(CPack)
endif()
