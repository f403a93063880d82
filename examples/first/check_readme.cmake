# Fails unless the README shows first.cc exactly as it is.
file(READ ${CMAKE_CURRENT_LIST_DIR}/first.cc program)
file(READ ${CMAKE_CURRENT_LIST_DIR}/../../README.md readme)
string(FIND "${readme}" "```cpp\n${program}```" position)
if(position EQUAL -1)
  message(FATAL_ERROR "README.md does not show examples/first/first.cc as it is")
endif()
