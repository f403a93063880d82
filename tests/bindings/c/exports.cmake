# Checks that LIBRARY exports the functions of HEADER, and nothing else. NM lists its symbols.

execute_process(COMMAND ${NM} --dynamic --defined-only --portability ${LIBRARY}
  OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "[^\n]+" exported "${symbols}")
list(TRANSFORM exported REPLACE " .*" "")

include(${CMAKE_CURRENT_LIST_DIR}/declarations.cmake)
file(READ ${HEADER} text)
goap_read_declarations("${text}")
list(TRANSFORM functions REPLACE "^[^(]* (goap_[a-z_]+)\\(.*" "\\1")

set(extra ${exported})
list(REMOVE_ITEM extra ${functions})
list(REMOVE_ITEM functions ${exported})
if(extra OR functions)
  message(FATAL_ERROR "Exported but not declared: ${extra}\nDeclared but not exported: ${functions}")
endif()
