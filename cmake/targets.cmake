# The kinds of target in this project, with the flags that they share.

include(${CMAKE_CURRENT_LIST_DIR}/exact_arithmetic.cmake)

function(goap_set_options target)
  target_compile_features(${target} PRIVATE cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  # Private headers are included by their path from the root, such as "planner/src/task/task.h".
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  goap_exact_arithmetic_flags(exact)
  target_compile_options(${target} PRIVATE ${exact})
  target_compile_definitions(${target} PRIVATE $<$<PLATFORM_ID:Windows>:NOMINMAX=1>)
  if(MSVC)
    target_compile_options(${target} PRIVATE /utf-8 /bigobj)
  elseif(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow
      # Where `size_t` has 32 bits, this would warn of every count of 64 that serves as an index.
      $<$<EQUAL:${CMAKE_SIZEOF_VOID_P},8>:-Wconversion> -Wno-sign-conversion
      $<$<BOOL:${MINGW}>:-Wa,-mbig-obj>)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 gives both falsely for std::string, std::optional and std::variant.
    target_compile_options(${target} PRIVATE -Wno-restrict -Wno-maybe-uninitialized)
  endif()
  set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${GOAP_WARNINGS_AS_ERRORS})
endfunction()

# goap_add_library(name [EXCEPTIONS] [CALLS_GAME] [C_INTERFACE] SOURCES ... PUBLIC ... PRIVATE ...)
# makes the part goap::name. It finds the libraries that the part links, and leaves the part out if
# one is missing. A part that calls the game's code has exceptions if the game has, to catch those.
# A part with a C interface is shared unless GOAP_C_STATIC, and one with no sources gathers others.
function(goap_add_library name)
  cmake_parse_arguments(ARG "EXCEPTIONS;CALLS_GAME;C_INTERFACE" "" "SOURCES;PUBLIC;PRIVATE" ${ARGN})
  string(REGEX MATCHALL "[^:;<]+::[^;>]+" linked "${ARG_PUBLIC};${ARG_PRIVATE}")
  foreach(target IN LISTS linked)
    if(NOT target MATCHES "^goap::")
      goap_find_target(${target})
    endif()
    if(NOT TARGET ${target})
      message(STATUS "goap::${name} is left out: it needs ${target}, which was not found")
      set_property(GLOBAL APPEND_STRING PROPERTY GOAP_LEFT_OUT "\n goap::${name} needs ${target}")
      return()
    endif()
  endforeach()

  if(ARG_SOURCES)
    goap_compile_library(goap_${name})
  else()
    add_library(goap_${name} INTERFACE)
    target_include_directories(goap_${name} INTERFACE
      $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
    target_link_libraries(goap_${name} INTERFACE ${ARG_PUBLIC})
  endif()
  add_library(goap::${name} ALIAS goap_${name})

  # The targets that a user of the installed part must have too.
  set(needs ${ARG_PUBLIC})
  if(BUILD_SHARED_LIBS OR GOAP_C_STATIC OR NOT ARG_C_INTERFACE)
    list(APPEND needs ${ARG_PRIVATE})
  endif()
  list(FILTER needs INCLUDE REGEX "^[^$]+::")
  set_target_properties(goap_${name} PROPERTIES EXPORT_NAME ${name} GOAP_NEEDS "${needs}")
  set_property(GLOBAL APPEND PROPERTY GOAP_PARTS ${name})
endfunction()

# The part of goap_add_library that is for libraries with sources. It reads the same arguments.
function(goap_compile_library target)
  # WebAssembly has no plugins, and would pay for this in size and speed.
  set(relocatable ON)
  if(EMSCRIPTEN)
    set(relocatable OFF)
  endif()
  if(ARG_C_INTERFACE AND GOAP_C_STATIC)
    add_library(${target} STATIC ${ARG_SOURCES})
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ${relocatable})
  elseif(ARG_C_INTERFACE)
    add_library(${target} SHARED ${ARG_SOURCES})
    set_target_properties(${target} PROPERTIES SOVERSION ${PROJECT_VERSION_MAJOR})
  else()
    add_library(${target} ${ARG_SOURCES})
    target_compile_features(${target} INTERFACE cxx_std_20)
    # C++ has no promise of binary compatibility. Game code often ends up in a plugin.
    set_target_properties(${target} PROPERTIES
      SOVERSION ${PROJECT_VERSION}
      WINDOWS_EXPORT_ALL_SYMBOLS ON
      POSITION_INDEPENDENT_CODE ${relocatable})
  endif()
  goap_set_options(${target})
  target_include_directories(${target} PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  target_link_libraries(${target} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
  if(NOT PROJECT_IS_TOP_LEVEL AND NOT GOAP_INSTALL)
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
    target_compile_options(${target} PRIVATE $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)
    if(NOT ARG_EXCEPTIONS)
      target_compile_options(${target} PRIVATE -fno-rtti)
      if(NOT ARG_CALLS_GAME)
        target_compile_options(${target} PRIVATE -fno-exceptions
          # Emscripten would fall back on a `longjmp` that clashes with -fwasm-exceptions.
          $<$<BOOL:${EMSCRIPTEN}>:-sSUPPORT_LONGJMP=0>)
      endif()
    endif()
  endif()
endfunction()

# goap_add_program(name SOURCES ... LIBRARIES ...) makes bin/name.
function(goap_add_program name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(${name} ${ARG_SOURCES})
  goap_set_options(${name})
  # The presets for tests turn optimizing off here, where it takes far longer than it saves.
  target_compile_options(${name} PRIVATE ${GOAP_PROGRAM_FLAGS})
  target_link_libraries(${name} PRIVATE ${ARG_LIBRARIES})
  if(EMSCRIPTEN)
    # It runs under Node.js, with the machine's files.
    target_link_options(${name} PRIVATE -O0 -sASSERTIONS=0 -sNODERAWFS -sALLOW_MEMORY_GROWTH
      -sEXIT_RUNTIME -sSTACK_SIZE=1MB)
  endif()
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endfunction()

# goap_add_test(name SOURCES ... LIBRARIES ...) makes bin/name and registers its tests with CTest.
function(goap_add_test name)
  goap_add_program(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE GTest::gmock GTest::gtest_main)
  # A test sets its scene with calls that cannot be refused, and fails anyway if one is.
  target_compile_options(${name} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-Wno-unused-result>)
  target_compile_definitions(${name} PRIVATE GOAP_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  if(CMAKE_CROSSCOMPILING)
    # An emulator takes longer to start than most tests take.
    add_test(NAME ${name} COMMAND ${name} --gtest_brief)
  else()
    gtest_discover_tests(${name} NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
  endif()
endfunction()

# goap_give_program(test MACRO program) defines the macro as a path by which the test can start the
# program. Under an emulator, that is a script of the program's name.
function(goap_give_program test macro program)
  set(path $<TARGET_FILE:${program}>)
  if(CMAKE_CROSSCOMPILING_EMULATOR AND NOT WIN32)
    list(JOIN CMAKE_CROSSCOMPILING_EMULATOR " " emulator)
    set(script ${PROJECT_BINARY_DIR}/emulated/${test}/${program})
    file(GENERATE OUTPUT ${script} CONTENT "#!/bin/sh\nexec ${emulator} '${path}' \"$@\"\n"
      FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
    set(path ${script})
  endif()
  target_compile_definitions(${test} PRIVATE ${macro}="${path}")
  add_dependencies(${test} ${program})
endfunction()
