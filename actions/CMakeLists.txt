goap_add_library(actions
  SOURCES
    src/checker.cc
    src/domain.cc
    src/domain_builder.cc
  PUBLIC goap::worldstate
  PRIVATE absl::strings)
