# Programs and files of each release, which are never edited. See docs/compatibility.md.

set(release ${CMAKE_CURRENT_SOURCE_DIR}/1.0)

add_test(NAME Compat.FilesAreAsReleased
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${release} -P ${CMAKE_CURRENT_SOURCE_DIR}/unchanged.cmake)

goap_add_program(compat_client SOURCES 1.0/client.cc LIBRARIES goap::goap)
goap_add_program(compat_files_client SOURCES 1.0/files_client.cc LIBRARIES goap::goap)
target_compile_options(compat_client PRIVATE -Wno-unused-result)
target_compile_options(compat_files_client PRIVATE -Wno-unused-result)
add_test(NAME Compat.CppProgram COMMAND compat_client)
add_test(NAME Compat.DomainAndSaves COMMAND compat_files_client ${release})

if(GOAP_BUILD_TOOLS)
  add_test(NAME Compat.Script COMMAND ${CMAKE_COMMAND} -DGOAP=$<TARGET_FILE:goap> -P ${release}/script.cmake)
endif()

include(bindings.cmake)
