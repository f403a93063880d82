goap_add_program(arena
  SOURCES chart.cc duel.cc main.cc opponents.cc trial.cc
  LIBRARIES goap::formats goap::learning)
target_compile_definitions(arena PRIVATE DOMAIN_FILE="${CMAKE_CURRENT_SOURCE_DIR}/arena.yaml")
if(GOAP_BUILD_TESTS)
  add_test(NAME Example.Arena COMMAND arena --short)
endif()
