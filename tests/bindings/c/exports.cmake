# Checks that LIBRARY exports the FUNCTIONS, and nothing else. NM lists its symbols.

execute_process(COMMAND ${NM} --dynamic --defined-only --portability ${LIBRARY}
  OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "[^\n]+" exported "${symbols}")
list(TRANSFORM exported REPLACE " .*" "")

set(functions ${FUNCTIONS})
set(extra ${exported})
list(REMOVE_ITEM extra ${functions})
list(REMOVE_ITEM functions ${exported})
if(extra OR functions)
  message(FATAL_ERROR "Exported but not declared: ${extra}\nDeclared but not exported: ${functions}")
endif()
