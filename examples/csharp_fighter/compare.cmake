# Runs both fighters, and fails unless they print the same decisions at the same times.

execute_process(COMMAND ${CPP} --all OUTPUT_VARIABLE cpp COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${CSHARP} OUTPUT_VARIABLE csharp COMMAND_ERROR_IS_FATAL ANY)
string(REGEX REPLACE " Its path is drawn in [^\n]*" "" cpp "${cpp}")
if(NOT cpp STREQUAL csharp OR NOT cpp MATCHES "wave 50 is cleared")
  file(WRITE cpp.txt "${cpp}")
  file(WRITE csharp.txt "${csharp}")
  message(FATAL_ERROR "Compare cpp.txt with csharp.txt in ${CMAKE_CURRENT_BINARY_DIR}.")
endif()
