goap_add_program(woodcutters
  SOURCES land.cc main.cc picture.cc
  LIBRARIES goap::formats goap::gameplay)
target_compile_definitions(woodcutters PRIVATE WORKER_DOMAIN="${CMAKE_CURRENT_SOURCE_DIR}/worker.yaml")

if(GOAP_BUILD_TESTS)
  add_test(NAME Example.Woodcutters COMMAND woodcutters)
endif()
