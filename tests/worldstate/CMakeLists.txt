goap_add_test(worldstate_test
  SOURCES analysis/analysis_test.cc analysis/run_test.cc expr/functions_test.cc expr/fuzzy_test.cc
    numbers/big_number_test.cc numbers/number_text_test.cc worldstate_test.cc
  LIBRARIES goap::actions goap_allocation_counter)
