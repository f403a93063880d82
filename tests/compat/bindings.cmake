# The promises of the C library and of the C# package.

if(NOT TARGET goap_c)
  return()
endif()
set(header ${PROJECT_SOURCE_DIR}/bindings/c/include/goap/goap.h)
set(frozen_include ${CMAKE_CURRENT_LIST_DIR}/1.0/include)

add_test(NAME Compat.CHeaderKeepsTheDeclarationsOf1_0
  COMMAND ${CMAKE_COMMAND} -DHEADER=${header} -DFROZEN=${frozen_include}/goap/goap.h
    -P ${CMAKE_CURRENT_LIST_DIR}/c_declarations.cmake)

# Stands for a later release: the same library, with one more field in every struct that can grow.
file(READ ${header} text)
string(REGEX REPLACE "(typedef struct [a-z_]+ {\n  uint32_t size;[^}]*)}" "\\1  uint64_t later;\n}"
  grown "${text}")
if(grown STREQUAL text)
  message(FATAL_ERROR "No struct of ${header} was found to begin with its size")
endif()
file(CONFIGURE OUTPUT grown/goap/goap.h CONTENT "@grown@" @ONLY)
get_target_property(sources goap_c SOURCES)
list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/bindings/c/)
add_library(goap_c_grown SHARED ${sources})
goap_set_options(goap_c_grown)
set_target_properties(goap_c_grown PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
  EXPORT_COMPILE_COMMANDS OFF)
target_include_directories(goap_c_grown PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/grown)
target_compile_definitions(goap_c_grown PRIVATE GOAP_C_BUILD)
target_link_libraries(goap_c_grown PRIVATE $<TARGET_PROPERTY:goap_c,LINK_LIBRARIES>)
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  target_compile_options(goap_c_grown PRIVATE -O0 -g0 -Wno-missing-field-initializers)
endif()

function(goap_add_c_client test program include library)
  goap_add_program(${program} SOURCES 1.0/client.c LIBRARIES ${library})
  set_target_properties(${program} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF
    EXPORT_COMPILE_COMMANDS OFF)
  target_include_directories(${program} BEFORE PRIVATE ${include})
  add_test(NAME Compat.${test} COMMAND ${program})
endfunction()

goap_add_c_client(CClientOf1_0CompilesAndRuns c_client ${PROJECT_SOURCE_DIR}/bindings/c/include goap::c)
goap_add_c_client(CClientBuiltWith1_0Runs c_client_1_0 ${frozen_include} goap::c)
goap_add_c_client(CClientBuiltWith1_0RunsWithStructsThatHaveGrown c_client_grown ${frozen_include}
  goap_c_grown)

if(TARGET Goap.dll.assembly)
  goap_add_assembly(CSharpClient.exe SOURCES 1.0/Client.cs REFERENCES Goap.dll)
  add_test(NAME Compat.CSharpClientOf1_0CompilesAndRuns
    COMMAND ${GOAP_MONO} ${PROJECT_BINARY_DIR}/bin/CSharpClient.exe)
  goap_find_library_in_test(Compat.CSharpClientOf1_0CompilesAndRuns)
endif()
