# Copies each fenced block of the manual into a file of its own, for tests to include or read.
#
# A block's file is PAGE.SECTION.LANGUAGE, such as agents.events.cpp. SECTION is the anchor of the
# heading above the block, or "top" under the page's title. The second block of one language in one
# section is PAGE.SECTION.2.LANGUAGE. The file `anchors` lists the PAGE#SECTION of every heading.
# So no two pages have one name, whatever their folders.

# Leaves a file that is up to date alone, so that nothing is compiled again for it.
function(goap_update_file path text)
  file(CONFIGURE OUTPUT ${path} CONTENT "@text@" @ONLY)
endfunction()

# The anchor that GitHub gives a heading.
function(goap_anchor_of heading result)
  string(TOLOWER "${heading}" anchor)
  string(REGEX REPLACE "[^a-z0-9 _-]" "" anchor "${anchor}")
  string(REPLACE " " "-" anchor "${anchor}")
  set(${result} "${anchor}" PARENT_SCOPE)
endfunction()

# Adds to the caller's `blocks` and `anchors`.
function(goap_extract_page path folder)
  cmake_path(GET path STEM page)
  file(READ ${path} rest)
  set(number 0)
  set(section top)
  set(language "")
  # CMake's lists cannot hold lines of code, with their semicolons and brackets.
  while(rest MATCHES "^([^\n]*)\n(.*)$")
    set(line "${CMAKE_MATCH_1}")
    set(rest "${CMAKE_MATCH_2}")
    math(EXPR number "${number} + 1")
    if(language AND line MATCHES "^ *```$")
      set(name ${page}.${section}.${language})
      set(count 1)
      while(name IN_LIST blocks)
        math(EXPR count "${count} + 1")
        set(name ${page}.${section}.${count}.${language})
      endwhile()
      if(language MATCHES "^(c|cpp|csharp)$")
        # A compiler's errors then name the page. The linter's rules are not for its readers.
        set(text "// NOLINTBEGIN\n#line ${first} \"${path}\"\n${text}// NOLINTEND\n")
      endif()
      goap_update_file(${folder}/${name} "${text}")
      list(APPEND blocks ${name})
      set(language "")
    elseif(language)
      string(APPEND text "${line}\n")
    elseif(line MATCHES "^ *```([a-z]*)")
      set(language "${CMAKE_MATCH_1}")
      if(NOT language)
        set(language unmarked)
      endif()
      set(text "")
      math(EXPR first "${number} + 1")
    elseif(line MATCHES "^#(#*) (.+)$")
      goap_anchor_of("${CMAKE_MATCH_2}" anchor)
      string(APPEND anchors "${page}#${anchor}\n")
      if(CMAKE_MATCH_1)
        set(section ${anchor})
      endif()
    endif()
  endwhile()
  if(language)
    message(FATAL_ERROR "${path}:${first}: the block has no end; add ``` and a line end")
  endif()
  return(PROPAGATE blocks anchors)
endfunction()

function(goap_extract_blocks folder)
  file(GLOB pages CONFIGURE_DEPENDS
    ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*/*.md)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})
  set(blocks "")
  set(anchors "")
  foreach(page IN LISTS pages)
    goap_extract_page(${page} ${folder})
  endforeach()
  goap_update_file(${folder}/anchors "${anchors}")

  file(GLOB stale RELATIVE ${folder} ${folder}/*.*)
  foreach(name IN LISTS stale)
    if(NOT name IN_LIST blocks)
      file(REMOVE ${folder}/${name})
    endif()
  endforeach()
endfunction()
