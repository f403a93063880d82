# Reads the C header, and writes what it declares as calls of the macros CONSTANT, STRUCT, FIELD,
# ALIAS and FUNCTION. Tests that include the result therefore miss nothing that is added.

function(goap_list_declarations header result)
  file(READ ${header} text)
  string(REGEX REPLACE "/\\*([^*]|\\*+[^*/])*\\*+/" "" text "${text}")
  set(lines "")

  string(REGEX MATCHALL "#define GOAP_[A-Z_]+ [^\n]+" macros "${text}")
  list(FILTER macros EXCLUDE REGEX "GOAP_API ")
  list(TRANSFORM macros REPLACE "#define ([A-Z_]+).*" "CONSTANT(\\1)")
  list(APPEND lines ${macros})

  # CMake would take a semicolon for the end of an item, and a bracket for the start of one.
  string(REGEX REPLACE "\n#[^\n]*" "" text "${text}")
  string(REGEX REPLACE "[ \n]+" " " text "${text}")
  string(REPLACE ";" "@" text "${text}")
  string(REPLACE "( " "(" text "${text}")

  string(REGEX MATCHALL "enum {[^}]*}" enums "${text}")
  string(REGEX MATCHALL "GOAP_[A-Z_]+" constants "${enums}")
  list(TRANSFORM constants REPLACE ".+" "CONSTANT(\\0)")
  string(REGEX MATCHALL "typedef [^{@]+@" aliases "${text}")
  list(TRANSFORM aliases REPLACE "(.+)@" "ALIAS(\"\\1\")")
  list(APPEND lines ${constants} ${aliases})

  string(REGEX MATCHALL "typedef struct [a-z0-9_]+ {[^{}]*({[^}]*}[^}]*)?}" structs "${text}")
  foreach(struct IN LISTS structs)
    string(REGEX MATCH "struct ([a-z0-9_]+) { (.*)}" unused "${struct}")
    set(name ${CMAKE_MATCH_1})
    string(REGEX MATCHALL "[^ @{][^@{]*({[^}]*}[^@]*)?" fields "${CMAKE_MATCH_2}")
    list(APPEND lines "STRUCT(${name})")
    foreach(field IN LISTS fields)
      if(NOT field MATCHES "\\(\\*([a-z_]+)\\)")
        string(REGEX MATCH "([a-z_]+)[^ ]*$" unused "${field}")
      endif()
      list(APPEND lines "FIELD(${name}, ${CMAKE_MATCH_1}, \"${field}\")")
    endforeach()
  endforeach()

  string(REGEX MATCHALL "GOAP_API [^@]+" functions "${text}")
  list(TRANSFORM functions REPLACE "GOAP_API ([^(]* (goap_[a-z_]+)\\(.*)" "FUNCTION(\\2, \"\\1\")")
  list(JOIN lines "\n" lines)
  list(JOIN functions "\n" functions)
  string(REPLACE "@" ";" lines "${lines}")
  file(CONFIGURE OUTPUT ${result}/types.inc CONTENT "@lines@\n" @ONLY)
  file(CONFIGURE OUTPUT ${result}/functions.inc CONTENT "@functions@\n" @ONLY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
endfunction()
