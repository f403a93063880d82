goap_add_program(colony
  SOURCES main.cc picture.cc valley.cc
  LIBRARIES goap::formats goap::gameplay)
target_compile_definitions(colony PRIVATE COLONY_DOMAIN="${CMAKE_CURRENT_SOURCE_DIR}/colonist.yaml")

if(GOAP_BUILD_TESTS)
  add_test(NAME Example.Colony COMMAND colony)
endif()
