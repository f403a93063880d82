# Checks that the programs IN_C and IN_CPP print the same decisions, at the same times.

execute_process(COMMAND ${IN_C} OUTPUT_VARIABLE in_c COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${IN_CPP} --all OUTPUT_VARIABLE in_cpp COMMAND_ERROR_IS_FATAL ANY)
# Only their last words, after the decisions, may differ.
string(REGEX REPLACE "The fighter lasted.*" "" in_c "${in_c}")
string(REGEX REPLACE "The fighter lasted.*" "" in_cpp "${in_cpp}")
if(NOT in_c STREQUAL in_cpp OR NOT in_c MATCHES "wave 50 is cleared")
  file(WRITE in_c.txt "${in_c}")
  file(WRITE in_cpp.txt "${in_cpp}")
  message(FATAL_ERROR "The fighters differ. See in_c.txt and in_cpp.txt in ${CMAKE_BINARY_DIR}.")
endif()
