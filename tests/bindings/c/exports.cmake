# Checks that LIBRARY exports the functions of abi.txt, and nothing else. NM lists its symbols.

execute_process(COMMAND ${NM} --dynamic --defined-only --portability ${LIBRARY}
  OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "[^\n]+" exported "${symbols}")
list(TRANSFORM exported REPLACE " .*" "")

file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/abi.txt pinned REGEX "^function ")
list(TRANSFORM pinned REPLACE "^[^(]* (goap_[a-z_]+)\\(.*" "\\1")

set(extra ${exported})
list(REMOVE_ITEM extra ${pinned})
list(REMOVE_ITEM pinned ${exported})
if(extra OR pinned)
  message(FATAL_ERROR "Exported but not pinned: ${extra}\nPinned but not exported: ${pinned}")
endif()
