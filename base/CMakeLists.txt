goap_add_library(base
  SOURCES
    src/misuse.cc
    src/text.cc
    src/thread_pool.cc
    src/unicode.cc
  PUBLIC absl::function_ref absl::status
  PRIVATE absl::strings Threads::Threads)

# It has to notice the game's exceptions, unless the game has none.
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC
   AND NOT CMAKE_CXX_FLAGS MATCHES "-fno-exceptions")
  set_source_files_properties(src/misuse.cc PROPERTIES COMPILE_OPTIONS -fexceptions)
endif()
