goap_add_library(actions
  SOURCES
    src/checker.cc
    src/domain.cc
    src/domain_builder.cc
    src/mood_checker.cc
  PUBLIC goap::worldstate
  PRIVATE absl::strings)
