goap_add_test(run_test
  SOURCES run_test.cc
  LIBRARIES goap::actions goap_allocation_counter)
