goap_add_test(behaviors_test SOURCES behaviors_test.cc LIBRARIES goap::agents goap::formats)
goap_add_test(trees_test
  SOURCES tree_property_test.cc tree_test.cc
  LIBRARIES goap::agents goap_allocation_counter)
