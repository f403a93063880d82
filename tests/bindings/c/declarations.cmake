# Reads the C header, so that the tests that use its declarations miss nothing that is added.

# Sets the lists `macros`, `enums`, `aliases`, `structs` and `functions`, each with one declaration
# an item. CMake would take a semicolon for the end of an item, so it is written as @.
function(goap_read_declarations text)
  string(REGEX REPLACE "/\\*([^*]|\\*+[^*/])*\\*+/" "" text "${text}")
  string(REGEX MATCHALL "#define GOAP_[^\n]+" macros "${text}")
  list(FILTER macros EXCLUDE REGEX "GOAP_(API|NODISCARD|GOAP_H_)")

  string(REGEX REPLACE "\n#[^\n]*" "" text "${text}")
  string(REGEX REPLACE "[ \n]+" " " text "${text}")
  string(REPLACE ";" "@" text "${text}")
  string(REPLACE "( " "(" text "${text}")
  string(REGEX MATCHALL "enum {[^}]*}" enums "${text}")
  string(REGEX MATCHALL "typedef [^{@]+@" aliases "${text}")
  string(REGEX MATCHALL "typedef struct [a-z0-9_]+ {[^{}]*({[^}]*}[^}]*)?}" structs "${text}")
  string(REGEX MATCHALL "GOAP_API [^@]+" functions "${text}")
  foreach(kind macros enums aliases structs functions)
    set(${kind} "${${kind}}" PARENT_SCOPE)
  endforeach()
endfunction()

# Writes structs.inc, which calls the macros STRUCT and FIELD, and functions.inc, which calls
# FUNCTION.
function(goap_list_declarations header folder)
  file(READ ${header} text)
  goap_read_declarations("${text}")
  set(lines "")
  foreach(struct IN LISTS structs)
    string(REGEX MATCH "struct ([a-z0-9_]+) { (.*)}" unused "${struct}")
    set(name ${CMAKE_MATCH_1})
    string(REGEX MATCHALL "[^ @{][^@{]*({[^}]*}[^@]*)?" fields "${CMAKE_MATCH_2}")
    string(APPEND lines "STRUCT(${name})\n")
    foreach(field IN LISTS fields)
      if(NOT field MATCHES "\\(\\*([a-z_]+)\\)")
        string(REGEX MATCH "([a-z_]+)[^ ]*$" unused "${field}")
      endif()
      string(APPEND lines "FIELD(${name}, ${CMAKE_MATCH_1})\n")
    endforeach()
  endforeach()
  file(CONFIGURE OUTPUT ${folder}/structs.inc CONTENT "@lines@" @ONLY)

  list(TRANSFORM functions REPLACE "^[^(]* (goap_[a-z_]+)\\(.*" "FUNCTION(\\1)")
  list(JOIN functions "\n" functions)
  file(CONFIGURE OUTPUT ${folder}/functions.inc CONTENT "@functions@\n" @ONLY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
endfunction()
