goap_add_test(actions_test
  SOURCES domain_builder_test.cc
  LIBRARIES goap::actions)
