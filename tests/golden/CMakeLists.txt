goap_add_test(golden_test
  SOURCES plans_test.cc saves_test.cc simulations_test.cc
  LIBRARIES goap::goap)
