goap_add_test(idle_tycoon_test
  SOURCES idle_tycoon_test.cc
  LIBRARIES goap::formats)
target_compile_definitions(idle_tycoon_test PRIVATE IDLE_TYCOON="$<TARGET_FILE:idle_tycoon>")
add_dependencies(idle_tycoon_test idle_tycoon)
