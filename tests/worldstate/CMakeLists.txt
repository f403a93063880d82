goap_add_test(worldstate_test
  SOURCES fuzzy_test.cc run_test.cc worldstate_test.cc
  LIBRARIES goap::actions goap_allocation_counter)
