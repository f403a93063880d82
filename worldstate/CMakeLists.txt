goap_add_library(worldstate
  SOURCES
    src/numbers/big_number.cc
    src/numbers/big_number_text.cc
    src/numbers/curve_functions.cc
    src/numbers/extended.cc
    src/numbers/scalar.cc
    src/facts/names.cc
    src/facts/packing.cc
    src/facts/schema.cc
    src/facts/state.cc
    src/expr/curves.cc
    src/expr/effect.cc
    src/expr/evaluate.cc
    src/expr/expr.cc
    src/expr/expr_check.cc
    src/expr/expr_text.cc
    src/analysis/interval.cc
    src/analysis/monotonicity.cc
    src/analysis/normal_form.cc
    src/analysis/reachability.cc
    src/analysis/run.cc
    src/analysis/tight_loop.cc
  PUBLIC goap::base absl::function_ref absl::inlined_vector absl::statusor
  PRIVATE absl::str_format absl::strings)
