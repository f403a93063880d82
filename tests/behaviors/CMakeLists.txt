goap_add_test(behaviors_test SOURCES core/behaviors_test.cc LIBRARIES goap::agents goap::formats)
goap_add_test(trees_test
  SOURCES trees/tree_property_test.cc trees/tree_test.cc
  LIBRARIES goap::agents goap_allocation_counter)
