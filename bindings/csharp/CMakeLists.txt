# Unity compiles the package itself. This builds it with Mono, for the example, tests and benchmark.

find_program(GOAP_MCS mcs)
find_program(GOAP_MONO mono)
if(NOT GOAP_MCS OR NOT GOAP_MONO OR NOT TARGET goap_c)
  message(STATUS "The C# programs are left out: they need Mono and goap::c")
  return()
endif()

# goap_add_assembly(file SOURCES ... REFERENCES ... OPTIONS ...) makes bin/file, a .dll or an .exe.
function(goap_add_assembly file)
  cmake_parse_arguments(ARG "" "" "SOURCES;REFERENCES;OPTIONS" ${ARGN})
  set(bin ${PROJECT_BINARY_DIR}/bin)
  set(options -langversion:7.2 -unsafe -optimize -warn:4 ${ARG_OPTIONS})
  if(GOAP_WARNINGS_AS_ERRORS)
    list(APPEND options -warnaserror)
  endif()
  if(file MATCHES "\\.dll$")
    list(APPEND options -target:library)
  endif()
  list(TRANSFORM ARG_REFERENCES PREPEND ${bin}/ OUTPUT_VARIABLE references)
  list(TRANSFORM references PREPEND -reference: OUTPUT_VARIABLE reference_options)
  add_custom_command(OUTPUT ${bin}/${file}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${bin}
    COMMAND ${GOAP_MCS} ${options} ${reference_options} -out:${bin}/${file} ${ARG_SOURCES}
    DEPENDS ${ARG_SOURCES} ${references}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    VERBATIM)
  add_custom_target(${file}.assembly ALL DEPENDS ${bin}/${file})
  list(TRANSFORM ARG_REFERENCES APPEND .assembly)
  add_dependencies(${file}.assembly goap_c ${ARG_REFERENCES})
endfunction()

function(goap_find_library_in_test test)
  set_tests_properties(${test} PROPERTIES
    ENVIRONMENT_MODIFICATION LD_LIBRARY_PATH=path_list_prepend:$<TARGET_FILE_DIR:goap_c>)
endfunction()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS package/Runtime/*.cs)
goap_add_assembly(Goap.dll SOURCES ${sources})
