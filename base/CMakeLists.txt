goap_add_library(base CALLS_GAME
  SOURCES
    src/misuse.cc
    src/number_text.cc
    src/path.cc
    src/text.cc
    src/thread_pool.cc
    src/unicode.cc
  PUBLIC absl::function_ref absl::status
  PRIVATE absl::str_format absl::strings Threads::Threads)
