goap_add_test(tool_test
  SOURCES balancing_test.cc simulate_test.cc tool_test.cc
  LIBRARIES goap::formats)
goap_give_program(tool_test GOAP_TOOL goap)
