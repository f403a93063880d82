# Checks that HEADER keeps every declaration of FROZEN, an earlier release's header. The same fields
# in the same order have the same layout, so this holds for every platform.

cmake_minimum_required(VERSION 3.25)
include(${CMAKE_CURRENT_LIST_DIR}/../bindings/c/declarations.cmake)

# Only an enumeration and a struct that begins with its size may have gained something, at the end.
function(list_broken frozen present result)
  goap_read_declarations("${present}")
  string(JOIN ";" present "" ${macros} ${enums} ${aliases} ${structs} ${functions} "")
  goap_read_declarations("${frozen}")
  list(FILTER macros EXCLUDE REGEX "GOAP_VERSION")
  set(broken "")
  foreach(declaration IN LISTS macros enums aliases structs functions)
    set(grown "${declaration};")
    if(declaration MATCHES "^(enum .*) }$")
      set(grown "${CMAKE_MATCH_1},")
    elseif(declaration MATCHES "^(typedef struct [^{]+{ uint32_t size@.*)}$")
      set(grown "${CMAKE_MATCH_1}")
    endif()
    string(FIND "${present}" ";${declaration};" as_it_was)
    string(FIND "${present}" ";${grown}" as_grown)
    if(as_it_was EQUAL -1 AND as_grown EQUAL -1)
      string(APPEND broken "\n${declaration}")
    endif()
  endforeach()
  set(${result} "${broken}" PARENT_SCOPE)
endfunction()

file(READ ${FROZEN} frozen)
file(READ ${HEADER} present)
list_broken("${frozen}" "${present}" broken)
if(broken)
  message(FATAL_ERROR "These have changed or are gone, which breaks built programs:${broken}")
endif()

# The check itself must tell a change that breaks from one that does not.
function(expect verdict before after)
  string(REPLACE "${before}" "${after}" changed "${frozen}")
  list_broken("${frozen}" "${changed}" broken)
  if(changed STREQUAL frozen OR (broken AND verdict STREQUAL "fine") OR
     (NOT broken AND verdict STREQUAL "breaks"))
    message(FATAL_ERROR "Changing \"${before}\" to \"${after}\" should be found: ${verdict}")
  endif()
endfunction()

expect(fine "} goap_level" "int64_t more;\n} goap_level")
expect(fine "GOAP_XY }" "GOAP_XY, GOAP_YZ }")
expect(breaks "} goap_event" "int64_t more;\n} goap_event")
expect(breaks "GOAP_XZ, GOAP_XY" "GOAP_XY, GOAP_XZ")
expect(breaks "float hysteresis" "double hysteresis")
expect(breaks "goap_time away" "double away")
expect(breaks "INT64_C(1000000)" "INT64_C(1000)")
