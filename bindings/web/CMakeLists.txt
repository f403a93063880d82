# The npm package's goap.wasm. With another compiler, this only checks the sources.
add_library(goap_wasm_host OBJECT native/composition.cc)
goap_set_options(goap_wasm_host)
if(NOT EMSCRIPTEN)
  return()
endif()

# The rest is built for size. This makes searches a third faster, and the download an eighth larger.
target_compile_options(goap_planner PRIVATE -O2)

set(exports ${CMAKE_CURRENT_SOURCE_DIR}/native/exports.txt)
add_executable(goap_wasm_linked EXCLUDE_FROM_ALL native/callbacks.c)
target_link_libraries(goap_wasm_linked PRIVATE goap_wasm_host goap::c)
set_target_properties(goap_wasm_linked PROPERTIES SUFFIX .wasm LINK_DEPENDS ${exports})
# Past -O1, Emscripten would run a wasm-opt that conda-forge's build of it lacks.
target_link_options(goap_wasm_linked PRIVATE -O1 --no-entry -sSTANDALONE_WASM -sASSERTIONS=0
  -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -sEXPORTED_FUNCTIONS=@${exports})

find_program(GOAP_WASM_OPT wasm-opt HINTS ${PROJECT_SOURCE_DIR}/build/binaryen/bin NO_CMAKE_FIND_ROOT_PATH)
set(module ${CMAKE_BINARY_DIR}/dist/goap.wasm)
add_custom_command(OUTPUT ${module}
  COMMAND ${GOAP_WASM_OPT} -Oz --strip-debug --strip-producers -o ${module}
    --enable-exception-handling --enable-bulk-memory --enable-sign-ext --enable-mutable-globals
    --enable-nontrapping-float-to-int --enable-multivalue --enable-reference-types
    $<TARGET_FILE:goap_wasm_linked>
  DEPENDS goap_wasm_linked
  VERBATIM)
add_custom_target(goap_wasm DEPENDS ${module})
