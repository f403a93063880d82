# The compiler's flags for arithmetic that has the same bits on every processor. A fused
# multiply-add rounds differently, and so do the registers of x87. A game's own fast math would also
# remove the tests that keep NaN out of states.
function(goap_exact_arithmetic_flags result)
  if(MSVC AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    set(flags /fp:precise /clang:-ffp-contract=off)
  elseif(MSVC AND MSVC_VERSION LESS 1930)
    # Before Visual Studio 2022, /fp:precise may fuse.
    set(flags /fp:strict)
  elseif(MSVC)
    set(flags /fp:precise)
  elseif(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    set(flags -fno-fast-math -ffp-contract=off)
    if(CMAKE_SIZEOF_VOID_P EQUAL 4 AND NOT EMSCRIPTEN
       AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(i.86|[xX]86|x86_64|AMD64)$")
      list(APPEND flags -msse2 -mfpmath=sse)
    endif()
    if(MINGW)
      # Its library's sqrt is x87's, so the compiler has to use the instruction instead.
      list(APPEND flags -fno-math-errno $<$<CONFIG:Debug,>:-Og>)
    endif()
  endif()
  set(${result} ${flags} PARENT_SCOPE)
endfunction()
