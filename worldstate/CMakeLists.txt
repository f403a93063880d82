goap_add_library(worldstate
  SOURCES
    src/numbers/scalar.cc
    src/facts/names.cc
    src/facts/schema.cc
    src/facts/state.cc
    src/expr/curves.cc
    src/expr/effect.cc
    src/expr/expr.cc
    src/expr/expr_text.cc
    src/analysis/bounds.cc
    src/analysis/interval.cc
    src/analysis/run.cc
  PUBLIC goap::base absl::inlined_vector absl::statusor
  PRIVATE absl::strings)
