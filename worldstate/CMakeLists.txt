goap_add_library(worldstate
  SOURCES
    src/bounds.cc
    src/curves.cc
    src/effect.cc
    src/expr.cc
    src/expr_text.cc
    src/interval.cc
    src/names.cc
    src/run.cc
    src/scalar.cc
    src/schema.cc
    src/state.cc
  PUBLIC goap::base absl::inlined_vector absl::statusor
  PRIVATE absl::strings)
