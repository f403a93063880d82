# Checks that the programs IN_C and IN_CPP print the same decisions, at the same times.

execute_process(COMMAND ${IN_C} OUTPUT_VARIABLE in_c COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${IN_CPP} --all OUTPUT_VARIABLE in_cpp COMMAND_ERROR_IS_FATAL ANY)
string(REGEX REPLACE " Its path is drawn[^\n]*" "" in_cpp "${in_cpp}")
if(NOT in_c STREQUAL in_cpp)
  file(WRITE in_c.txt "${in_c}")
  file(WRITE in_cpp.txt "${in_cpp}")
  message(FATAL_ERROR "The fighters differ. See in_c.txt and in_cpp.txt in ${CMAKE_BINARY_DIR}.")
endif()
