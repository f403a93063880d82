# Checks that the command PORT, a fighter in another language, prints the same decisions at the same
# times as the program CPP.

execute_process(COMMAND ${PORT} OUTPUT_VARIABLE port COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${CPP} --all OUTPUT_VARIABLE cpp COMMAND_ERROR_IS_FATAL ANY)
# Only their last words, after the decisions, may differ.
string(REGEX REPLACE "The fighter lasted.*" "" port "${port}")
string(REGEX REPLACE "The fighter lasted.*" "" cpp "${cpp}")
if(NOT port STREQUAL cpp OR NOT port MATCHES "wave 50 is cleared")
  file(WRITE port.txt "${port}")
  file(WRITE cpp.txt "${cpp}")
  message(FATAL_ERROR "The fighters differ. See port.txt and cpp.txt in ${CMAKE_BINARY_DIR}.")
endif()
