goap_add_program(first SOURCES first.cc LIBRARIES goap::goap)

if(GOAP_BUILD_TESTS)
  add_test(NAME Example.First COMMAND first)
  set_tests_properties(Example.First PROPERTIES
    PASS_REGULAR_EXPRESSION "^chop x10, sell\nchop x6400\nsell x640\ngold: 25 -> 16025\n$")
endif()
