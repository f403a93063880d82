goap_add_test(tool_test
  SOURCES simulate_test.cc tool_test.cc
  LIBRARIES goap::formats)
target_compile_definitions(tool_test PRIVATE GOAP_TOOL="$<TARGET_FILE:goap>")
add_dependencies(tool_test goap)
